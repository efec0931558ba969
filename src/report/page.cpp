#include "report/page.hpp"

#include "buildcheck/value/pattern.hpp"
#include "report/json.hpp"

namespace buildcheck {
namespace {

std::size_t columns_of(std::string_view text) {
  const auto starts_a_character = [](char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
  };
  return static_cast<std::size_t>(std::ranges::count_if(text, starts_a_character));
}

std::string in_hex(unsigned char byte) {
  constexpr std::string_view digits = "0123456789abcdef";
  return {digits[byte / 16], digits[byte % 16]};
}

}  // namespace

const Pattern& control_characters() {
  static const Pattern control(R"([\x00-\x1F\x7F]|\xC2[\x80-\x9F]|\xE2\x80[\xAA-\xAE]|\xE2\x81[\xA6-\xA9])");
  return control;
}

std::string printable(const std::string& text) {
  // GitHub Actions takes these for commands of its own.
  if (contains(text, "##[")) return printable(replace_all(text, "##[", R"(##\x5b)"));
  if (trim(text).starts_with("::")) return printable(replace_all(text, "::", R"(\x3a:)"));
  if (std::ranges::all_of(text, [](char letter) { return letter >= ' ' && letter <= '~'; })) return text;
  return control_characters().replace_each(valid_utf8(text), [](const std::string& control) {
    std::string spelled;
    for (const unsigned char byte : control) spelled += R"(\x)" + in_hex(byte);
    return spelled;
  });
}

std::string Page::coloured(const std::string& text, Colour colour) const {
  static const Words codes{"", "1;31", "1;33", "32", "36", "1;35", "2", "1"};
  if (!style_.uses_colour || colour == Colour::none || trim(text).empty()) return text;
  return say("\x1b[{}m{}\x1b[0m", codes.at(static_cast<std::size_t>(colour)), text);
}

void Page::paragraph(const std::string& lead, Colour lead_colour, const std::string& text,
                     std::size_t indent) {
  text_ += coloured(printable(lead), lead_colour);
  std::size_t column = columns_of(lead);
  std::string gap;
  for (const auto& word : split(printable(text), " ")) {
    if (column > indent && overflows(column + gap.size() + columns_of(word))) {
      gap = '\n' + std::string(indent, ' ');
      column = indent;
    } else {
      column += gap.size();
    }
    text_ += gap + word;
    column += columns_of(word);
    gap = " ";
  }
  text_ += '\n';
}

void Page::command(std::size_t indent, const std::string& text) {
  text_ += std::string(indent, ' ') + coloured(printable(text), Colour::bold) + '\n';
}

void Page::row(const std::string& sign, Colour colour, const Words& items) {
  constexpr std::string_view gap = "   ";
  std::size_t column = 0;
  for (const auto& item : items) {
    const std::size_t columns = columns_of(sign) + 1 + columns_of(printable(item));
    const bool breaks = overflows(column + gap.size() + columns);
    if (column > 0) text_ += breaks ? "\n" : gap;
    column = (column > 0 && !breaks ? column + gap.size() : 0) + columns;
    text_ += coloured(sign, colour) + ' ' + printable(item);
  }
  if (!items.empty()) text_ += '\n';
}

void Page::blank_line() {
  if (!text_.empty() && !text_.ends_with("\n\n")) text_ += '\n';
}

}  // namespace buildcheck
