#include "systems/script/script.hpp"

namespace buildcheck {
namespace {

/// Where each of the tool's options stands behind one of the script's: --bazel_options=--jobs=4.
void wrap_changes(const std::string& wrapper, const Words& before, const Words& after,
                  std::vector<Edit>& edits) {
  AddOptions added;
  for (const auto& word : before) {
    if (!has(after, word)) edits.emplace_back(RemoveOptions{{say("{}={}", wrapper, word)}});
  }
  for (const auto& word : after) {
    if (!has(before, word)) added.words.push_back(say("{}={}", wrapper, word));
  }
  if (!added.words.empty()) edits.emplace_back(added);
}

}  // namespace

std::vector<Setting> script_words(const Command& command) {
  static const Pattern shell(R"((.*[/\\])?(ba)?sh(\.exe)?)");
  const std::string& program = command.program().value;
  const bool has_launcher = command.words.size() > 1 && (shell.matches(program) || is_python_name(program));
  return {command.words.begin() + (has_launcher ? 1 : 0), command.words.end()};
}

bool is_scripts_own(const ScriptNeeds& script, const std::string& word) {
  return has(script.own_options, cut(word, '=').first);
}

std::optional<std::string> Script::own_option_in(const Edit& edit) const {
  std::string word;
  if (const auto* set = std::get_if<SetOption>(&edit)) word = set->word;
  if (const auto* add = std::get_if<AddOptions>(&edit)) word = join(add->words);
  return is_scripts_own(script(), word) ? std::optional(word) : std::nullopt;
}

std::vector<Edit> Script::edits_of_options_variable(const Build& build, const Fix& on_tool) const {
  const std::string& variable = script().options_variable;
  const Words before = split(build.shell.text(variable));
  const Words after = tool_named(build.subject.target.system).edited_options(before, on_tool);
  if (after == before) return {};
  if (is_variable_name(variable)) return {SetVariable{variable, join(after)}};
  std::vector<Edit> edits;
  wrap_changes(variable, before, after, edits);
  return edits;
}

Fix Script::finish_fix(const Build& build, Fix fix) const {
  fix = Wrapper::finish_fix(build, std::move(fix));
  if (script().options_variable.empty()) return fix;

  Fix on_tool;
  std::vector<Edit> edits;
  for (const auto& edit : fix.edits) {
    const auto* remove = std::get_if<RemoveOptions>(&edit);
    const bool removes_own_option = remove != nullptr && has(options_, remove->words, &Option::spelled);
    if (const auto word = own_option_in(edit)) {
      for (const auto& old : options_) {
        if (old.name == cut(*word, '=').first) edits.emplace_back(RemoveOptions{old.spelled});
      }
      edits.emplace_back(AddOptions{{*word}});
    } else if (edits_options(edit) && !removes_own_option) {
      on_tool.edits.push_back(edit);
    } else {
      edits.push_back(edit);
    }
  }
  if (!on_tool.edits.empty()) append(edits, edits_of_options_variable(build, on_tool));
  fix.edits = std::move(edits);
  return fix;
}

std::optional<std::string> Script::objection_to_rc_file(const Build& build) const {
  if (options_.empty()) return Wrapper::objection_to_rc_file(build);
  return "--bazelrc cannot hold the options of the project's script; plan without it";
}

}  // namespace buildcheck
