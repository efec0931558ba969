// Secrets in sentences, in other programs' output and in fixes. secrets.cpp says which values those are.
#include "report/secrets.hpp"

namespace buildcheck {

std::string Secrets::options_in(const std::string& text) const {
  static const Pattern option(say(R"((?<![\w/.-])(?:--?[a-z@/]|-D)[\w@/:.-]*=(?!\s){})", rest_of_word));
  return option.replace_each(text, [&](const std::string& found) {
    // The sentence goes on.
    const std::size_t end = std::max(found.find_last_not_of(".,;:?)'`"), found.find('=')) + 1;
    const std::string quoted = found.substr(0, end);
    // What is masked already may be followed by a quote that opened before the option.
    const bool is_masked = quoted.ends_with("=***\"");
    return quoted.ends_with("NAME=value") || (is_masked && word(quoted) + '"' == quoted)
               ? found
               : word(quoted) + found.substr(end);
  });
}

std::string Secrets::text(const std::string& text) const {
  std::string masked = text;
  if (text.find_first_of("=:-_") == std::string::npos) return hidden_.masked_in_sentence(masked);
  for (const auto& [given, shown] : given_) {
    if (!contains(given, "=")) continue;
    if (contains(given, " ") || !given.starts_with('-')) masked = replace_all(masked, given, shown);
  }
  return hidden_.masked_in_sentence(without_credentials(options_in(masked)));
}

std::string Secrets::foreign_text(const std::string& output) const {
  const std::string text = without_random_words(hidden_.masked_in_output(output));
  // Every check's found and required come here, and few hold an assignment.
  if (!contains(text, "=")) return this->text(without_credentials(text));
  constexpr std::string_view name = R"([\w-][\w.:\[\]-]*\+?=(?![=\s]))";
  static const Pattern in_quotes(say(R"((?<="){}(?:\\.|[^"\\])++(?=")|(?<='){}[^']++(?='))", name, name));
  static const Pattern bare(say(R"((?<![\w.:/=\]-]){}{})", name, rest_of_word));
  const auto masked = [&](const std::string& assignment) { return word(assignment); };
  static const Pattern of_msvc(
      say(R"(((?<![^\s"'])/(?:D ?|p:|property:)\w+=)(?![01](?!\S)){})", rest_of_word));
  const std::string plain = of_msvc.replace(without_credentials(text), say("$1{}", masked_secret));
  return this->text(bare.replace_each(in_quotes.replace_each(plain, masked), masked));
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
