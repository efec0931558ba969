#include "value/line_filter.hpp"

#include "buildcheck/value/pattern.hpp"

namespace buildcheck {

std::string keep_lines(const std::string& content, const std::function<bool(const std::string&)>& is_kept) {
  std::string text;
  for (std::size_t start = 0; start < content.size();) {
    const std::size_t end = std::min(content.find('\n', start), content.size());
    const std::string line = content.substr(start, end - start);
    text += (is_kept(line) ? line : "") + '\n';
    start = end + 1;
  }
  return text;
}

std::string keep_matches(const std::string& content, std::string_view expression) {
  const Pattern pattern(expression);
  return keep_lines(content, [&](const std::string& line) { return pattern.find(line).has_value(); });
}

}  // namespace buildcheck
