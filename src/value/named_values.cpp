#include "value/named_values.hpp"

#include "buildcheck/value/pattern.hpp"

namespace buildcheck {
namespace {

/// The ways of Joint::syntax.
std::string joint_in_syntax() {
  const std::string closing = R"((?:\\*["'`\]})])*+)";
  const std::string type = R"((?:: ?[\w&*:<>\[\]' |.]{1,40}(?= =))?)";
  const Words ways{
      // name = value, env["name"] => value, name: str = value
      closing + type + R"([ \t]*(?:\n +)?(?:=> ?|[:?+=!]?=(?=\s)|=(?![=\s]))[ \t]*(?:\n *)?)",
      // name("text"), '--name', 'text': only punctuation stands between them. A bare blank is a sentence's.
      closing + R"((?!(?<=\w):?\\* +\\*["'])(?:[^\w"'\\\n]|\\+[ \t]|\n  ){1,12}?(?:[bfru]|u8|L)?(?=\\*["']))",
      // "name": value
      R"((?:\\*["'])+ *: *)",
      // A list of CMake's.
      R"(;(?=\w))",
      // <name>value</name>
      R"(>\s*(?:<!\[CDATA\[|(?=[^<]+</)))"};
  return join(ways, "|");
}

/// A name, and a group for each kind of Joint. The joint is only looked at, since it may hold the next name.
const Pattern& name_and_joint() {
  // It may be MSVC's or a label of Bazel's, and have a type, an index or parameters.
  constexpr std::string_view name =
      R"((?:/D|/p:|/property:)?(?:--?(?://|@)[\w@/:.-]++|[\w\x80-\xFF-][\w\x80-\xFF.-]*+)(?:::?\w++|\[\w*\]|\([\w, ]*\)){0,3}+)";
  constexpr std::string_view assignment = R"([+?:]?=(?!>|=+\s))";
  // CMake indents the rest of a long message, and a shell goes on after a backslash.
  constexpr std::string_view colon = R"(:\\* +|: *\n +)";
  constexpr std::string_view blank = R"(\}?(?:[ \t]*\\\r?\n[ \t]*|,?\\*[ \t]+|\n  ))";
  static const Pattern pattern(say(R"((?<![\w\x80-\xFF./-])({})(?=(?:({})|({})|({})|({}))\S))", name,
                                   assignment, joint_in_syntax(), colon, blank));
  return pattern;
}

/// A quote as a compiler, XML or an address spells it.
constexpr std::string_view spelled_quote = "\xE2\x80[\x98\x99\x9C\x9D]|&quot;|&apos;|&#3[49];|%2[27]";

/// The text with plain quotes for all others. Backslashes before each keep the length.
std::string with_plain_quotes(const std::string& text) {
  static const Pattern spelled(spelled_quote);

  return spelled.replace_each(replace_all(text, "`", "'"), [](const std::string& quote) {
    const bool is_single = has(Words{"‘", "’", "&apos;", "&#39;", "%27"}, quote);
    return std::string(quote.size() - 1, '\\') + (is_single ? '\'' : '"');
  });
}

bool is_word_letter(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0; }

/// Finds where a value ends. Each time that a command is quoted again, its quotes gain backslashes. So a
/// quote is closed by the next one that has as many.
class ValueReader {
 public:
  /// Both places are in `line`.
  ValueReader(std::string_view line, std::size_t name, std::size_t value)
      : line_(line), name_(name), start_(value) {}

  Joint joint(const Span& span) const {
    const auto is_set = [](const std::string& group) { return !group.empty(); };
    const auto group = std::find_if(span.groups.begin() + 1, span.groups.end(), is_set);
    const auto written = static_cast<Joint>(group - span.groups.begin() - 1);
    static const Pattern defines(R"((?i)(#\s*define|\bset ?\((?:ENV\{)?|\b(?:set)?env|\bsetx) *\z)");
    const std::size_t looked_back = std::min<std::size_t>(name_, 20);
    const bool is_no_sentence =
        (written == Joint::colon && closing_of_word()) ||
        (written == Joint::blank && defines.find(line_.substr(name_ - looked_back, looked_back)));
    return is_no_sentence ? Joint::syntax : written;
  }

  std::size_t end(Joint joint) const {
    // In code and JSON, a text ends with its quote.
    if (const auto quote = quote_at(start_); joint == Joint::syntax && !quote.empty()) {
      const std::size_t closing = next(quote, start_ + quote.size());
      if (closing < line_.size() && closing > start_ + quote.size() && ends_word(closing + quote.size()) &&
          !has(std::string_view("\"'"), line_[closing - 1]))
        return closing + quote.size();
    }
    std::size_t at = closing_of_word().value_or(start_);
    while (at < line_.size() && !has(std::string_view(" \t\n"), line_[at])) {
      const std::size_t after = end_of_part(at);
      if (after == at) break;
      at = after;
    }
    static const Pattern nested_quote(R"('\\+''|'\\*"'\\*"')");
    if (nested_quote.find(line_.substr(start_, at - start_))) at = std::max(at, line_.rfind('\''));
    return without_punctuation(at);
  }

 private:
  /// Where the quote ends that a word such as 'NAME=a b' or '--define=NAME=a b' stands in.
  std::optional<std::size_t> closing_of_word() const {
    const std::size_t mark = line_.find_last_of(" \t\"'", name_);
    if (mark == std::string_view::npos || quote_at(mark).empty()) return std::nullopt;
    std::size_t start = mark;
    while (start > 0 && line_[start - 1] == '\\') --start;
    const std::size_t closing = next(quote_at(start), name_);
    if (closing < start_ || (start > 0 && is_word_letter(line_[start - 1]))) return std::nullopt;
    return std::min(closing, line_.size());
  }

  bool ends_word(std::size_t at) const {
    return at == line_.size() || has(std::string_view(" \t,:;.)]}"), line_[at]);
  }

  bool is_open_at(std::string_view quote, std::size_t at) const {
    return at == closing_of_word() || is_open(quote, at);
  }

  /// With its backslashes. Empty if no quote starts here.
  std::string_view quote_at(std::size_t at) const {
    const std::size_t mark = line_.find_first_not_of('\\', at);
    const bool is_a_quote = mark != std::string_view::npos && (line_[mark] == '"' || line_[mark] == '\'');
    return is_a_quote ? line_.substr(at, mark + 1 - at) : "";
  }

  std::size_t next(std::string_view quote, std::size_t from) const {
    for (std::size_t at = line_.find(quote, from); at != std::string_view::npos;
         at = line_.find(quote, at + 1)) {
      if (at == from || line_[at - 1] != '\\') return at;
    }
    return std::string_view::npos;
  }

  bool is_open(std::string_view quote, std::size_t place) const {
    bool is_open = false;
    for (std::size_t at = next(quote, 0); at < place; at = next(quote, at + quote.size())) {
      const bool is_apostrophe = quote == "'" && at > 0 && at + 1 < line_.size() &&
                                 is_word_letter(line_[at - 1]) && is_word_letter(line_[at + 1]);
      is_open = is_open == is_apostrophe;
    }
    return is_open;
  }

  /// `at` itself if a quote there closes what the value stands in.
  std::size_t end_of_part(std::size_t at) const {
    const std::string_view quote = quote_at(at);
    if (quote.empty()) {
      if (line_.substr(at).starts_with("</") || line_.substr(at).starts_with("]]>")) return at;
      if (line_[at] == '\\') return std::min(line_.find_first_not_of('\\', at), line_.size() - 1) + 1;
      const std::size_t bracket = line_[at] == '(' ? line_.find(')', at) : std::string_view::npos;
      return (bracket == std::string_view::npos ? at : bracket) + 1;
    }
    const std::size_t after = at + quote.size();
    if (is_open_at(quote, at)) return ends_word(after) ? at : reopened(quote, after);
    const std::size_t closing = next(quote, after);
    if (closing != std::string_view::npos) return closing + quote.size();
    return at == start_ ? line_.size() : after;
  }

  /// A shell puts a quote inside of quotes by closing them and opening them again, as in 'a'\''b c'.
  std::size_t reopened(std::string_view quote, std::size_t after) const {
    const std::size_t last = line_.rfind(quote);
    return last < after ? after : last;
  }

  /// The sentence or the list goes on.
  std::size_t without_punctuation(std::size_t end) const {
    const std::string_view value = line_.substr(start_, end - start_);
    const std::size_t last =
        value.find_last_not_of(value.find_first_of("([{") == std::string_view::npos ? ".,;:?`)]}" : ".,;:?`");
    return last == std::string_view::npos ? end : start_ + last + 1;
  }

  std::string_view line_;
  std::size_t name_;
  std::size_t start_;
};

/// The line of a name, with the next ones if a quote goes on there, as when CMake breaks a long message.
std::string_view lines_around(std::string_view text, const Span& span) {
  constexpr std::size_t furthest = 8000;
  const std::size_t earliest = span.begin - std::min(span.begin, furthest);
  const std::size_t start = earliest + text.substr(earliest, span.begin - earliest).rfind('\n') + 1;
  text = text.substr(0, span.end + furthest);
  const auto line_end = [&](std::size_t from) { return std::min(text.find('\n', from), text.size()); };
  const std::size_t end = line_end(span.end);
  const char quote = text[span.end] == '\'' ? '\'' : '"';
  const std::size_t from = text[span.end] == quote ? span.end : start;
  const bool is_open = std::ranges::count(text.substr(from, end - from), quote) % 2 == 1;
  const std::size_t closing = is_open ? text.find(quote, end) : std::string_view::npos;
  return text.substr(start, (closing == std::string_view::npos ? end : line_end(closing)) - start);
}

}  // namespace

std::string NamedValue::plain_value() const {
  static const Pattern quoting(say(R"(\A\$(?=')|\\*["']|\\+(?= )|{})", spelled_quote));
  return quoting.replace(value, "");
}

bool only_assignments(const std::string& /*name*/, bool is_assigned) { return is_assigned; }

std::string with_named_values_replaced(const std::string& text, const NameFilter& is_wanted,
                                       const std::function<std::string(const NamedValue&)>& shown) {
  const std::string plain =
      text.find_first_of("`&%\xE2") == std::string::npos ? text : with_plain_quotes(text);
  std::string replaced;
  std::size_t done = 0;
  for (Span& span : name_and_joint().spans_in(plain)) {
    span.end += join({span.groups.begin() + 1, span.groups.end()}, "").size();
    const bool is_assigned = !span.groups[1].empty();
    if (span.begin < done || !is_wanted(span.groups[0], is_assigned)) continue;
    const std::string_view line = lines_around(plain, span);
    const auto offset = static_cast<std::size_t>(line.data() - plain.data());
    const ValueReader reader(line, span.begin - offset, span.end - offset);
    NamedValue named{span.groups[0], reader.joint(span)};
    const std::size_t end = offset + reader.end(named.joint);
    named.value = text.substr(span.end, end - span.end);
    const std::string value = named.value.empty() ? "" : shown(named);
    if (value == named.value) continue;
    replaced.append(text, done, span.end - done).append(value);
    done = end;
  }
  return replaced.append(text, done);
}

}  // namespace buildcheck
