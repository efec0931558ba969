#include "buildcheck/resolve/fixes.hpp"
#include "resolve/systems.hpp"

namespace buildcheck {

std::vector<Setting> expand_script(Build& build) {
  const ScriptNeeds& script = build.needs.script;
  const std::vector<Setting> words = script_words(build.request.command);
  if (words.size() > 1 && !script.argument_variable.empty() && !build.shell.find(script.argument_variable)) {
    for (Variables* stage : {&build.shell, &build.setup, &build.steps})
      stage->set(script.argument_variable, words[1]);
    build.needs = build.needs_at(build.subject.known_release());
  }

  const std::string root = build.subject.checkout.value_or(build.probes.path(".")).text();
  std::vector<Setting> command;
  for (const auto& word : split(build.needs.script.runs)) {
    const auto [before, name] = cut(word, '$');
    if (name.empty()) {
      command.push_back({replace_all(word, "{checkout}", root), {Supplier::builtin, "the script"}});
    } else if (const auto setting = build.shell.find(name)) {
      // A variable that stands alone is split into words, as the script leaves it unquoted.
      for (const auto& part : before.empty() ? split(setting->value) : Words{setting->value}) {
        command.push_back({before + part, {setting->origin.supplier, name}});
      }
    }
  }
  return command;
}

Fix for_script(const Build& build, Fix fix) {
  const std::string& variable = build.needs.script.options_variable;
  if (!build.runs_script() || variable.empty()) return fix;
  const auto edits_options = [](const Edit& edit) {
    return std::holds_alternative<SetOption>(edit) || std::holds_alternative<AddOptions>(edit) ||
           std::holds_alternative<RemoveOptions>(edit);
  };
  Fix on_options;
  std::ranges::copy_if(fix.edits, std::back_inserter(on_options.edits), edits_options);
  if (std::erase_if(fix.edits, edits_options) == 0) return fix;

  BuildRequest request{.command = {{"bazel"}, {"build"}}};
  for (const auto& word : split(build.shell.text(variable))) request.command.push_back({word});
  const Words words = apply_fix(request, on_options).words();
  fix.edits.push_back(shell_variable(build, variable, join({words.begin() + 2, words.end()})));
  return fix;
}

}  // namespace buildcheck
