#include "readers/common/rule_files.hpp"

#include "buildcheck/value/secret.hpp"

namespace buildcheck::readers {

Words rule_roots(const Situation& situation) {
  const Probes& probes = situation.probes;
  std::vector<Path> trees;
  // JAX downloads XLA, unless it is given a copy.
  static const Pattern overridden(R"(--override_repository=xla=(\S+))");
  if (const auto local = situation.variables.find("--local_xla_path"))
    trees.push_back(probes.path(local->value));
  if (const auto found = overridden.find(situation.command)) trees.push_back(probes.path(found->groups[0]));
  if (probes.checkout()) append(trees, {*probes.checkout(), *probes.checkout() / "third_party/xla"});
  Words roots;
  for (const auto& tree : trees) append(roots, {tree.text(), (tree / "third_party/tsl").text()});
  return roots;
}

std::optional<Path> find_rule_file(const Situation& situation, const std::string& name) {
  const auto is_there = [](const std::string& /*text*/) { return true; };
  for (const auto& root : rule_roots(situation)) {
    const Path file = situation.probes.path(root) / "third_party" / name;
    if (!extract_from<bool>(situation.probes.host(), file, {"rule.exists"}, is_there).is(Cause::absent))
      return file;
  }
  return std::nullopt;
}

void take_notes(const RuleNotes& notes, const Probes& probes, Needs& needs) {
  for (const auto& item : notes.not_judged) add_once(needs.not_judged, item);
  for (const auto& file : notes.marked_files) {
    if (has(needs.command_obstacles, file, &Obstacle::resaves)) continue;
    needs.command_obstacles.push_back(
        {.problem = say("{} starts with a byte order mark, which Bazel refuses", probes.shown(file)),
         .symptom = "invalid character: 'ï'",
         .fix_summary = "Save it without one",
         .resaves = file,
         .origin = probes.origin_in(file, 1, Supplier::checkout)});
  }
}

std::string RuleFiles::text_of(const std::optional<Path>& file) const {
  return file ? situation_.probes.host().read(*file).value_or("") : "";
}

std::optional<starlark::File> RuleFiles::parse(const std::optional<Path>& file) const {
  const auto text = file ? situation_.probes.host().read(*file) : Failure{Cause::absent};
  if (!text) {
    if (!text.is(Cause::absent)) give_up_on(file->text(), text.failure().message);
    return std::nullopt;
  }
  const std::string plain(without_byte_order_mark(text.value()));
  if (plain != text.value() && !file->name().ends_with(".py")) add_once(notes_.marked_files, *file);
  return parse(*file, plain);
}

std::optional<starlark::File> RuleFiles::parse(const Path& file, const std::string& text) const {
  const auto tree = starlark::parse_once(text);
  if (tree) return starlark::File{file.text(), tree.value()};
  give_up_on(file.text(), tree.failure().message);
  return std::nullopt;
}

Origin RuleFiles::origin_of(const starlark::Place& place) const {
  if (place.file.empty()) return {};
  return situation_.probes.origin_in(situation_.probes.path(place.file), place.line, Supplier::checkout);
}

void RuleFiles::give_up_on(const std::string& file, const std::string& why) const {
  add_once(notes_.not_judged, {situation_.probes.shown(situation_.probes.path(file)),
                               why + ", so the built-in tables are used instead"});
}

std::optional<std::string> variable_read_by(const starlark::Call& call) {
  const bool takes_context = call.function == "get_host_environ";
  const bool reads = takes_context || call.function == "ctx.os.environ.get" || call.function == "ctx.getenv";
  const starlark::Value name = call[takes_context ? 1 : 0];
  return reads && is_variable_name(name.text) && name.is(starlark::Kind::text)
             ? std::optional(std::string(name.text))
             : std::nullopt;
}

starlark::Value value_of_variable(const starlark::Call& call, const Variables& variables, const Words& known,
                                  starlark::Heap& heap) {
  const std::string name = variable_read_by(call).value();
  const bool takes_context = call.function == "get_host_environ";
  const auto setting = variables.find(name);
  if (!setting) return call.argument_or(takes_context ? 2 : 1, starlark::Value::none());
  if (!has(known, name) && !is_switch_value(setting->value)) return starlark::Value::of_text(masked_secret);
  return heap.text(takes_context ? std::string(trim(setting->value)) : setting->value);
}

}  // namespace buildcheck::readers
