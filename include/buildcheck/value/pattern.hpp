#pragma once

#include <functional>
#include <memory>

#include "buildcheck/value/text.hpp"

namespace buildcheck {

struct Match {
  /// The capture groups, or the whole match if the pattern has none.
  Words groups;
  /// Where the match begins in the text, counted from 1.
  int line;
};

/// A match by its place in the text.
struct Span {
  Words groups;
  std::size_t begin;
  std::size_t end;
};

/// A Perl-style regular expression. `^` and `$` match at each line, and `.` stops at a line's end.
class Pattern {
 public:
  /// Throws std::runtime_error if the expression is not valid.
  explicit Pattern(std::string_view expression);

  bool matches(std::string_view whole_text) const;
  std::optional<Match> find(std::string_view text) const;
  std::vector<Match> find_all(std::string_view text) const;
  std::vector<Span> spans_in(std::string_view text) const;
  /// `$1` in the replacement stands for the first group.
  std::string replace(const std::string& text, const std::string& replacement) const;

  /// Puts in the place of each whole match what `replacement` makes of it.
  std::string replace_each(const std::string& text,
                           const std::function<std::string(const std::string&)>& replacement) const;
  std::string expression() const;

  /// `*` and `?` are the only special characters.
  static Pattern from_glob(std::string_view glob);
  /// An expression that matches exactly `text`, here and in `sed -E`.
  static std::string escape(std::string_view text);

 private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
};

}  // namespace buildcheck
