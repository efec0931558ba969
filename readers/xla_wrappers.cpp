// The Python scripts in third_party/gpus/crosstool, through which every compile of a GPU build goes.
#include "buildcheck/target/reader.hpp"
#include "readers/common/rule_files.hpp"

namespace buildcheck::readers::xla_wrappers {

struct Wrapper {
  std::string interpreter;
  bool has_windows_line_ends = false;
  Origin origin;
  std::optional<Words> imports;
};

EXTRACT_FIELDS(Wrapper, interpreter, has_windows_line_ends, origin, imports)

namespace {

/// Not those under a condition or a `try`, which the script may do without.
Words top_level_imports(const starlark::Node& tree) {
  Words modules;
  for (const auto& statement : tree.children) {
    if (statement.kind != starlark::NodeKind::import) continue;
    for (const auto& name : statement.children) add_once(modules, name.text);
  }
  return modules;
}

std::optional<Wrapper> read_wrapper(const RuleFiles& files, const std::string& name) {
  const auto file = files.find(say("gpus/crosstool/clang/bin/crosstool_wrapper_driver_{}.tpl", name));
  const std::string text = files.text_of(file);
  static const Pattern first_line(R"(\A#! *(?:\S*/env +)?([\w./-]*python[\d.]*)(\r?)$)");
  const auto found = first_line.find(text);
  if (!found) return std::nullopt;
  Wrapper wrapper{found->groups[0], cut(text, '\n').first.ends_with('\r'),
                  files.origin_of({file->text(), 1})};
  static const Pattern gap(R"(%\{\w+\})");
  if (const auto parsed = files.parse(*file, gap.replace(text, "gap")))
    wrapper.imports = top_level_imports(*parsed->tree);
  return wrapper;
}

void read_needs(const Situation& situation, Needs& needs) {
  // Clang compiles CUDA code with no wrapper.
  if (situation.accelerator == "cuda" && needs.cuda.is_compiled_by_clang) needs.python.scripts.clear();
  const std::string name = situation.accelerator == "rocm" ? "rocm" : "is_not_gcc";
  for (auto& script : needs.python.scripts) {
    const auto wrapper = from_rules(situation, needs, {"xla.wrapper", {name}},
                                    [&](const RuleFiles& files) { return read_wrapper(files, name); });
    if (!wrapper) continue;
    script.interpreter = wrapper->interpreter;
    script.has_windows_line_ends = wrapper->has_windows_line_ends;
    script.origin = wrapper->origin;
    script.imports = wrapper->imports.value_or(script.imports);
  }
}

}  // namespace

Reader reader() { return {.read_needs = read_needs}; }

}  // namespace buildcheck::readers::xla_wrappers
