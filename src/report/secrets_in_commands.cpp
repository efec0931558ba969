// Secrets in a command, where a value may be a word of its own. secrets.cpp says which values those are.
#include "buildcheck/resolve/build_tool.hpp"
#include "report/secrets.hpp"

namespace buildcheck {

bool Secrets::is_a_typo_of(const std::string& option, const Words& names) {
  constexpr std::size_t long_name = 10;
  return nearest(option, names, option.size() < long_name ? 1 : 2).has_value();
}

/// Is it the value of `name`, or its rest, that a stray blank or a missing quote has made a word of its own?
bool Secrets::is_cut_off(const std::string& name, const std::string& word) const {
  return !word.starts_with('-') && !word.starts_with('.') &&
         word.find_first_of("=/\\:") == std::string::npos && HiddenValues::is_worth_hiding(name, word) &&
         (name.starts_with("-D") || HiddenValues::is_worth_hiding("", word)) &&
         !(probes_ && probes_->exists(probes_->path(word)));
}

/// The shell may have put a variable's value there.
std::string Secrets::operand(const std::string& given) const {
  std::string shown = word(given);
  if (shown != given || given.starts_with('-') || contains(given, "=")) return shown;
  const std::string masked = hidden_.masked_in_sentence(given);
  return masked == given || (probes_ && probes_->exists(probes_->path(given))) ? given : masked;
}

/// `is_for_another_program` is set after "--", where no option is known.
std::string Secrets::word_after(const std::string& before, const std::string& given,
                                bool is_for_another_program) const {
  if (before == "-D") return word("-D" + given).substr(2);
  // As in --copt=--password --copt=value, where each word of another program's has an option of its own.
  const auto [carrier, carried] = cut(before, '=');
  if (is_a_telling_option(carried) && given.starts_with(carrier + '=') && !given.starts_with(carrier + "=-"))
    return say("{}={}", carrier, masked_secret);
  static const Pattern letter_with_value("-[A-Za-z][^=]{2,}");
  if (is_for_another_program && letter_with_value.matches(given) && !is_read(given) &&
      !given.starts_with("-D"))
    return given.substr(0, 2) + std::string(masked_secret);
  if (before == "--" || !before.starts_with('-') || contains(before, "=")) return operand(given);

  // Bazel's labels are shown wherever they stand.
  static const Pattern option_or_label(R"(-.*|(@[\w.~+-]*)?//.*|(.*/)?\.\.\.)");
  const bool is_telling = before.starts_with("--") &&
                          (contains(before, "header") || is_named_like_a_secret(before)) &&
                          (given.starts_with('-') || !option_or_label.matches(given));
  const bool is_known = !is_for_another_program && (tool_ == nullptr || tool_->knows_option(before));
  const bool is_a_value =
      is_telling || (is_known && tool_ != nullptr && tool_->has_value_in_next_word(before));
  if (is_a_value && before.starts_with("--") && !given.starts_with("--")) return value_of(before, given);
  // pip installs from the address after -e. Any other short option only says where to look.
  if (is_a_value && before != "-e" && contains(given, "://")) return std::string(masked_secret);
  const bool is_build_setting = contains(before, "//");
  const bool may_be_a_value =
      (is_build_setting ? given.find_first_of(":/") == std::string::npos && given != "all" : !is_known) &&
      !option_or_label.matches(given);
  return may_be_a_value ? std::string(masked_secret) : is_a_value ? word(given) : operand(given);
}

/// A fix may rename the option that a hidden value belongs to, or remove it and leave the value behind.
std::string Secrets::still_hidden(const std::string& word) const {
  if (has(masked_whole_, word)) return std::string(masked_secret);
  const auto [name, value] = cut(word, '=');
  // An option that was only misspelled was meant to be read.
  const auto is_misspelled = [&, &name = name, &value = value](const std::string& typed) {
    return cut(typed, '=').second == value && is_a_typo_of(cut(typed, '=').first, {name});
  };
  const bool is_renamed =
      name.starts_with("--") && has(masked_whole_, value) && std::ranges::none_of(typed_, is_misspelled);
  return is_renamed ? say("{}={}", name, masked_secret) : word;
}

Words Secrets::words(const Words& command) const {
  Words masked;
  std::string before;
  // A -DNAME whose value may follow a stray space.
  std::string definition;
  // The name whose value is masked or missing, and so may go on in the next word.
  std::string open_name;
  bool is_for_another_program = false;
  for (const auto& given : command) {
    const bool is_split_off = !definition.empty() && (given.starts_with('=') || before == "=");
    const std::size_t sign = given.starts_with('=') ? 1 : 0;
    std::string shown = is_split_off ? given.substr(0, sign) + value_of(definition, given.substr(sign))
                                     : word_after(before, given, is_for_another_program);
    if (!open_name.empty() && is_cut_off(open_name, given)) {
      shown = masked_secret;
    } else {
      const std::string whole = before == "-D" ? before + shown : shown;
      const bool is_open = whole.ends_with(masked_secret) || whole.ends_with('=') ||
                           (whole.starts_with("-D") && whole != "-D" && !contains(whole, "="));
      open_name = is_open ? whole.substr(0, whole.find_first_of(":=")) : "";
    }
    if (given != "=") definition = given.starts_with("-D") && !contains(given, "=") ? given : "";
    masked.push_back(shown == given && command != typed_ ? still_hidden(given) : shown);
    is_for_another_program =
        is_for_another_program || (tool_ == nullptr ? given == "--" : tool_->hands_over_at(given));
    const bool is_a_value = tool_ != nullptr && !is_for_another_program && before.starts_with('-') &&
                            tool_->has_value_in_next_word(before) && !given.starts_with("--");
    before = is_a_value ? "" : given;
  }
  return masked;
}

}  // namespace buildcheck
