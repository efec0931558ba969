#include "systems/bazel/labels.hpp"

#include "buildcheck/host/extract.hpp"
#include "starlark/syntax.hpp"
#include "systems/bazel/refusals.hpp"

namespace buildcheck {
namespace {

Fix replace_label(const Build& build, const std::string& label, const std::string& replacement) {
  Words words = build.request.command.typed();
  std::ranges::replace(words, label, replacement);
  return {say("Build {}", replacement), {SetCommand{words}}};
}

/// A label whose folder the checkout lacks.
std::optional<Finding> missing_package(const Build& build, const std::string& label) {
  if (!build.subject.checkout || !label.starts_with("//")) return std::nullopt;
  Path folder = *build.subject.checkout;
  for (const auto& name : split(cut(label, ':').first, "/")) {
    if (name == "..." || name == "..") break;
    if (!build.probes.is_folder(folder / name)) {
      const auto meant = nearest(name, build.probes.host().list(folder).value_or({}), 2);
      const bool is_a_typo = meant && build.probes.is_folder(folder / *meant);
      const std::string wrong = '/' + build.probes.shown(folder / name);
      const std::string replacement =
          is_a_typo ? replace_all(label, wrong, '/' + build.probes.shown(folder / *meant))
                    : documented_labels(build).at(0);
      // A sparse checkout, or a step before the build, may still supply a folder that nothing here resembles.
      return Finding{.status = is_a_typo ? Status::fail : Status::warn,
                     .summary = say("The checkout has no folder {}, which {} names",
                                    build.probes.shown(folder / name), label),
                     .symptom = "no such package",
                     .fixes = {replace_label(build, label, replacement)}};
    }
    folder = folder / name;
  }
  return std::nullopt;
}

/// The documented label, if this one is a typo of it.
std::optional<std::string> meant_label(const Build& build, const std::string& label) {
  const auto [package, name] = cut(label, ':');
  const auto meant = nearest(label, documented_labels(build), 2);
  if (!meant || *meant == label || cut(*meant, ':').first != package) return std::nullopt;
  const bool is_defined =
      build.subject.checkout &&
      file_holds(build.probes.host(), *build.subject.checkout / package.substr(2) / "BUILD",
                 {"bazel.quotes", {name}}, Pattern(Pattern::escape(say("\"{}\"", name))));
  return is_defined ? std::nullopt : meant;
}

/// What a BUILD file shows of its targets.
struct Package {
  Words names;
  /// Every text in it, since a rule's outputs are targets too.
  Words texts;
  /// It calls a macro, or makes up a name, so it may have targets that it does not spell out.
  bool may_have_more = false;
};

Package package_of(const starlark::Node& tree) {
  using starlark::NodeKind;
  Package package;
  Words loaded;
  for (const auto* literal : find_all(tree, NodeKind::string)) package.texts.push_back(literal->text);
  for (const auto* call : find_all(tree, NodeKind::call)) {
    const starlark::Node* const name = call->argument("name");
    if (name != nullptr && name->kind == NodeKind::string) package.names.push_back(name->text);
    const bool is_a_rule = (*call)[0].kind == NodeKind::name && !has(loaded, (*call)[0].text);
    const bool makes_targets =
        name != nullptr || has(tree.children, call, [](const starlark::Node& node) { return &node; });
    package.may_have_more = package.may_have_more || (makes_targets && !is_a_rule) ||
                            (name != nullptr && name->kind != NodeKind::string);
    for (const auto& argument : call->is_call_of("load") ? call->children : std::vector<starlark::Node>{})
      loaded.push_back(argument.text);
  }
  return package;
}

/// Empty if the BUILD file has that target, or names none. Otherwise "sure", "likely" or "perhaps", for how
/// sure it is that there is none, and the nearest name.
Result<Words> lack_in(const std::string& text, const std::string& name) {
  const auto tree = starlark::parse_once(std::string(without_byte_order_mark(text)));
  if (!tree) return Failure{Cause::unparsable, tree.failure().message};
  const Package package = package_of(*tree.value());
  if (package.names.empty() || has(package.texts, name)) return Words{};
  if (!package.may_have_more) return Words{"sure", nearest(name, package.names).value()};
  // A macro names its targets after itself.
  if (std::ranges::any_of(package.names, [&](const std::string& other) { return contains(name, other); }))
    return Words{};
  const auto meant = nearest(name, package.names, name.size() < 6 ? 1 : 2);
  return meant ? Words{"likely", *meant} : Words{"perhaps"};
}

/// A label whose BUILD file has no such name.
std::optional<Finding> missing_target(const Build& build, const std::string& label) {
  static const Pattern plain_label(R"(\A//([\w./+-]*):(?!(?:all|all-targets)\z)([\w./+-]+)\z)");
  const auto parts = build.subject.checkout ? plain_label.find(label) : std::nullopt;
  if (!parts || contains(label, "..")) return std::nullopt;
  const Probes probes = build.probes.for_new_question("the BUILD files of the command's targets");
  const Path folder = *build.subject.checkout / parts->groups[0];
  const std::string& name = parts->groups[1];
  const Path file = folder / (probes.exists(folder / "BUILD.bazel") ? "BUILD.bazel" : "BUILD");
  const auto lack = extract_from<Words>(probes.host(), file, {"bazel.lacks-target", {name}},
                                        [&](const std::string& text) { return lack_in(text, name); });
  const auto not_judged = [&](const std::string& why) {
    return Finding{.not_judged = {{say("whether {} exists", label), why}}};
  };
  if (lack.is(Cause::unparsable))
    return not_judged(say("in {}, {}", probes.shown(file), lack.failure().message));
  if (!lack || lack->empty() || probes.exists(folder / name)) return std::nullopt;
  if (lack->front() == "perhaps")
    return not_judged(say("{} does not name it, but a macro there may", probes.shown(file)));
  const std::string nearest_label = say("//{}:{}", parts->groups[0], lack->back());
  return Finding{
      .status = lack->front() == "sure" ? Status::fail : Status::warn,
      .summary = say("{} has no target {}; the nearest is {}", probes.shown(file), name, nearest_label),
      .symptom = bazel_refusals::no_target.with(label),
      .fixes = {replace_label(build, label, nearest_label)}};
}

}  // namespace

Words documented_labels(const Build& build) {
  const auto& script = build.system().reading().script;
  Words labels = script ? split(script->runs) : build.needs.command;
  std::erase_if(labels, [](const std::string& word) { return !word.starts_with("//"); });
  return labels;
}

std::optional<Finding> label_finding(const Build& build, const std::string& label) {
  const auto& renamed_labels = build.needs.renamed_labels;
  const auto renamed = renamed_labels.find(label.starts_with("//") ? label : "//" + label);
  const auto meant = renamed == renamed_labels.end() ? meant_label(build, label) : renamed->second;
  if (!meant) {
    const auto finding = missing_package(build, label);
    return finding ? finding : missing_target(build, label);
  }
  return Finding{
      .status = Status::fail,
      .summary = say("{} has no target {}: it builds with {}", build.subject.text(), label, *meant),
      .symptom = bazel_refusals::no_target.with(label),
      .fixes = {replace_label(build, label, *meant)}};
}

}  // namespace buildcheck
