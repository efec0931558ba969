#include "log/repeated_secrets.hpp"

#include <set>

#include "buildcheck/value/pattern.hpp"
#include "buildcheck/value/secret.hpp"
#include "value/named_values.hpp"

namespace buildcheck::logs {
namespace {

bool is_letter_of_a_name(unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; }

/// A number or a short word is more likely to be there by chance.
std::set<std::string, std::less<>> words_in(const std::string& quoted) {
  static const Pattern word(R"(\b(?!\d+\b)\w{6,})");
  std::set<std::string, std::less<>> words;
  for (const auto& found : word.find_all(quoted)) words.insert(found.groups[0]);
  return words;
}

}  // namespace

Words repeated_secrets(const std::vector<Passage>& passages, const Diagnosis& diagnosis) {
  std::string messages = diagnosis.first_error.value_or(Quote{}).message;
  for (const auto& cause : diagnosis.causes) messages += '\n' + cause.quote.message;
  const auto quoted = words_in(messages);
  Words secrets;
  // A compiler shows the line that defines a macro, and there no "=" stands before the value.
  with_named_values_replaced(
      messages, [](const std::string& name, bool /*is_assigned*/) { return is_named_like_a_secret(name); },
      [&](const NamedValue& named) {
        if (named.joint == Joint::syntax && quoted.contains(named.plain_value()))
          add_once(secrets, named.plain_value());
        return named.value;
      });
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
