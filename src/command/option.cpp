#include "buildcheck/command/option.hpp"

#include "buildcheck/value/pattern.hpp"

namespace buildcheck {
namespace {

/// In a file, a word may be in quotes from its start or from its "=".
constexpr std::string_view quote = R"(["']?)";

std::vector<Edit> substitute(const Origin& line, const std::string& pattern, const std::string& replacement) {
  const std::string script = say("{}s/{}/{}/", line.line, pattern, replacement);
  if (contains(script, "\n")) return {};  // a line end would start another sed command
  return {ManualStep{{"sed", "-i", "-E", script, line.file.value().text()}}};
}

std::string as_replacement(const std::string& text) {
  static const Pattern special_to_sed(R"([\\/&])");
  return special_to_sed.replace(text, R"(\\$&)");
}

/// The value may be a secret. So it is spelled out only where the same option may come again, and of
/// NAME=value only the name.
std::string pattern_for_value(const Option& option) {
  if (!option.accumulates) return R"("[^"]*"|[^[:space:]]+)";
  static const Pattern name(R"(^(?:[-/]D)?[\w.]+=)");
  const auto found = name.find(option.value);
  if (!found) return say("{}{}", quote, Pattern::escape(option.value));
  return say("{}{}{}", quote, Pattern::escape(found->groups[0]),
             contains(option.value, " ") ? R"(["']?[^"']*)" : "[^[:space:]]*");
}

std::vector<Edit> replace_in_file(const Option& option, const std::string& word) {
  const bool has_value = option.spelled.size() > 1 || option.spelled[0] != option.spelled_name();
  const std::string value = pattern_for_value(option);
  const std::string pattern = say("{}{}{}{}([[:space:]#]|$)", quote, Pattern::escape(option.spelled_name()),
                                  has_value ? say("[=[:blank:]]+({})", value) : "()", quote);
  return substitute(option.origin, pattern, as_replacement(word) + R"(\2)");
}

}  // namespace

std::optional<Setting> last_of(const Options& options, std::string_view name) {
  const auto found = std::find_if(options.rbegin(), options.rend(),
                                  [&](const Option& option) { return option.name == name; });
  return found == options.rend() ? std::nullopt : std::optional(found->setting());
}

std::vector<Edit> replace_word(const Origin& line, const std::string& word, const std::string& replacement) {
  return substitute(line, say(R"((^|[[:blank:]"']){}([[:space:]=:"']|$))", Pattern::escape(word)),
                    say(R"(\1{}\2)", as_replacement(replacement)));
}

Fix remove_option(const Option& option) {
  if (option.origin.file) return {"Remove it", replace_in_file(option, "")};
  return {"Remove it", {RemoveOptions{option.spelled}}};
}

Fix rename_option(const Option& option, const std::string& spelled_name) {
  const std::string summary = "Write " + spelled_name;
  if (option.origin.file) return {summary, replace_word(option.origin, option.spelled_name(), spelled_name)};
  Words renamed = option.spelled;
  renamed[0].replace(0, option.spelled_name().size(), spelled_name);
  return {summary, {RemoveOptions{option.spelled}, AddOptions{renamed}}};
}

Fix replace_option(const Option& option, const std::string& word) {
  if (option.origin.file) return {"Write " + word, replace_in_file(option, word)};
  return {"Write " + word, {RemoveOptions{option.spelled}, AddOptions{{word}}}};
}

}  // namespace buildcheck
