#include "buildcheck/value/pattern.hpp"
#include "buildcheck/value/secret.hpp"

namespace buildcheck {
namespace {

std::string without_texts(const std::string& line) {
  // There the text is what the error is about.
  static const Pattern names_its_fault(
      R"(#\s*(include|error|warning|pragma)\b|\bextern "C|static_assert|\bload\()");
  if (names_its_fault.find(line)) return line;
  // Where a text goes on from or into another line, or is raw, its bounds cannot be told.
  static const Pattern escape_or_letter(R"(\\.|'"')");
  static const Pattern raw_text(R"(\b(u8|[uUL])?R"\w*\()");
  static const Pattern all_of_it(R"(\A[ \t]*(?:\d+ \| )?\K.+)");
  if (std::ranges::count(escape_or_letter.replace(line, ""), '"') % 2 == 1 || raw_text.find(line))
    return all_of_it.replace(line, std::string(masked_secret));
  static const Pattern text(R"("(?:\\.|[^"\\])*+"|(?:(?<!\w)|(?<=\b[bfru]))'(?:\\.|[^'\\])*+')");
  return text.replace_each(line, [](const std::string& found) {
    constexpr std::size_t longest_kept = 4;
    return found.size() <= longest_kept
               ? found
               : say("{}{}{}", found.substr(0, 1), masked_secret, found.substr(0, 1));
  });
}

}  // namespace

std::string without_texts_in_source_lines(const std::string& output) {
  // After its number, above a caret, or below its place in a traceback.
  static const Pattern source_line(
      R"(^[ \t]*\d+ \| .*|^.*(?=\n[ \t]*[~ ]*\^[~^ ]*$)|^[ \t]*File "[^"\n]*", line \d+.*\n\K[ \t]+(?![ \t]|File ").*)");
  // CMake quotes from where its parser stopped.
  static const Pattern unparsed(R"(Instead\s+found\s[a-z\s]+with\s+text\s+"\K(?!.?".)[\s\S]+?(?="\.$|\z))");
  const std::string text = unparsed.replace(output, std::string(masked_secret));
  return contains(text, "\n") ? source_line.replace_each(text, without_texts) : text;
}

}  // namespace buildcheck
