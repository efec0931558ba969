#include "engine/log_syntax.hpp"

#include <array>

#include "buildcheck/value/pattern.hpp"
#include "buildcheck/value/signature.hpp"

namespace buildcheck {
namespace {

/// Less quotes, and less all that is not ASCII, which is what curly quotes are in any encoding.
std::string comparable(std::string_view text) {
  std::string kept(text);
  std::erase_if(kept,
                [](unsigned char byte) { return byte == '\'' || byte == '"' || byte == '`' || byte > '~'; });
  return kept;
}

/// Less what a CI system, Docker or MSBuild puts before each line.
std::string_view without_timestamp(std::string_view line) {
  static const Pattern timestamp(
      R"(\A(?:[^\t]*\t[^\t]*\t(?=\d{4}-))?(?:\[?(?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d[\d.,Z+:-]*\]? (?:\d\d[OE][ +])?|#\d+ \d+\.\d+ |\d+>)+)");
  constexpr std::size_t longest = 160;
  const auto found = timestamp.find(line.substr(0, longest));
  return line.substr(found ? found->groups[0].size() : 0);
}

/// CMake indents a message under a line that says what kind it is.
bool is_under_a_cmake_warning(std::string_view before) {
  if (!contains(before, "Warning")) return false;
  const Words earlier = lines(before);
  const auto heading = std::find_if(earlier.rbegin(), earlier.rend(), [](const std::string& line) {
    const std::string_view text = without_timestamp(line);
    return !text.empty() && text[0] != ' ';
  });
  return heading != earlier.rend() && contains(*heading, "CMake") && contains(*heading, "Warning");
}

template <std::size_t Count>
bool holds_any(std::string_view text, const std::array<std::string_view, Count>& parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return contains(text, part); });
}

}  // namespace

Fragment::Fragment(const std::string& text) {
  const std::string separated = replace_all(text, any_text, "\n");
  for (const auto& part : lines(separated)) parts_.push_back(comparable(trim(part)));
  for (const auto& piece : split(separated, "\n'\"`")) {
    if (piece.size() > anchor_.size()) anchor_ = piece;
  }
}

bool Fragment::is_in(std::string_view line) const {
  const std::string text = comparable(line);
  std::size_t place = 0;
  for (const auto& part : parts_) {
    place = text.find(part, place);
    if (place == std::string::npos) return false;
    place += part.size();
  }
  return true;
}

bool is_harmless(const LineFinder::Hit& hit) {
  static constexpr std::array<std::string_view, 9> warnings{
      "arning:",    "arning :",  "WARNING:", "warning C", "warning LNK",
      "warning D9", "warning #", "note: ",   "DEBUG: "};
  // A warning says so near the start of its line, and a log with no line ends holds both kinds.
  constexpr std::size_t farthest = 1000;
  std::string_view lead = hit.line.substr(0, hit.column + 2 * LineFinder::shortest_word);
  lead.remove_prefix(lead.size() - std::min(lead.size(), farthest));
  const auto error = lead.rfind(" error: ");
  const bool is_bazels = contains(lead.substr(0, farthest / 10), "WARNING: ");
  if (is_bazels || holds_any(lead.substr(error == std::string_view::npos ? 0 : error), warnings)) return true;

  static const Pattern quoted_source(R"( *\d+ \| .*)");
  const std::string_view line = without_timestamp(hit.line);
  // GCC names a -Wno- flag that it does not know only after another message.
  const bool is_an_afterword =
      line.starts_with("cc1") && contains(line, "unrecognized") && contains(line, "-Wno-");
  if (is_an_afterword || trim(line).starts_with("-- ") || quoted_source.matches(line)) return true;
  return line.starts_with("  ") && is_under_a_cmake_warning(hit.before);
}

const Words& success_words() {
  static const Words words{"Build files have been written to", "Build completed successfully"};
  return words;
}

const Words& error_words() {
  static const Words words{"error: ",
                           "Error: ",
                           "ERROR: ",
                           "error : ",
                           "Error in ",
                           " error C",
                           " error LNK",
                           " error D8",
                           "CMake Error",
                           "nvcc fatal",
                           "undefined reference to",
                           "multiple definition of",
                           "ld: cannot ",
                           "FAILED: ",
                           "]: *** ",
                           "make: *** "};
  return words;
}

ErrorKind kind_of_error(const LineFinder::Hit& hit) {
  static constexpr std::array<std::string_view, 9> summaries{"FAILED: ",
                                                             ": *** ",
                                                             "ld returned",
                                                             "linker command failed",
                                                             " failed: (",
                                                             " failed (",
                                                             "error executing",
                                                             "Build did NOT complete",
                                                             "An error occurred during the fetch"};
  const bool is_in_a_name = hit.column > 0 && hit.line[hit.column] == 'e' && hit.line[hit.column - 1] != ' ';
  if (is_in_a_name || is_harmless(hit)) return ErrorKind::none;
  return holds_any(hit.line, summaries) ? ErrorKind::follow_on : ErrorKind::original;
}

std::string shown_line(const LineFinder::Hit& hit) {
  constexpr std::size_t most_before = 300;
  constexpr std::size_t longest = 600;
  // It is cut only at spaces, so that no credential loses the start by which it is known.
  std::string_view line = hit.line;
  const auto start = hit.column > most_before ? line.find(' ', hit.column - most_before) : 0;
  line.remove_prefix(std::min(start, hit.column));
  if (line.size() > longest) line = line.substr(0, std::min(line.rfind(' ', longest), longest));

  std::string text(trim(without_timestamp(line)));
  for (const auto& next : text.ends_with(':') ? lines(hit.after) : Words{}) {
    const std::string_view message = trim(without_timestamp(next));
    if (!message.empty()) return say("{} {}", text, message.substr(0, longest));
  }
  return text;
}

}  // namespace buildcheck
