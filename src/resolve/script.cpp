#include "buildcheck/resolve/fixes.hpp"
#include "resolve/systems.hpp"

namespace buildcheck {
namespace {

/// As Python's argparse reads them.
Options options_in(const std::vector<Setting>& words) {
  Options options;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (!word->value.starts_with("--")) continue;
    const auto [name, value] = cut(word->value, '=');
    Option& option =
        options.emplace_back(Option{name, name == word->value ? "true" : value, word->origin, {word->value}});
    if (name != word->value || word + 1 == words.end() || (word + 1)->value.starts_with('-')) continue;
    option.value = (++word)->value;
    option.spelled.push_back(option.value);
  }
  return options;
}

void set_everywhere(Build& build, const std::string& name, const Setting& setting) {
  for (Variables* stage : {&build.shell, &build.setup, &build.steps}) stage->set(name, setting);
}

void set_own_options(Build& build) {
  const ScriptNeeds& script = build.needs.script;
  Options options = script_options(build);
  for (const auto& word : build.implied_options) {
    if (is_scripts_own(build, word)) append(options, options_in({{word, {.place = "the target's options"}}}));
  }
  for (const auto& option : options) {
    const bool adds_up = option.name == script.options_variable || option.name == script.startup_variable;
    const std::string before = adds_up ? build.shell.text(option.name) + ' ' : "";
    set_everywhere(build, option.name, {std::string(trim(before + option.value)), option.origin});
  }
}

bool edits_options(const Edit& edit) {
  return std::holds_alternative<SetOption>(edit) || std::holds_alternative<AddOptions>(edit) ||
         std::holds_alternative<RemoveOptions>(edit);
}

/// setup.py hands its variables to CMake. Any other option is pip's.
Edit for_pip(const Build& build, const Edit& edit) {
  const auto* set = std::get_if<SetOption>(&edit);
  const auto* remove = std::get_if<RemoveOptions>(&edit);
  if (set == nullptr && remove == nullptr) return edit;
  const std::string word = set != nullptr ? set->word : remove->words.at(0);
  const auto [name, value] = cut(word, '=');
  if (word.starts_with("-G")) return shell_variable(build, "CMAKE_GENERATOR", word.substr(2));
  if (word.starts_with("-D")) return shell_variable(build, name.substr(2), set != nullptr ? value : "");
  return set != nullptr ? AddOptions{{word}} : edit;
}

/// The word, if the edit gives one of the script's own options.
std::optional<std::string> own_option_in(const Build& build, const Edit& edit) {
  const auto* set = std::get_if<SetOption>(&edit);
  const auto* add = std::get_if<AddOptions>(&edit);
  const std::string word = set != nullptr ? set->word : add != nullptr ? join(add->words) : "";
  return is_scripts_own(build, word) ? std::optional(word) : std::nullopt;
}

void replace_own_option(const Build& build, const std::string& word, std::vector<Edit>& edits) {
  for (const auto& option : script_options(build)) {
    if (option.name == cut(word, '=').first) edits.emplace_back(RemoveOptions{option.spelled});
  }
  edits.emplace_back(AddOptions{{word}});
}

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

Options script_options(const Build& build) {
  const bool takes_options = build.runs_script() && !build.needs.script.own_options.empty();
  return takes_options ? options_in(build.request.command) : Options{};
}

bool is_scripts_own(const Build& build, const std::string& word) {
  return build.runs_script() && has(build.needs.script.own_options, cut(word, '=').first);
}

std::vector<Setting> expand_script(Build& build) {
  const std::vector<Setting> words = script_words(build.request.command);
  const std::string& argument = build.needs.script.argument_variable;
  if (words.size() > 1 && !argument.empty() && !build.shell.find(argument))
    set_everywhere(build, argument, words[1]);
  set_own_options(build);
  build.needs = build.needs_at(build.subject.known_release());

  const ScriptNeeds& script = build.needs.script;
  if (script.runs.empty()) return build.request.command;
  const std::string root = build.subject.checkout.value_or(build.probes.path(".")).text();
  std::vector<Setting> command;
  for (const auto& word : split(replace_all(script.runs, "{added}", join(script.added)))) {
    const auto [before, name] = cut(word, '$');
    if (name.empty()) {
      command.push_back(
          {replace_all(word, "{checkout}", root), {Supplier::builtin, "the script", OriginKind::script}});
    } else if (const auto setting = build.shell.find(name)) {
      // A variable that stands alone is split into words, as the script leaves it unquoted.
      for (const auto& part : before.empty() ? split(setting->value) : Words{setting->value})
        command.push_back({before + part, {setting->origin.supplier, name, OriginKind::script, name}});
    }
  }
  return command;
}

Fix for_script(const Build& build, Fix fix) {
  if (build.runs_pip()) {
    for (auto& edit : fix.edits) edit = for_pip(build, edit);
    return fix;
  }
  const std::string& variable = build.needs.script.options_variable;
  if (!build.runs_script() || variable.empty()) return fix;

  const Options own = script_options(build);
  Fix on_tool;
  for (const auto& edit : std::exchange(fix.edits, {})) {
    const auto* remove = std::get_if<RemoveOptions>(&edit);
    if (const auto word = own_option_in(build, edit)) {
      replace_own_option(build, *word, fix.edits);
    } else {
      const bool is_for_tool =
          edits_options(edit) && (remove == nullptr || !has(own, remove->words, &Option::spelled));
      (is_for_tool ? on_tool : fix).edits.push_back(edit);
    }
  }
  if (on_tool.edits.empty()) return fix;

  const Words before = split(build.shell.text(variable));
  BuildRequest request{.command = {{"bazel"}, {"build"}}};
  for (const auto& word : before) request.command.push_back({word});
  const Words words = apply_fix(request, on_tool).words();
  const Words after(words.begin() + 2, words.end());
  if (variable.starts_with("--")) {
    wrap_changes(variable, before, after, fix.edits);
  } else {
    fix.edits.push_back(shell_variable(build, variable, join(after)));
  }
  return fix;
}

}  // namespace buildcheck
