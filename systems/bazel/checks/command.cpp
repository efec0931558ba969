#include "systems/bazel/refusals.hpp"
#include "systems/bazel/system.hpp"
#include "systems/common/command_findings.hpp"

namespace buildcheck::checks::bazel_command {
namespace {

Words documented_labels(const Build& build) {
  const auto& script = build.system().reading().script;
  Words labels = script ? split(script->runs) : build.needs.command;
  std::erase_if(labels, [](const std::string& word) { return !word.starts_with("//"); });
  return labels;
}

Finding syntax_finding(const Build& build, const CommandFault& fault) {
  Finding finding = fault.finding();
  if (fault.kind != FaultKind::word_order) return finding;
  if (const auto& script = build.system().reading().script) {
    finding.fixes = {{say("Keep startup options in {}, and all others in {}", script->startup_variable,
                          script->options_variable)}};
  } else {
    Words words = build.request.command.prefix;
    words.push_back(build.request.command.program().value);
    append(words, bazel_of(build).command.reordered.value());
    if (build.system().reading().labels.empty()) append(words, documented_labels(build));
    finding.fixes = {{"Put the words in Bazel's order", {SetCommand{words}}}};
  }
  return finding;
}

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
      contains(build.probes.host().read(*build.subject.checkout / package.substr(2) / "BUILD").value_or(""),
               say("\"{}\"", name));
  return is_defined ? std::nullopt : meant;
}

std::optional<Finding> label_finding(const Build& build, const std::string& label) {
  const auto& renamed_labels = build.needs.renamed_labels;
  const auto renamed = renamed_labels.find(label.starts_with("//") ? label : "//" + label);
  const auto meant = renamed == renamed_labels.end() ? meant_label(build, label) : renamed->second;
  if (!meant) return missing_package(build, label);
  return Finding{
      .status = Status::fail,
      .summary = say("{} has no target {}: it builds with {}", build.subject.text(), label, *meant),
      .symptom = bazel_refusals::no_target.with(label),
      .fixes = {replace_label(build, label, *meant)}};
}

/// The project's own rc file goes with its pin, so only the options that were added to it are in doubt.
void add_version_faults(const Build& build, std::vector<Finding>& findings) {
  const auto pin = pinned_bazel(build);
  Words seen;
  for (const auto& option : pin ? bazel_of(build).options : Options{}) {
    const bool is_projects =
        option.origin.supplier == Supplier::builtin ||
        (build.subject.checkout && option.origin.file == *build.subject.checkout / ".bazelrc");
    const auto fault = is_projects || has(seen, option.name) ? std::nullopt : fault_in_version(option, *pin);
    if (!fault) continue;
    seen.push_back(option.name);
    findings.push_back(syntax_finding(build, *fault));
  }
}

Finding judge(const Build& build) {
  const BazelInvocation& bazel = bazel_of(build);
  std::vector<Finding> findings{{.summary = "Bazel will accept the command and the rc files"}};
  Words files;
  for (const auto& file : bazel.rc_files) files.push_back(build.probes.shown(file));
  if (!files.empty()) findings[0].evidence = {say("read {}", in_prose(files))};

  const auto& script = build.system().reading().script;
  const bool has_options_of_its_own = script && !script->own_options.empty();
  for (const auto& fault : bazel.faults) {
    // The script and the rc files come from the same checkout, which the tables may be behind.
    if (has_options_of_its_own && fault.kind == FaultKind::option && fault.origin.is_scripts_own_text())
      continue;
    findings.push_back(syntax_finding(build, fault));
  }
  add_version_faults(build, findings);
  append(findings, common_command_findings(build));
  // A script and its label come from the same checkout.
  for (const auto& label : script ? Words{} : build.system().reading().labels) {
    if (auto finding = label_finding(build, label)) findings.push_back(std::move(*finding));
  }
  if (build.system().reading().labels.empty() && !bazel.last("target_pattern_file") &&
      !bazel.command.reordered) {
    findings.push_back({.status = Status::warn,
                        .summary = "The command names no target, so nothing will be built",
                        .symptom = "requested an empty set of targets",
                        .fixes = {{"Name the documented one", {AddOptions{documented_labels(build)}}}}});
  }
  Finding finding = gravest(findings);
  finding.basis = build.subject.checkout ? Basis::checkout : Basis::table;
  return finding;
}

}  // namespace

Check check() {
  return {.id = "bazel.command",
          .question = "Will Bazel accept the rc files and the command?",
          .method =
              "Reads every rc file as Bazel does. Finds broken imports, undefined configs, misspelled "
              "options, options on the wrong side of the verb, a target that this release lacks, and options "
              "that exclude each other.",
          .applies = uses_bazel,
          .run = judge,
          .signatures = bazel_refusals::all,
          .signatures_in = command_signatures("bazel")};
}

}  // namespace buildcheck::checks::bazel_command
