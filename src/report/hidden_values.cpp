#include "report/hidden_values.hpp"

#include "buildcheck/value/pattern.hpp"
#include "buildcheck/value/secret.hpp"

namespace buildcheck {
namespace {

bool is_alphanumeric(unsigned char letter) { return std::isalnum(letter) != 0; }

/// Such as "test" or "build", which a sentence or a path may hold by chance.
bool is_short_word(const std::string& value) {
  constexpr std::size_t longest = 6;
  return value.size() <= longest &&
         std::ranges::all_of(value, [](unsigned char letter) { return std::islower(letter) != 0; });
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

/// The runs of letters and digits, which no way of escaping a value changes.
Words runs_in(const std::string& value) {
  static const Pattern encoded("%[0-9A-F]{2}");
  static const Pattern run("[A-Za-z0-9]+");
  Words runs;
  for (const auto& found : run.find_all(encoded.replace(value, "%"))) runs.push_back(found.groups[0]);
  return runs;
}

/// Also as a program escapes, encodes or wraps it: any signs may stand between its runs.
std::string expression_for(const std::string& value, const Words& runs) {
  constexpr std::size_t fewest_letters = 6;
  constexpr std::size_t most_runs = 30;
  if (join(runs, "").size() < fewest_letters || runs.size() > most_runs) return Pattern::escape(value);
  constexpr std::string_view sign = R"(%[0-9A-Fa-f]{2}|\\x\w\w|\\u\w{4}|\\[nt]|&#?\w{2,4};)";
  const std::string ending = value.substr(value.rfind(runs.back()) + runs.back().size());
  return say("{}|{}{}", Pattern::escape(value), join(runs, say("(?:{}|[^A-Za-z0-9])", sign) + "{1,24}?"),
             ending.empty() ? "" : say("(?:{})*", sign));
}

/// Each stretch of six letters and digits, whatever their case and the signs between them.
Words stretches_in(const std::string& text) {
  constexpr std::size_t length = 6;
  constexpr std::size_t longest_text = 200;
  const std::string letters = lowercase(join(runs_in(text.substr(0, longest_text)), ""));
  Words stretches;
  for (std::size_t at = 0; at + length <= letters.size(); ++at)
    stretches.push_back(letters.substr(at, length));
  return stretches;
}

}  // namespace

std::string HiddenValues::Value::masked_in(const std::string& output) const {
  if (!contains(output, longest_run)) return output;
  std::string shown;
  std::size_t done = 0;
  for (const Span& found : Pattern(expression).spans_in(output)) {
    const bool is_part_of_a_word = (found.begin > 0 && is_alphanumeric(output[found.begin - 1])) ||
                                   (found.end < output.size() && is_alphanumeric(output[found.end]));
    const bool follows_an_option = found.begin >= 2 && output[found.begin - 2] == '-';
    if (is_part_of_a_word && !follows_an_option && could_be_part_of_a_word(text)) continue;
    if (!is_masked_in_paths && lies_in_a_path(output, found.begin)) continue;
    shown.append(output, done, found.begin - done).append(masked_secret);
    done = found.end;
  }
  return shown.append(output, done);
}

bool HiddenValues::is_worth_hiding(const std::string& name, const std::string& value) {
  constexpr std::size_t shortest = 4;
  return value.size() >= shortest && !is_switch_value(value) && !contains(value, masked_secret) &&
         (looks_made_up(value) || is_named_like_a_secret(name)) && !is_path_or_version(name, value);
}

void HiddenValues::add(const std::string& name, const std::string& value, bool is_masked_in_paths) {
  // A log is quoted line by line.
  static const Pattern quotes(R"(\A(\\*["'])+|(\\*["'])+\z)");
  Words pieces;
  for (const auto& line : lines(value)) pieces.push_back(quotes.replace(line, ""));
  if (is_named_like_a_secret(name)) append(pieces, recognisable_parts(name, value));
  for (const auto& line : pieces) {
    const auto is_the_same = [&](const Value& other) {
      return other.text == line && other.is_masked_in_paths >= is_masked_in_paths;
    };
    if (!is_worth_hiding(name, line) || std::ranges::any_of(values_, is_the_same)) continue;
    if (is_named_like_a_password(name)) {
      for (auto& stretch : stretches_in(line)) stretches_.insert(std::move(stretch));
    }
    const auto is_shorter = [&](const Value& other) { return other.text.size() < line.size(); };
    const Words runs = runs_in(line);
    values_.insert(std::ranges::find_if(values_, is_shorter),
                   {line, is_masked_in_paths && !is_short_word(line), expression_for(line, runs),
                    runs.empty() ? line : std::ranges::max(runs, {}, &std::string::size)});
  }
}

std::string HiddenValues::without_reshaped_passwords(const std::string& output) const {
  if (stretches_.empty()) return output;
  static const Pattern word(R"([A-Za-z\d]{6,})");
  const auto is_of_a_password = [&](const std::string& stretch) { return stretches_.contains(stretch); };
  std::string shown;
  std::size_t done = 0;
  for (const Span& found : word.spans_in(output)) {
    if (std::ranges::none_of(stretches_in(found.groups[0]), is_of_a_password) ||
        is_known_word(found.groups[0]) || lies_in_a_path(output, found.begin))
      continue;
    shown.append(output, done, found.begin - done).append(masked_secret);
    done = found.end;
  }
  return shown.append(output, done);
}

std::string HiddenValues::masked_in_sentence(std::string text) const {
  const auto start_of_quote = [&] { return std::min(text.find(": "), text.size()); };
  for (const auto& value : values_) {
    const std::size_t start = is_short_word(value.text) ? start_of_quote() : 0;
    text = text.substr(0, start) + value.masked_in(text.substr(start));
  }
  return text.substr(0, start_of_quote()) + without_reshaped_passwords(text.substr(start_of_quote()));
}

std::string HiddenValues::masked_in_output(std::string text) const {
  for (const auto& value : values_) text = value.masked_in(text);
  return without_reshaped_passwords(text);
}

}  // namespace buildcheck
