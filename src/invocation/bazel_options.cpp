#include "invocation/bazel_options.hpp"

#include "value/embedded.hpp"

namespace buildcheck {
namespace {

/// The lines of data/bazel-options.txt, which are sorted by name.
const Words& option_table() {
  static const Words table = [] {
    Words sorted = lines(embedded_files().at("data/bazel-options.txt"));
    std::ranges::sort(sorted);
    return sorted;
  }();
  return table;
}

bool is_listed(const std::string& line) { return std::ranges::binary_search(option_table(), line); }
bool takes_value(const std::string& name) {
  return is_listed(name + '=') || is_listed("startup " + name + '=');
}
bool is_switch(const std::string& name) { return is_listed(name) || is_listed("startup " + name); }
bool is_starlark(std::string_view name) { return name.starts_with("//") || name.starts_with('@'); }
bool is_known(const std::string& name) { return takes_value(name) || is_switch(name) || is_starlark(name); }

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

BazelFault refusal(Status status, const Option& option, const std::string& why, const std::string& symptom,
                   const Words& replacement) {
  const std::string summary = replacement.empty() ? "Remove it" : "Write " + join(replacement);
  return {status, say("{} in {} {}", join(option.spelled), option.origin.place, why), symptom,
          Fix{summary, rewrite(option.spelled, option.origin, replacement)}};
}

std::optional<BazelFault> unknown_name(const Option& option) {
  // Renamed options keep working under their old names, which Bazel does not list.
  static const Pattern often_renamed("(no)?(experimental|incompatible)_.*");
  if (is_known(option.name) || often_renamed.matches(option.name)) return std::nullopt;
  Words names;
  for (const auto& line : option_table()) names.push_back(replace_all(cut(line, '=').first, "startup ", ""));
  const std::string symptom = "Unrecognized option: " + option.spelled[0];
  const auto meant = nearest(option.name, names, 2);
  if (!meant) return refusal(Status::warn, option, "is no option of Bazel 4 to 9", symptom, {});
  Words replacement = option.spelled;
  replacement[0].replace(replacement[0].find(option.name), option.name.size(), *meant);
  return refusal(Status::fail, option, say("is no option of Bazel; did you mean --{}?", *meant), symptom,
                 replacement);
}

std::optional<BazelFault> bad_value(const Option& option) {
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
      {"define", {Pattern("[^=]+=.*"), "NAME=value", {}}}};
  const auto found = values.find(option.name);
  if (found == values.end() || found->second.accepted.matches(option.value)) return std::nullopt;
  const auto meant = nearest(option.value, found->second.usual);
  return refusal(Status::fail, option, "must be " + found->second.in_words,
                 "While parsing option --" + option.name,
                 meant ? Words{say("--{}={}", option.name, *meant)} : Words{});
}

}  // namespace

std::string Option::key() const {
  static const Words keyed{"define", "repo_env", "action_env", "host_action_env", "local_resources"};
  return has(keyed, name) ? name + '=' + cut(value, '=').first : name;
}

bool accumulates(const Option& option) { return option.name == "config" || option.name.ends_with("opt"); }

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
  return {.name = name, .value = value, .spelled = {word}};
}

bool takes_next_word(const std::string& word) {
  const std::string whole = long_form(with_right_dashes(word).value_or(word));
  return whole.starts_with("--") && !contains(whole, "=") && takes_value(whole.substr(2));
}

bool is_startup_option(const std::string& name) {
  return is_listed("startup " + name) || is_listed("startup " + name + '=');
}
bool is_command_option(const std::string& name) {
  return is_listed(name) || is_listed(name + '=') || is_starlark(name);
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
    if (takes_next_word(word->value)) {
      if (word + 1 == words.end()) {
        parsed.faults.push_back(
            refusal(Status::fail, option, "lacks its value", "Expected value after " + word->value, {}));
        break;
      }
      option.value = (++word)->value;
      option.spelled.push_back(word->value);
      if (word->origin.supplier == Supplier::checkout) option.origin.supplier = Supplier::checkout;
    }

    if (meant) {
      Words replacement = option.spelled;
      replacement[0] = *meant;
      parsed.faults.push_back(refusal(Status::fail, option, "is not spelled as Bazel's options are",
                                      "Invalid options syntax: " + option.spelled[0], replacement));
    } else if (auto fault = is_known(option.name) ? bad_value(option) : unknown_name(option)) {
      parsed.faults.push_back(std::move(*fault));
    }
    parsed.options.push_back(std::move(option));
  }
  return parsed;
}

std::vector<Edit> rewrite(const Words& words, const Origin& origin, const Words& replacement) {
  if (!origin.file) {
    if (replacement.empty()) return {RemoveOptions{words}};
    return {RemoveOptions{words}, AddOptions{replacement}};
  }
  // In the file, a word may be in quotes from its start or from its "=".
  constexpr std::string_view quote = R"(["']?)";
  Words patterns;
  for (const auto& word : words) {
    patterns.push_back(
        say("{}{}{}", quote, replace_all(Pattern::escape(word), "=", say("={}", quote)), quote));
  }
  static const Pattern special_to_sed(R"([\\/&])");
  const std::string script = say("{}s/{}/{}/", origin.line, join(patterns, "[[:blank:]]+"),
                                 special_to_sed.replace(join(replacement), R"(\\$&)"));
  if (contains(script, "\n")) return {};  // a line end would start another sed command
  return {ManualStep{{"sed", "-i", "-E", script, origin.file->text()}}};
}

}  // namespace buildcheck
