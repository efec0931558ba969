#include "systems/python/command.hpp"
#include "buildcheck/command/command.hpp"
#include "buildcheck/value/pattern.hpp"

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

Words positional_words(const Words& arguments) {
  Words words;
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    if (!arguments[index].starts_with('-')) words.push_back(arguments[index]);
    if (is_pip_option_with_value(arguments[index])) ++index;
  }
  return words;
}

}  // namespace

bool is_pip_option_with_value(const std::string& word) {
  static const Pattern takes_a_value(
      "-[rcCwtifpo]|--(requirement|constraint|config-settings?|wheel-dir|target|prefix|root|(extra-)?index-"
      "url|"
      "find-links|python|out-?dir|log|cache-dir|(no|only)-binary|timeout|retries|proxy|trusted-host|cert|"
      "no-build-isolation-package)");
  return takes_a_value.matches(word);
}

std::optional<PipCommand> parse_pip_command(const std::vector<Setting>& command) {
  const Words words = as_module_words(command);
  if (!words.empty() && Path(words[0], Dialect::windows).name() == "setup.py")
    return PipCommand{words, words[0].starts_with("setup.py") ? "." : words[0]};
  if (words.size() < 2 || words[0] != "-m") return std::nullopt;

  const Words named = positional_words({words.begin() + 2, words.end()});
  const auto shares_environment = [](const std::string& word) {
    return word == "-n" || word == "--no-isolation" || word.starts_with("--no-build-isolation");
  };
  const bool is_isolated = std::ranges::none_of(words, shares_environment);
  if (words[1] == "build") return PipCommand{words, named.empty() ? "." : named[0] + '/', is_isolated};
  if (words[1] != "pip" || named.empty() || (named[0] != "install" && named[0] != "wheel"))
    return std::nullopt;
  return PipCommand{words, named.size() > 1 ? cut(named.back(), '[').first : "", is_isolated};
}

}  // namespace buildcheck
