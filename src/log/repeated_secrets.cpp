#include "log/repeated_secrets.hpp"

#include "buildcheck/value/pattern.hpp"
#include "buildcheck/value/secret.hpp"

namespace buildcheck::logs {
namespace {

/// A path, a number or a short value is more likely to be in a message by chance.
Words value_and_parts(const std::string& value) {
  static const Pattern telling(R"((?!\d+\z).{6,})");
  if (has_path_form(value) || !telling.matches(value)) return {};
  Words parts{value};
  append(parts, recognisable_parts("password", value));
  return parts;
}

}  // namespace

Words repeated_secrets(const std::vector<Passage>& passages, const Diagnosis& diagnosis) {
  std::string messages = diagnosis.first_error.value_or(Quote{}).message;
  for (const auto& cause : diagnosis.causes) messages += '\n' + cause.quote.message;
  if (messages.empty()) return {};
  // A log may name a token in each of its lines.
  std::int64_t bytes_left = 200'000;
  Words secrets;
  const auto search = [&](const std::string& text) {
    for (const auto& line : lines(text)) {
      if (bytes_left < std::ssize(line) || !may_name_a_secret(line)) continue;
      bytes_left -= std::ssize(line);
      for (const auto& value : values_of_telling_names(line)) {
        for (const auto& part : value_and_parts(value)) {
          if (contains(messages, part)) add_once(secrets, part);
        }
      }
    }
  };
  search(messages);
  for (const auto& passage : passages) search(passage.text);
  return secrets;
}

}  // namespace buildcheck::logs
