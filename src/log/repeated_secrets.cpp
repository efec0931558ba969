#include "log/repeated_secrets.hpp"

#include <set>

#include "buildcheck/value/pattern.hpp"
#include "buildcheck/value/secret.hpp"

namespace buildcheck::logs {
namespace {

bool is_letter_of_a_name(unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; }

/// A number or a short word is more likely to be there by chance.
std::set<std::string, std::less<>> quoted_words(const Diagnosis& diagnosis) {
  std::string quoted = diagnosis.first_error.value_or(Quote{}).message;
  for (const auto& cause : diagnosis.causes) quoted += '\n' + cause.quote.message;
  static const Pattern word(R"(\b(?!\d+\b)\w{6,})");
  std::set<std::string, std::less<>> words;
  for (const auto& found : word.find_all(quoted)) words.insert(found.groups[0]);
  return words;
}

}  // namespace

Words repeated_secrets(const std::vector<Passage>& passages, const Diagnosis& diagnosis) {
  const auto quoted = quoted_words(diagnosis);
  Words secrets;
  for (const auto& passage : passages) {
    const std::string_view text = passage.text;
    for (std::size_t sign = text.find('='); sign != std::string_view::npos; sign = text.find('=', sign + 1)) {
      const std::string_view after =
          text.substr(std::min(text.find_first_not_of("\\\"'", sign + 1), text.size()));
      const std::string_view value(after.begin(), std::ranges::find_if_not(after, is_letter_of_a_name));
      if (!quoted.contains(value)) continue;
      std::size_t start = sign;
      while (start > 0 && is_letter_of_a_name(text[start - 1])) --start;
      if (is_named_like_a_secret(text.substr(start, sign - start))) add_once(secrets, std::string(value));
    }
  }
  return secrets;
}

}  // namespace buildcheck::logs
