#pragma once

#include "buildcheck/resolve/build.hpp"
#include "value/line_filter.hpp"

namespace buildcheck {

inline constexpr std::string_view masked_host = "<host>";

/// Masks passwords and tokens in URLs, headers and assignments.
std::string without_credentials(const std::string& text);

/// Removes from a report what must not leave the host.
class Mask {
 public:
  Mask(const Build& build, bool redact);
  /// For where there is no build.
  Mask(Host& host, bool redact);

  std::string text(const std::string& text) const;
  bool hides_home() const { return !homes_.empty(); }
  /// With only the user's and the host's names masked, so that paths keep their shape.
  std::string without_names(const std::string& text) const;
  /// For a command, where a secret may be a word of its own, and variables are given values.
  Words words(const Words& command) const;
  std::string value_of(const std::string& variable, const std::string& value) const {
    return cut(words({variable + '=' + value})[0], '=').second;
  }

 private:
  void hide_names(const Probes& probes, const Variables& shell);
  std::string assignment(const std::string& word) const;

  const Project* project_ = nullptr;
  std::vector<Pattern> homes_;
  /// Each pattern, and what takes its place.
  std::vector<std::pair<Pattern, std::string>> names_;
};

}  // namespace buildcheck
