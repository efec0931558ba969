// What follows a name like DB_PWD.
#include "buildcheck/value/pattern.hpp"
#include "buildcheck/value/secret.hpp"
#include "value/named_values.hpp"

namespace buildcheck {
namespace {

/// "unexpected token 'fi'" and "--token is no option" are sentences, in which no value follows the name.
bool is_value_of_its_name(const NamedValue& named) {
  static const Pattern everyday_word("token|key|pass|pin|pat|auth|licen[cs]e");
  static const Pattern option(R"(--?[a-z].*)");
  static const Pattern no_value(
      "an?|i[nst]|to|o[fnr]|a[st]|and|are|was|has|the|for|not|by|if|--.*|-[a-z]{1,6}|-\\w\\d*|-[A-Z].*|[^"
      "\\w\\x80-\\xFF]+");
  static const Pattern plain_word(R"([A-Za-z][a-z]*)");
  if (named.joint == Joint::assignment || looks_made_up(named.plain_value())) return true;
  if (everyday_word.matches(named.name)) return named.joint == Joint::syntax;
  if (named.joint == Joint::syntax) return true;
  // As in "GITHUB_TOKEN is not set", where the quotes hold a sentence.
  const Words words = split(named.value);
  if (named.joint == Joint::blank && !option.matches(named.name) && words.size() > 1 &&
      is_known_word(words[0]))
    return false;
  const bool is_compound = named.name.find_first_of("_-.") != std::string::npos;
  return !no_value.matches(named.value) && (option.matches(named.name) || !plain_word.matches(named.value) ||
                                            (is_compound && named.joint == Joint::colon));
}

bool is_telling(const std::string& name, bool /*is_assigned*/) { return is_named_like_a_secret(name); }

bool is_a_secret(const NamedValue& named) {
  const std::string value = named.plain_value();
  // As in <key>password</key>, where the value follows.
  if (named.name == "key" && is_named_like_a_secret(value)) return false;
  // A manual's placeholder, or the start of a list whose items follow.
  static const Pattern no_secret(R"((?i)value|\*\*\*|[\[{]|)");
  return !is_switch_value(value) && !no_secret.matches(value) && is_value_of_its_name(named);
}

}  // namespace

Words values_of_telling_names(const std::string& text) {
  Words values;
  with_named_values_replaced(text, is_telling, [&](const NamedValue& named) {
    if (!is_a_secret(named)) return named.value;
    values.push_back(named.plain_value());
    return std::string(masked_secret);
  });
  return values;
}

std::string without_values_of_telling_names(const std::string& text) {
  if (!may_name_a_secret(text)) return text;
  return with_named_values_replaced(text, is_telling, [](const NamedValue& named) {
    if (!is_a_secret(named)) return named.value;
    // Code and JSON keep their quotes.
    static const Pattern in_quotes(R"(\A(\\*["'])[\s\S]*\1\z)");
    const auto quotes = named.joint == Joint::assignment ? std::nullopt : in_quotes.find(named.value);
    return quotes ? say("{}{}{}", quotes->groups[0], masked_secret, quotes->groups[0])
                  : std::string(masked_secret);
  });
}

}  // namespace buildcheck
