#pragma once

#include "buildcheck/value/pattern.hpp"
#include "buildcheck/value/text.hpp"

namespace buildcheck {

enum class Colour { none, red, yellow, green, blue, magenta, dim, bold };

struct PageStyle {
  bool uses_colour = false;
  /// Prose is wrapped only in a terminal.
  std::optional<int> width;
};

/// Matches one of the C0 and C1 controls, or of the marks that reverse the direction of text.
const Pattern& control_characters();

/// With control characters and invalid bytes spelled out, so that text from the host cannot steer a terminal.
std::string printable(const std::string& text);

/// Lays text out for a terminal or a pipe. All text passes through printable().
class Page {
 public:
  explicit Page(PageStyle style) : style_(style) {}

  /// `lead`, then the text wrapped with its later lines indented.
  void paragraph(const std::string& lead, Colour lead_colour, const std::string& text, std::size_t indent);
  /// Never wrapped, so that it can be pasted.
  void command(std::size_t indent, const std::string& text);
  /// Items side by side, each behind a coloured sign, with none broken over two lines.
  void row(const std::string& sign, Colour colour, const Words& items);
  /// At most one in a row, and none at the top.
  void blank_line();

  const std::string& text() const { return text_; }

 private:
  std::string coloured(const std::string& text, Colour colour) const;
  bool overflows(std::size_t columns) const {
    return style_.width && columns > static_cast<std::size_t>(*style_.width);
  }

  PageStyle style_;
  std::string text_;
};

}  // namespace buildcheck
