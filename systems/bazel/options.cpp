#include "systems/bazel/options.hpp"

#include "systems/bazel/refusals.hpp"
#include "value/embedded.hpp"

namespace buildcheck {
namespace {

constexpr std::string_view startup_prefix = "startup:";

struct KnownOption {
  std::int64_t first_major;
  std::int64_t last_major;
  bool takes_value;
};

const std::map<std::string, KnownOption>& option_table() {
  static const auto table = [] {
    std::map<std::string, KnownOption> options;
    for (const auto& line : lines(embedded_files().at("data/bazel-options.txt"))) {
      const Words cells = split(line);
      if (cells[0] != "#")
        options[cells[0]] = {to_integer(cells[1]).value(), to_integer(cells[2]).value(), cells.size() > 3};
    }
    return options;
  }();
  return table;
}

const KnownOption* find_option(const std::string& name) {
  auto found = option_table().find(name);
  if (found == option_table().end()) found = option_table().find(std::string(startup_prefix) + name);
  return found == option_table().end() ? nullptr : &found->second;
}

bool takes_value(const std::string& name) {
  const KnownOption* known = find_option(name);
  return known != nullptr && known->takes_value;
}
bool is_switch(const std::string& name) {
  const KnownOption* known = find_option(name);
  return known != nullptr && !known->takes_value;
}
bool is_starlark(std::string_view name) { return name.starts_with("//") || name.starts_with('@'); }
bool is_known(const std::string& name) { return find_option(name) != nullptr || is_starlark(name); }

std::string long_form(const std::string& word) {
  static const std::map<std::string, std::string> short_forms{
      {"-c", "--compilation_mode"},     {"-j", "--jobs"},        {"-k", "--keep_going"},
      {"-k-", "--nokeep_going"},        {"-s", "--subcommands"}, {"-t", "--cache_test_results"},
      {"-t-", "--nocache_test_results"}};
  return short_forms.contains(word) ? short_forms.at(word) : word;
}

/// What was meant by a word with the wrong dashes, or nothing if they are right.
std::optional<std::string> with_right_dashes(const std::string& word) {
  static const Pattern typographic("^(?:-|\xE2\x80[\x90-\x95])*\xE2\x80[\x90-\x95]-*(.+)");
  static const Pattern glued_jobs(R"(^-j=?(\d+)$)");
  if (const auto found = typographic.find(word)) return "--" + found->groups[0];
  if (!word.starts_with('-') || long_form(word).starts_with("--")) return std::nullopt;
  if (const auto found = glued_jobs.find(word)) return "--jobs=" + found->groups[0];
  return is_known(parse_option('-' + word).name) ? '-' + word : "--copt=" + word;
}

/// Only the option's name is quoted, since its value may be a credential.
CommandFault refusal(Status status, const Option& option, const std::string& why, const std::string& symptom,
                     Fix fix) {
  return {FaultKind::option,
          option.origin,
          status,
          say("{} in {} {}", option.spelled_name(), option.origin.place, why),
          symptom,
          std::move(fix)};
}

std::optional<CommandFault> unknown_name(const Option& option) {
  // Renamed options keep working under their old names, which Bazel does not list.
  static const Pattern often_renamed("(no)?(experimental|incompatible)_.*");
  if (is_known(option.name) || often_renamed.matches(option.name)) return std::nullopt;
  static const Words names = [] {
    Words all;
    for (const auto& [name, known] : option_table()) all.push_back(replace_all(name, startup_prefix, ""));
    return all;
  }();
  const std::string symptom = bazel_refusals::unknown_option.with(option.spelled_name());
  const auto meant = nearest(option.name, names, 2);
  if (!meant)
    return refusal(Status::warn, option, "is not an option of Bazel 4 to 9", symptom, remove_option(option));
  return refusal(Status::fail, option, say("is not an option of Bazel; did you mean --{}?", *meant), symptom,
                 rename_option(option, replace_all(option.spelled_name(), option.name, *meant)));
}

std::optional<CommandFault> bad_value(const Option& option) {
  struct Values {
    Pattern accepted;
    std::string in_words;
    Words usual;
  };
  static const std::map<std::string, Values> values{
      {"jobs",
       {Pattern(R"(0*[1-9]\d*|(auto|HOST_CPUS|HOST_RAM)([-*][\d.]+)?)"),
        "a number from 1, auto or HOST_CPUS",
        {"auto"}}},
      {"compilation_mode",
       {Pattern("(?i)opt|dbg|fastbuild"), "opt, dbg or fastbuild", {"opt", "dbg", "fastbuild"}}},
      {"local_ram_resources",
       {Pattern(R"([\d.]+|HOST_RAM([-*][\d.]+)?)"),
        "a number of MB, with no unit, or HOST_RAM",
        {"HOST_RAM*.5"}}},
      {"local_cpu_resources",
       {Pattern(R"([\d.]+|HOST_CPUS([-*][\d.]+)?)"), "a number or HOST_CPUS", {"HOST_CPUS"}}},
      {"define", {Pattern("[^=]+=.*"), "NAME=value", {}}}};
  const auto found = values.find(option.name);
  if (found == values.end() || found->second.accepted.matches(option.value)) return std::nullopt;
  const auto meant = nearest(option.value, found->second.usual);
  return refusal(Status::fail, option, "must be " + found->second.in_words,
                 bazel_refusals::bad_value.with(option.name),
                 meant ? replace_option(option, say("--{}={}", option.name, *meant)) : remove_option(option));
}

/// `meant` is set if the word has the wrong dashes.
std::optional<CommandFault> fault_in(const Option& option, const std::optional<std::string>& meant) {
  if (!meant) return is_known(option.name) ? bad_value(option) : unknown_name(option);
  const std::size_t value_size = option.spelled[0].size() - option.spelled_name().size();
  return refusal(Status::fail, option, "is not spelled as Bazel's options are",
                 bazel_refusals::bad_syntax.with(option.spelled_name()),
                 rename_option(option, meant->substr(0, meant->size() - value_size)));
}

/// A fix that removes an unknown option must not leave its value behind, where Bazel would take it for a
/// target.
bool is_value_of_unknown(const std::string& option, const std::string& next) {
  static const Pattern plain_option("--(?!(no)?(experimental|incompatible)_)[a-z_]+");
  static const Pattern label_or_option(R"([-/:@].*|[\w./+-]*(:[\w./+-]+|\.\.\.)|[a-z_]+(/[\w.-]+)+|all)");
  return plain_option.matches(option) && !label_or_option.matches(next) && !is_known_option(option);
}

}  // namespace

std::string key_of(const Option& option) {
  static const Words keyed{"define", "repo_env", "action_env", "host_action_env", "local_resources"};
  return has(keyed, option.name) ? option.name + '=' + cut(option.value, '=').first : option.name;
}

Option parse_option(const std::string& word) {
  const std::string whole = long_form(word);
  auto [name, value] = cut(std::string_view(whole).substr(std::min<std::size_t>(2, whole.size())), '=');
  if (!contains(whole, "=")) {
    const bool is_negation = name.starts_with("no") && !is_known(name);
    value = is_negation ? "false" : "true";
    if (is_negation) name.erase(0, 2);
  } else if (is_switch(name) || is_starlark(name)) {
    if (has(Words{"1", "yes", "y", "t", "true"}, lowercase(value))) value = "true";
    if (has(Words{"0", "no", "n", "f", "false"}, lowercase(value))) value = "false";
  }
  return {.name = name,
          .value = value,
          .spelled = {word},
          .accumulates = name == "config" || name.ends_with("opt")};
}

bool takes_next_word(const std::string& word) {
  const std::string whole = long_form(with_right_dashes(word).value_or(word));
  return whole.starts_with("--") && !contains(whole, "=") && takes_value(whole.substr(2));
}

bool is_known_option(const std::string& word) { return is_known(parse_option(word).name); }

bool is_startup_option(const std::string& name) {
  return option_table().contains(std::string(startup_prefix) + name);
}
bool is_command_option(const std::string& name) { return option_table().contains(name) || is_starlark(name); }

std::optional<CommandFault> fault_in_version(const Option& option, const Version& bazel) {
  const KnownOption* known = find_option(option.name);
  constexpr int oldest_asked = 4;
  const int major = bazel.part(0);
  if (known == nullptr || major < oldest_asked || (major >= known->first_major && major <= known->last_major))
    return std::nullopt;
  // The last releases of 4, 5 and 6 were asked. A later 7 or 8 may have more, and an old name may still work.
  constexpr int newest_complete = 6;
  const bool is_too_new = major < known->first_major;
  if (!is_too_new && known->last_major > newest_complete) return std::nullopt;
  return refusal(is_too_new && major <= newest_complete ? Status::fail : Status::warn, option,
                 say("is {} Bazel {}", is_too_new ? "newer than" : "no longer listed by", bazel),
                 bazel_refusals::unknown_option.with(option.spelled_name()), remove_option(option));
}

const Words& bazel_verbs() {
  static const Words verbs = split(
      "build test run coverage analyze-profile aquery canonicalize-flags clean config cquery dump fetch help "
      "info "
      "license mobile-install mod print_action query shutdown sync vendor version");
  return verbs;
}

bool builds_targets(std::string_view verb) { return has(Words{"build", "test", "run", "coverage"}, verb); }

ParsedWords parse_words(const std::vector<Setting>& words) {
  ParsedWords parsed;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (word->value == "--") {
      parsed.targets.insert(parsed.targets.end(), word + 1, words.end());
      break;
    }
    const auto meant = with_right_dashes(word->value);
    if (!meant && !word->value.starts_with('-')) {
      parsed.targets.push_back(*word);
      continue;
    }
    Option option = parse_option(meant.value_or(word->value));
    option.origin = word->origin;
    option.spelled = {word->value};
    if (takes_next_word(word->value) ||
        (word + 1 != words.end() && is_value_of_unknown(word->value, (word + 1)->value))) {
      if (word + 1 == words.end()) {
        parsed.faults.push_back(refusal(Status::fail, option, "lacks its value",
                                        bazel_refusals::no_value.with(word->value), remove_option(option)));
        break;
      }
      option.value = (++word)->value;
      option.spelled.push_back(word->value);
      if (word->origin.supplier == Supplier::checkout) option.origin.supplier = Supplier::checkout;
    }

    // More would cost time, and not be shown.
    constexpr std::size_t most_faults = 20;
    if (auto fault = parsed.faults.size() < most_faults ? fault_in(option, meant) : std::nullopt)
      parsed.faults.push_back(std::move(*fault));
    parsed.options.push_back(std::move(option));
  }
  return parsed;
}

}  // namespace buildcheck
