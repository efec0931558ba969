#include "buildcheck/command/command.hpp"

#include "buildcheck/value/pattern.hpp"

namespace buildcheck {
namespace {

std::optional<PowerShellScript> powershell_script(const Words& words) {
  static const Pattern launcher(R"((?i)^(?:.*[/\\])?(powershell|pwsh)(?:\.exe)?$)");
  static const Pattern policy_option("(?i)[-/](ep|ex[a-z]*)");
  const auto file =
      std::ranges::find_if(words, [](const std::string& word) { return lowercase(word).ends_with(".ps1"); });
  const auto named = launcher.find(words.at(0));
  if (file == words.end() || (file != words.begin() && !named)) return std::nullopt;
  PowerShellScript script{.launcher = named ? lowercase(named->groups[0]) : "", .words = {file, words.end()}};
  for (auto word = words.begin(); word != file; ++word) {
    if (policy_option.matches(*word)) script.policy = *(word + 1);
  }
  return script;
}

std::ptrdiff_t prefix_length(const Words& typed) {
  bool in_env = false;
  std::size_t length = 0;
  for (; length < typed.size(); ++length) {
    const std::string& word = typed[length];
    if (word == "env" || word.ends_with("/env")) {
      in_env = true;
    } else if (in_env && word == "-u" && length + 1 < typed.size()) {
      ++length;
    } else if (!is_assignment(word) &&
               !(in_env && (clears_environment(word) || word.starts_with("--unset=")))) {
      break;
    }
  }
  return static_cast<std::ptrdiff_t>(length);
}

}  // namespace

Words Command::typed() const {
  Words all = prefix;
  for (const auto& word : words) all.push_back(word.value);
  return all;
}

std::vector<Words> Command::steps() const {
  std::vector<Words> all(1);
  for (const auto& word : words) {
    if (word.value == "&&") {
      all.emplace_back();
    } else {
      all.back().push_back(word.value);
    }
  }
  std::erase(all, Words{});
  return all;
}

Words Command::with_program(const std::string& other) const {
  Words all = typed();
  all.at(prefix.size()) = other;
  return all;
}

void Command::retype(const Words& typed, Supplier supplier) {
  const auto start = typed.begin() + prefix_length(typed);
  std::vector<Setting> new_words;
  for (auto word = start; word != typed.end(); ++word) {
    const auto before = std::ranges::find(words, *word, &Setting::value);
    new_words.push_back(before == words.end() ? Setting{*word, Origin::in_command(supplier)} : *before);
  }
  if (supplier == Supplier::checkout && Words(typed.begin(), start) != prefix) prefix_supplier = supplier;
  prefix.assign(typed.begin(), start);
  words = std::move(new_words);
}

void Command::remove(const Words& run) {
  const auto is_same = [](const Setting& given, const std::string& word) { return given.value == word; };
  while (!run.empty()) {
    const auto found = std::search(words.begin(), words.end(), run.begin(), run.end(), is_same);
    if (found == words.end()) return;
    words.erase(found, found + std::ssize(run));
  }
}

void Command::add(const Words& options, Supplier supplier) {
  remove(options);
  const auto ends_options = [](const Setting& word) { return word.value == "--" || word.value == "&&"; };
  for (const auto& option : options)
    words.insert(std::ranges::find_if(words, ends_options), {option, Origin::in_command(supplier)});
}

bool Command::reassign(const std::string& variable, const std::string& value) {
  bool is_assigned = false;
  for (auto& word : prefix) {
    if (!word.starts_with(variable + '=')) continue;
    word = say("{}={}", variable, value);
    is_assigned = true;
  }
  return is_assigned;
}

Command parse_command(const Words& typed, Supplier supplier) {
  Command command;
  command.retype(typed, supplier);
  if (command.empty()) return command;
  command.powershell = powershell_script({typed.begin() + std::ssize(command.prefix), typed.end()});
  if (command.powershell) command.words.clear();
  return command;
}

bool is_assignment(const std::string& word) {
  return contains(word, "=") && is_variable_name(cut(word, '=').first);
}

bool clears_environment(std::string_view word) { return word == "-i" || word == "--ignore-environment"; }

bool is_python_name(const std::string& program) {
  static const Pattern name(R"((?i)(.*[/\\])?python[\d.]*t?(\.exe)?)");
  return name.matches(program);
}

}  // namespace buildcheck
