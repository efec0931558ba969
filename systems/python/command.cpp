#include "systems/python/command.hpp"
#include "buildcheck/command/command.hpp"
#include "buildcheck/value/pattern.hpp"
#include "buildcheck/value/secret.hpp"
#include "systems/python/requested.hpp"

namespace buildcheck {
namespace {

/// With pip, uv and a bare setup.py spelled as an interpreter would be given them.
Words as_module_words(const std::vector<Setting>& command) {
  static const Pattern pip(R"((?i)(.*[/\\])?pip[\d.]*(\.exe)?)");
  static const Pattern uv(R"((?i)(.*[/\\])?uv(\.exe)?)");
  static const Pattern interpreter_switch("-[BEIOsu]+");
  const std::string& program = command.at(0).value;
  Words words = pip.matches(program) ? Words{"-m", "pip"} : uv.matches(program) ? Words{"-m"} : Words{};
  auto word = command.begin() + (words.empty() && !is_python_name(program) ? 0 : 1);
  while (words.empty() && word != command.end() && interpreter_switch.matches(word->value)) ++word;
  for (; word != command.end(); ++word) words.push_back(word->value);
  return words;
}

/// For the letters of pip and uv or those of the build module, and for uv's other spellings.
std::string long_name_of(const std::string& name, bool is_build_module) {
  static const std::map<std::string, std::string> of_pip{
      {"-r", "--requirement"},     {"--requirements", "--requirement"},
      {"-c", "--constraint"},      {"--constraints", "--constraint"},
      {"-C", "--config-settings"}, {"--config-setting", "--config-settings"},
      {"-e", "--editable"},        {"-t", "--target"},
      {"-i", "--index-url"},       {"-f", "--find-links"},
      {"-p", "--python"}};
  if (is_build_module && name == "-n") return "--no-isolation";
  return of_pip.contains(name) ? of_pip.at(name) : name;
}

/// "-vU" is two options, and "-rbase.txt" one with its value.
Words one_option_a_word(const Words& arguments, bool is_pip) {
  Words words;
  for (const auto& word : arguments) {
    const bool is_a_value = !words.empty() && is_pip_option_with_value(words.back());
    if (is_a_value || word.size() < 2 || word[0] != '-') {
      words.push_back(word);
    } else if (word[1] == '-') {
      const std::string name = cut(word, '=').first;
      words.push_back(is_pip ? unabbreviated(name) + word.substr(name.size()) : word);
    } else {
      for (std::size_t index = 1; index < word.size(); ++index) {
        words.push_back({'-', word[index]});
        if (!is_pip_option_with_value(words.back()) || index + 1 == word.size()) continue;
        words.push_back(word.substr(index + 1));
        break;
      }
    }
  }
  return words;
}

void read_arguments(const Words& arguments, bool is_build_module, PipCommand& command) {
  const Words words = one_option_a_word(arguments, !is_build_module && !command.is_uv);
  for (std::size_t index = 0; index < words.size(); ++index) {
    const std::string& word = words[index];
    if (!word.starts_with('-')) {
      command.requirements.push_back(word);
      continue;
    }
    auto [name, value] = cut(word, '=');
    // pip has no --password, but whoever types it does not mean the next word for a package.
    const bool has_value = is_pip_option_with_value(word) || is_named_like_a_secret(word);
    if (name == word) value = has_value && index + 1 < words.size() ? words[++index] : "true";
    command.options.push_back({long_name_of(name, is_build_module), value, {}, {name}});
    // It is never a package of the index.
    static const Pattern bare_name(R"([\w][\w.-]*(\[.*\])?)");
    if (command.options.back().name == "--editable")
      command.requirements.push_back(bare_name.matches(value) ? "./" + value : value);
  }
}

}  // namespace

Words PipCommand::values_of(std::string_view name) const {
  Words values;
  for (const auto& option : options) {
    if (option.name == name) values.push_back(option.value);
  }
  return values;
}

bool PipCommand::isolates(const std::string& package, const Probes& probes, const Variables& shell) const {
  if (verb == "setup.py" || has_option("--no-build-isolation") || has_option("--no-isolation")) return false;
  const auto is_that_one = [&](const std::string& name) { return plain_package_name(name) == package; };
  if (is_uv)
    return pip_truth(shell.text("UV_NO_BUILD_ISOLATION")) != true &&
           std::ranges::none_of(values_of("--no-build-isolation-package"), is_that_one);
  // pip stores the value as whether to isolate, so it is 0 that turns isolation off.
  const auto is_off = [](const std::string& value) { return pip_truth(value) == false; };
  return verb == "build" || !is_set_for_pip(probes, shell, "no-build-isolation", is_off);
}

std::optional<PipCommand> parse_pip_command(const std::vector<Setting>& command) {
  const Words words = as_module_words({command.begin(), std::ranges::find(command, "&&", &Setting::value)});
  PipCommand parsed{.module_words = words,
                    .is_uv = Path(command[0].value, Dialect::windows).name().starts_with("uv"),
                    .is_checkouts = has(command, Supplier::checkout,
                                        [](const Setting& word) { return word.origin.supplier; })};
  const bool has_setuptools_verb =
      has(words, "bdist_wheel") || has(words, "build_ext") ||
      (!words.empty() && contains(words[0], "setup") && (has(words, "install") || has(words, "develop")));
  if (!words.empty() && (Path(words[0], Dialect::windows).name() == "setup.py" ||
                         (words[0].ends_with(".py") && has_setuptools_verb))) {
    parsed.verb = "setup.py";
    parsed.requirements = {words[0].find_first_of("/\\") == std::string::npos ? "." : words[0]};
    return parsed;
  }
  if (parsed.is_uv && words.size() > 1 && words[1] == "sync") {
    read_arguments({words.begin() + 2, words.end()}, false, parsed);
    parsed.verb = "install";
    parsed.requirements = {"."};
    return parsed;
  }
  if (words.size() < 2 || words[0] != "-m" || (words[1] != "build" && words[1] != "pip")) return std::nullopt;
  Words& named = parsed.requirements;
  read_arguments({words.begin() + 2, words.end()}, words[1] == "build" && !parsed.is_uv, parsed);
  if (words[1] == "build") {
    parsed.verb = "build";
    named = {named.empty() ? "." : named[0] + '/'};
    return parsed;
  }
  if (named.empty() || (named[0] != "install" && named[0] != "wheel")) return std::nullopt;
  parsed.verb = named[0];
  named.erase(named.begin());
  return parsed;
}

}  // namespace buildcheck
