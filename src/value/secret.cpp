#include "buildcheck/value/secret.hpp"

#include "buildcheck/value/pattern.hpp"
#include "value/named_values.hpp"

namespace buildcheck {

bool is_switch_value(std::string_view value) {
  static const Words switches = split("0 1 on off true false yes no y n");
  return has(switches, lowercase(value));
}

bool may_name_a_secret(std::string_view text) {
  static const Words stems = split("pass secret credential token key pw psk pat pin auth licen");
  const std::string small = replace_all(lowercase(text), "path", "");
  return std::ranges::any_of(stems, [&](const std::string& stem) { return contains(small, stem); });
}

bool is_named_like_a_secret(std::string_view name) {
  if (!may_name_a_secret(name)) return false;
  static const Pattern telling(
      R"((?i)passw|passphrase|secret|credential|token(?!iz)|api[_-]?key|(?:(?<!by)(?<!com)pass|key|pwd|)"
      R"((?:(?<![a-z])|(?-i:(?<=[a-z])(?=[A-Z])|(?<=-D)))(?:pw|psk|pat|pin|auth|licen[cs]e))(?:\z|[:()\[\]]))");
  static const Pattern source_file(R"(.*\.(c|cc|cpp|cu|h|hpp|o|py|cmake)(:\d+)*)");
  return telling.find(name) && !source_file.matches(name);
}

bool looks_made_up(std::string_view value) {
  constexpr std::size_t shortest = 8;
  static const Pattern mixed(R"(\A(?=.*\d)(?=.*[A-Za-z])(?=.*(?:[A-Z!@#$%^&*]|[a-z\d]{8}))\S+\z)");
  return value.size() >= shortest && mixed.find(value);
}

bool has_path_form(std::string_view value) {
  static const Pattern path(R"((/|(~|\.\.?)/|[A-Za-z]:[/\\]).*)");
  static const Pattern base_64(R"(/[A-Za-z\d]*(?:[a-z\d][A-Z]|\+)[A-Za-z\d+/]{8,}=*)");
  return path.matches(value) && !base_64.matches(value);
}

bool is_named_like_a_password(std::string_view name) {
  static const Pattern telling(
      R"((?i)passw|passphrase|secret|credential|pwd|(api|access|auth|private)_?(key|token))");
  return telling.find(name).has_value();
}

bool is_a_telling_option(const std::string& word) {
  static const Pattern option(R"(--[\w-]+)");
  return option.matches(word) && is_named_like_a_secret(word);
}

bool is_path_or_version(const std::string& name, const std::string& value) {
  static const Pattern version(R"(v?\d+(\.\d+)+\S*)");
  static const Pattern password_itself(R"((?i).*(passw(or)?d|passphrase|[_.-]pwd|secret))");
  return (has_path_form(value) || version.matches(value)) && !password_itself.matches(name);
}

Words recognisable_parts(const std::string& name, const std::string& value) {
  static const Pattern run(R"((?:%[0-9A-F]{2})*+([A-Za-z\d]{4,}))");
  static const Pattern unusual(R"((?=.*[A-Za-z])(?=.*[A-Z\d]).{5,})");
  static const Pattern number(R"(\d+)");
  Words parts;
  for (const auto& found : is_path_or_version(name, value) ? std::vector<Match>{} : run.find_all(value)) {
    const std::string& part = found.groups[0];
    if (!is_known_word(part) && !number.matches(part) &&
        (unusual.matches(part) || is_named_like_a_password(name)))
      add_once(parts, part);
  }
  return parts;
}

bool has_version_form(std::string_view value) {
  static const Pattern version(R"(v?\d{1,4}(\.\d+){0,3}([-+.]?(a|b|rc|alpha|beta|dev|post)?\.?\d{0,4})?)");
  return version.matches(value);
}

std::string without_macro_value(const std::string& flag) {
  if (!flag.starts_with("-D") && !flag.starts_with("/D")) return flag;
  const auto [name, value] = cut(flag, '=');
  // The C and C++ libraries read these.
  static const Pattern level_of_a_library(
      R"(.D ?_(FORTIFY_SOURCE|FILE_OFFSET_BITS|TIME_BITS|GLIBCXX_\w+|\w+_SOURCE)=\d+L?)");
  const bool is_kept = value.empty() || is_switch_value(value) || level_of_a_library.matches(flag);
  return is_kept ? flag : say("{}={}", name, masked_secret);
}

std::string shown_program(const std::string& word) {
  const bool is_a_file = word.find_first_of("/\\.") != std::string::npos;
  return !is_a_file && looks_made_up(word) ? std::string(masked_secret) : word;
}

Words with_values_masked(Words arguments) {
  static const Pattern option(R"(--[a-z][\w-]*|-\w|-version)");
  for (auto& word : arguments) {
    const std::string name = cut(word, '=').first;
    if (option.matches(word)) continue;
    word = option.matches(name) ? say("{}={}", name, masked_secret) : std::string(masked_secret);
  }
  return arguments;
}

std::string without_assigned_values(const std::string& text) {
  const auto is_a_variable = [](const std::string& name, bool is_assigned) {
    return is_assigned && is_variable_name(name);
  };
  return with_named_values_replaced(text, is_a_variable, [](const NamedValue& named) {
    static const Pattern path(R"(\w*(PATH|DIR|ROOT|HOME|PREFIX|_HERE_)=(/|[A-Za-z]:[/\\]).*)");
    const bool is_a_comparison = named.value.starts_with('=') && has_version_form(named.value.substr(1));
    const bool is_kept = is_a_comparison || is_switch_value(named.value) ||
                         path.matches(say("{}={}", named.name, named.value));
    return is_kept ? named.value : std::string(masked_secret);
  });
}

std::string without_secrets_by_form(const std::string& output) {
  return without_unknown_words_after_secrets(without_credentials(without_assigned_values(output)));
}

}  // namespace buildcheck
