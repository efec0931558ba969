#pragma once

#include "engine/line_finder.hpp"

namespace buildcheck {

// How compilers and build tools write their messages.

/// A signature's text, made ready to be found in lines.
class Fragment {
 public:
  explicit Fragment(const std::string& text);

  /// Its longest part that is spelled the same in every locale.
  const std::string& anchor() const { return anchor_; }
  /// How much of it is literal text. Of two that match one line, the longer says more.
  std::size_t length() const { return join(parts_).size(); }
  bool is_in(std::string_view line) const;

 private:
  Words parts_;
  std::string anchor_;
};

/// Is the hit in a warning, a note, a line of source that a compiler quotes, or a status line of CMake's?
bool is_harmless(const LineFinder::Hit& hit);

/// An error is `original`, or only reports that a step failed after one.
enum class ErrorKind { none, original, follow_on };

/// The words by which a stage of the build says that it succeeded.
const Words& success_words();
/// The words by which errors are found.
const Words& error_words();
ErrorKind kind_of_error(const LineFinder::Hit& hit);

/// The line as people are shown it: of bounded length, and with the next one if it only introduces that.
std::string shown_line(const LineFinder::Hit& hit);

}  // namespace buildcheck
