#include "systems/bazel/rc_syntax.hpp"

namespace buildcheck {
namespace {

/// A line with its continuations joined on.
struct JoinedLine {
  std::string text;
  int first_line;
  /// Where in the text each continuation begins.
  std::vector<std::size_t> breaks;

  int line_at(std::size_t offset) const {
    return first_line + static_cast<int>(std::ranges::upper_bound(breaks, offset) - breaks.begin());
  }
};

/// A backslash before a line's end joins the lines wherever it stands, even in a comment.
JoinedLine take_line(std::string_view& text, int& line_number) {
  JoinedLine line{.first_line = line_number};
  while (!text.empty()) {
    const std::size_t end = text.find('\n');
    const std::string_view piece = text.substr(0, end);
    text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
    ++line_number;
    line.text += piece;
    if (end == std::string_view::npos || !(piece.ends_with('\\') || piece.ends_with("\\\r"))) break;
    line.text.resize(line.text.rfind('\\'));
    line.breaks.push_back(line.text.size());
  }
  return line;
}

RcLine split_words(const JoinedLine& line) {
  const std::string_view text =
      std::string_view(line.text).substr(0, line.text.find_last_not_of(" \t\r\v\f") + 1);
  RcLine words;
  std::string word;
  std::size_t start = 0;
  const auto end_word = [&](std::size_t next) {
    if (!word.empty()) words.push_back({std::move(word), line.line_at(start)});
    word.clear();
    start = next;
  };
  char quote = '\0';
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '\\') {  // also inside single quotes
      if (++at < text.size()) word += text[at];
    } else if (quote != '\0') {
      if (letter == quote) quote = '\0';
      if (quote != '\0') word += letter;
    } else if (letter == '#') {
      break;
    } else if (letter == '"' || letter == '\'') {
      quote = letter;
    } else if (letter == ' ' || letter == '\t' || letter == '\r') {
      end_word(at + 1);
    } else {
      word += letter;
    }
  }
  end_word(0);
  return words;
}

}  // namespace

std::vector<RcLine> split_rc(std::string_view text) {
  std::vector<RcLine> rc;
  for (int line_number = 1; !text.empty();) {
    if (RcLine words = split_words(take_line(text, line_number)); !words.empty())
      rc.push_back(std::move(words));
  }
  return rc;
}

}  // namespace buildcheck
