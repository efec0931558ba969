#include "systems/bazel/launcher.hpp"
#include "systems/bazel/options.hpp"
#include "systems/bazel/rc_syntax.hpp"
#include "systems/bazel/system.hpp"
#include "value/line_filter.hpp"

namespace buildcheck {
namespace {

std::string censored_value(const MaskWords& mask, const Option& option) {
  return cut(mask({say("--{}={}", option.name, option.value)})[0], '=').second;
}

/// An import can lead to any file, so a line that Bazel would not read is dropped.
RcLine censored_line(const MaskWords& mask, RcLine line) {
  const std::string head(without_byte_order_mark(line[0].text));
  if (head == "import" || head == "try-import") return line;
  Words verbs{"common", "always", "startup"};
  append(verbs, bazel_verbs());
  if (!nearest(cut(head, ':').first, verbs, 1) || contains(head, "=")) {
    line.resize(std::min<std::size_t>(line.size(), 2), line[0]);
    for (auto& word : line) word.text = masked_secret;
    return line;
  }
  for (auto word = line.begin() + 1; word != line.end(); ++word) {
    Option option = parse_option(word->text);
    if (takes_next_word(word->text) && word + 1 != line.end()) {
      option.value = (++word)->text;
      word->text = censored_value(mask, option);
    } else if (!word->text.starts_with('-')) {
      if (!word->text.starts_with("//")) word->text = masked_secret;
    } else if (contains(word->text, "=")) {
      word->text = say("{}={}", option.spelled_name(), censored_value(mask, option));
    }
  }
  return line;
}

std::string censored_rc(const MaskWords& mask, const std::string& content) {
  static const Pattern special(R"([\\"'#\s])");
  std::string text;
  int number = 1;
  for (const auto& line : split_rc(content)) {
    for (; number < line[0].line; ++number) text += '\n';
    std::string gap;
    for (const auto& word : censored_line(mask, line)) {
      for (text += gap; number < word.line; ++number) text += "\\\n";
      text += special.replace(word.text, R"(\\$&)");
      gap = " ";
    }
  }
  return text + '\n';
}

}  // namespace

std::optional<std::string> Bazel::censored(const Build& /*build*/, const Path& file,
                                           const std::string& content, const MaskWords& mask) const {
  constexpr std::size_t longest_pin = 200;
  if (file.name() == ".bazelversion") {
    const std::string line = cut(content.substr(0, longest_pin), '\n').first;
    return (could_be_a_pin(line) || has(line, '\0') ? line : std::string(masked_secret)) + '\n';
  }
  if (has(content, '\0')) return std::nullopt;
  if (has(details_.invocation.rc_files, file)) return censored_rc(mask, content);
  if (file.name() == ".bazeliskrc")
    return keep_matches(content, R"(^\s*(USE_BAZEL_\w+|BAZELISK_SKIP_WRAPPER)\s*=)");
  return std::nullopt;
}

}  // namespace buildcheck
