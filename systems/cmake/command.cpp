#include "buildcheck/value/secret.hpp"
#include "systems/cmake/invocation.hpp"
#include "systems/cmake/refusals.hpp"
#include "systems/common/conventional.hpp"

namespace buildcheck {
namespace {

constexpr std::string_view letters_with_values = "DUSBGHCAT";

bool value_follows(const std::string& word) {
  static const Words long_options{"--install-prefix", "--log-level", "--preset", "--toolchain"};
  return (word.size() == 2 && word[0] == '-' && has(letters_with_values, word[1])) || has(long_options, word);
}

/// One of the configure step's options that changes nothing which is judged.
bool is_other_option(const std::string& word) {
  static const Pattern other(
      "-[WLN].*|--(log|debug|trace|warn|no-warn|check-system|graphviz|profiling|compile-no|link-no|"
      "install-prefix|sarif).*");
  return other.matches(word);
}

using Word = std::vector<Setting>::const_iterator;

/// "-DNAME = value", "-DNAME value" and "-DNAME:value" are refused, and read as what was meant.
void add_split_definition(CmakeCommand& parsed, Option option, const std::string& text, Word& word,
                          Word end) {
  static const Pattern plain_value(R"((?i)=.*|on|off|true|false|[\d.]*\d)");
  const auto [name, type] = cut(text, ':');
  std::string value = has(split("BOOL FILEPATH PATH STRING INTERNAL"), type) ? "" : type;
  while (value.empty() && word + 1 != end &&
         (option.spelled.back() == "=" || plain_value.matches((word + 1)->value))) {
    option.spelled.push_back((++word)->value);
    value = word->value.substr(word->value.starts_with('=') ? 1 : 0);
  }
  option.name = "-D" + name;
  option.value = value.empty() ? "ON" : value;
  // ON is no guess for a password.
  const Fix fix = value.empty() && is_named_like_a_secret(name)
                      ? Fix{say("Join {} and its value with =", option.name)}
                      : replace_option(option, say("{}={}", option.name, option.value));
  parsed.faults.push_back({FaultKind::option, option.origin, Status::fail,
                           say("-D{} lacks its value: the form is -DNAME=value, with no spaces", name),
                           cmake_refusals::bad_definition.symptom, fix});
  parsed.options.push_back(std::move(option));
}

/// `text` is what follows the option's letter, or the next word.
void add_option(CmakeCommand& parsed, char letter, const std::string& text, Option option, Word& word,
                Word end) {
  option.name = {'-', letter == 'H' ? 'S' : letter};
  option.value = text.substr(text.starts_with('=') ? 1 : 0);
  if (letter == 'D') {
    const auto [name, value] = cut(option.value, '=');
    if (!contains(option.value, "=")) return add_split_definition(parsed, option, name, word, end);
    option.name += cut(name, ':').first;
    option.value = cmake_value(value);
  }
  parsed.options.push_back(std::move(option));
}

void add_long_option(CmakeCommand& parsed, Option option, const std::string& value) {
  const std::string name = option.spelled_name();
  if (name != "--preset" && name != "--toolchain") return;
  option.name = name == "--preset" ? name : "-DCMAKE_TOOLCHAIN_FILE";
  option.value = value;
  parsed.options.push_back(std::move(option));
}

CmakeCommand parse_build_step(const std::vector<Setting>& command) {
  CmakeCommand parsed{.folder = is_build_runner(command[0].value) ? Setting{"."} : command.at(2),
                      .is_build_step = true};
  for (std::size_t index = 1;
       index < command.size() && is_build_runner(command[0].value) && command[index].value != "&&"; ++index) {
    const std::string& word = command[index].value;
    if (command[index - 1].value == "-C") parsed.folder = command[index];
    if (word.size() > 2 && word.starts_with("-C")) parsed.folder = {word.substr(2), command[index].origin};
  }
  Words words;
  for (const auto& word : command) words.push_back(word.value);
  if (const auto jobs = jobs_in(words)) parsed.jobs = {*jobs, command[0].origin};
  return parsed;
}

/// A word that was meant as "-DNAME=value", but that CMake would refuse or take for a folder.
std::optional<std::string> meant_definition(const std::string& word) {
  static const Pattern typo(
      "^(?:(?:\xE2\x80[\x90-\x95]|--)D?|-d|-(?![DUSBGHCAT])|D(?=[A-Z]+_)|)([A-Z][A-Z0-9_]+=.*)");
  const auto found = word.starts_with("-D") ? std::nullopt : typo.find(word);
  return found ? std::optional("-D" + found->groups[0]) : std::nullopt;
}

}  // namespace

bool is_build_runner(const std::string& program) {
  static const Pattern runner(R"((.*[/\\])?(g?make|ninja)(\.exe)?)");
  return runner.matches(program);
}

std::string cmake_value(std::string_view value) {
  value = value.substr(0, value.find_last_not_of(" \t\r") + 1);
  const bool is_quoted = value.size() > 1 && value.starts_with('\'') && value.ends_with('\'');
  return std::string(is_quoted ? value.substr(1, value.size() - 2) : value);
}

CmakeCommand parse_cmake_command(const std::vector<Setting>& command) {
  if (is_build_runner(command[0].value) || (command.size() > 2 && command[1].value == "--build"))
    return parse_build_step(command);
  CmakeCommand parsed;
  const auto end = std::ranges::find(command, "&&", &Setting::value);
  for (auto word = command.begin() + 1; word != end; ++word) {
    const std::string& text = word->value;
    Option option{.origin = word->origin, .spelled = {text}};
    if (value_follows(text) && word + 1 == end) {
      parsed.faults.push_back({FaultKind::option, option.origin, Status::fail, text + " lacks its value",
                               text + " must be followed by a value", remove_option(option)});
    } else if (value_follows(text)) {
      option.spelled.push_back((++word)->value);
      if (text.size() == 2) add_option(parsed, text[1], word->value, option, word, end);
      add_long_option(parsed, option, word->value);
    } else if (text.starts_with("--preset=") || text.starts_with("--toolchain=")) {
      add_long_option(parsed, option, cut(text, '=').second);
    } else if (text.size() > 2 && text[0] == '-' && has(letters_with_values, text[1])) {
      add_option(parsed, text[1], text.substr(2), option, word, end);
    } else if (const auto meant = meant_definition(text)) {
      const std::string name = cut(*meant, '=').first;
      // -WITH_GPU passes for a warning option.
      const bool is_ignored = text.starts_with("-W");
      parsed.faults.push_back(
          {FaultKind::option, option.origin, is_ignored ? Status::warn : Status::fail,
           say("CMake does not read {} as a definition; did you mean {}?", option.spelled_name(), name),
           is_ignored ? "" : cmake_refusals::unknown_option.with(text), rename_option(option, name)});
      add_option(parsed, 'D', meant->substr(2), option, word, end);
    } else if (!text.starts_with('-')) {
      parsed.folder = *word;
    } else if (!is_other_option(text)) {
      parsed.unknown.push_back(option);
    }
  }
  Words build_step;
  for (auto word = end; word != command.end(); ++word) build_step.push_back(word->value);
  if (const auto jobs = jobs_in(build_step)) parsed.jobs = {*jobs, end->origin};
  return parsed;
}

}  // namespace buildcheck
