// Secrets in sentences, in other programs' output and in fixes. secrets.cpp says which values those are.
#include "report/secrets.hpp"
#include "value/named_values.hpp"

namespace buildcheck {

std::string Secrets::shown_value(const NamedValue& named) const {
  const bool is_an_example = named.name.ends_with("NAME") && named.value == "value";
  return is_an_example ? named.value : cut(word(say("{}={}", named.name, named.value)), '=').second;
}

std::string Secrets::options_in(const std::string& text) const {
  if (!contains(text, "=")) return text;
  const auto is_an_option = [](const std::string& name, bool is_assigned) {
    static const Pattern option("(--?[a-z@/]|-D).*");
    return is_assigned && option.matches(name);
  };
  return with_named_values_replaced(text, is_an_option, std::bind_front(&Secrets::shown_value, this));
}

std::string Secrets::with_given_words_masked(std::string text) const {
  for (const auto& [given, shown] : given_) {
    if (!contains(given, "=")) continue;
    if (contains(given, " ") || !given.starts_with('-')) text = replace_all(text, given, shown);
  }
  return text;
}

std::string Secrets::text(const std::string& text) const {
  return hidden_.masked_in_sentence(without_credentials(options_in(with_given_words_masked(text))));
}

std::string Secrets::foreign_text(const std::string& output) const {
  const std::string text = without_credentials(
      without_random_words(hidden_.masked_in_output(without_texts_in_source_lines(output))));
  // Every check's found and required come here, and few hold an assignment.
  if (!contains(text, "=")) return text;
  const std::string unread_masked = with_named_values_replaced(
      text, only_assignments,
      [&](const NamedValue& named) { return is_hidden(named) ? std::string(masked_secret) : named.value; });
  return with_given_words_masked(with_named_values_replaced(unread_masked, only_assignments,
                                                            std::bind_front(&Secrets::shown_value, this)));
}

bool Secrets::are_repeated_in(const Words& words) const {
  const Words shown = this->words(words);
  const std::string typed = join(typed_);
  for (std::size_t index = 0; index < words.size(); ++index) {
    const std::string value =
        contains(words[index], "=") ? '=' + cut(words[index], '=').second : words[index];
    if (shown[index] != words[index] &&
        (contains(typed, value) || has(masked_whole_, cut(value, '=').second)))
      return true;
  }
  return are_repeated_in(join(words));
}

bool Secrets::are_repeated_in(const std::string& text) const {
  // In a replay, they are masked already.
  return contains(text, masked_secret) || std::ranges::any_of(given_, [&](const auto& entry) {
           return contains(entry.first, "=") && contains(text, entry.first);
         });
}

}  // namespace buildcheck
