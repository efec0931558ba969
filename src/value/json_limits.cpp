#include "value/json_limits.hpp"

namespace buildcheck {

// The parser's own hook for this takes time by the square of a list's length.
std::optional<std::string> excess_in_json(std::string_view text) {
  constexpr int deepest = 64;
  constexpr int most_values = 1'000'000;
  int depth = 0;
  int values = 0;
  bool is_in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '\\') ++at;
    if (letter == '"') is_in_string = !is_in_string;
    if (is_in_string) continue;
    const bool opens = letter == '[' || letter == '{';
    if (opens && ++depth > deepest) return "is nested more than 64 deep";
    if (letter == ']' || letter == '}') --depth;
    if ((opens || letter == ',') && ++values > most_values) return "holds more than 1,000,000 values";
  }
  return std::nullopt;
}

}  // namespace buildcheck
