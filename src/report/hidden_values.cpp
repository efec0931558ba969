#include "report/hidden_values.hpp"

#include "buildcheck/value/pattern.hpp"
#include "buildcheck/value/secret.hpp"

namespace buildcheck {
namespace {

bool is_alphanumeric(unsigned char letter) { return std::isalnum(letter) != 0; }

bool is_plain_word(const std::string& value) {
  return std::ranges::all_of(value, [](unsigned char letter) { return std::islower(letter) != 0; });
}

bool could_be_part_of_a_word(const std::string& value) {
  static const Pattern letters_or_digits(R"([A-Za-z][a-z]*|[A-Z]+|\d+)");
  return letters_or_digits.matches(value);
}

bool lies_in_a_path(std::string_view text, std::size_t at) {
  static const Pattern path(R"((-[A-Za-z]+)?(/|~/|[A-Za-z]:[/\\])(?!/).*)");
  const std::size_t start = text.substr(0, at).find_last_of(" \t\n\"'=(") + 1;
  return path.matches(text.substr(start, at - start));
}

std::string with_value_masked(std::string text, const std::string& value, bool is_masked_in_paths) {
  for (std::size_t at = text.find(value); at != std::string::npos; at = text.find(value, at + 1)) {
    const std::size_t end = at + value.size();
    const bool is_part_of_a_word =
        (at > 0 && is_alphanumeric(text[at - 1])) || (end < text.size() && is_alphanumeric(text[end]));
    const bool follows_an_option = at >= 2 && text[at - 2] == '-';
    if (is_part_of_a_word && !follows_an_option && could_be_part_of_a_word(value)) continue;
    if (is_masked_in_paths || !lies_in_a_path(text, at)) text.replace(at, value.size(), masked_secret);
  }
  return text;
}

}  // namespace

bool HiddenValues::is_worth_hiding(const std::string& name, const std::string& value) {
  constexpr std::size_t shortest = 4;
  static const Pattern path_or_version(R"((/|~/|[A-Za-z]:[/\\]).*|v?\d+(\.\d+)+\S*)");
  return value.size() >= shortest && !is_switch_value(value) && !contains(value, masked_secret) &&
         (looks_made_up(value) || is_named_like_a_secret(name)) && !path_or_version.matches(value);
}

void HiddenValues::add(const std::string& name, const std::string& value, bool is_masked_in_paths) {
  // A log is quoted line by line.
  static const Pattern quotes(R"(\A(\\*["'])+|(\\*["'])+\z)");
  Words pieces;
  for (const auto& line : lines(value)) pieces.push_back(quotes.replace(line, ""));
  if (is_named_like_a_secret(name)) {
    // A compiler takes a macro's value apart, and quotes the word that it stops at.
    static const Pattern word(R"(\w+)");
    for (const auto& found : word.find_all(value)) {
      if (looks_made_up(found.groups[0])) add_once(pieces, found.groups[0]);
    }
  }
  for (const auto& line : pieces) {
    const auto is_the_same = [&](const Value& other) {
      return other.text == line && other.is_masked_in_paths >= is_masked_in_paths;
    };
    if (!is_worth_hiding(name, line) || std::ranges::any_of(values_, is_the_same)) continue;
    const auto is_shorter = [&](const Value& other) { return other.text.size() < line.size(); };
    values_.insert(std::ranges::find_if(values_, is_shorter),
                   {line, is_masked_in_paths && !is_plain_word(line)});
  }
}

std::string HiddenValues::masked_in_sentence(std::string text) const {
  for (const auto& [value, is_masked_in_paths] : values_) {
    const std::size_t start = is_plain_word(value) ? std::min(text.find(": "), text.size()) : 0;
    text = text.substr(0, start) + with_value_masked(text.substr(start), value, is_masked_in_paths);
  }
  return text;
}

std::string HiddenValues::masked_in_output(std::string text) const {
  for (const auto& [value, is_masked_in_paths] : values_)
    text = with_value_masked(std::move(text), value, is_masked_in_paths);
  return text;
}

}  // namespace buildcheck
