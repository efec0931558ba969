#include "buildcheck/value/pattern.hpp"
#include "buildcheck/value/secret.hpp"

namespace buildcheck {
namespace {

std::string without_texts(const std::string& line) {
  // There the text is what the error is about.
  static const Pattern names_its_fault(
      R"(#\s*(include|error|warning|pragma)\b|\bextern "C|static_assert|\bload\()");
  if (names_its_fault.find(line)) return line;
  // The last one may go on in the next line.
  static const Pattern text(R"("(?:\\.|[^"\\])*+(?:"|\\?\z)|(?:(?<!\w)|(?<=\b[bfru]))'(?:\\.|[^'\\])*+')");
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
  return contains(output, "\n") ? source_line.replace_each(output, without_texts) : output;
}

}  // namespace buildcheck
