#pragma once

#include "report/names.hpp"
#include "report/secrets.hpp"
#include "value/line_filter.hpp"

namespace buildcheck {

/// Removes from a report what must not leave the host: its secrets, and with --redact its names.
class Mask {
 public:
  Mask(const Build& build, bool redact);
  /// For where there is no build.
  Mask(Host& host, bool redact, const Words& command = {});

  const Secrets& secrets() const { return secrets_; }
  void hide_values_in(const SettingsFiles& files) { secrets_.hide_values_in(files); }
  const Names& names() const { return names_; }

  std::string text(const std::string& text) const { return names_.in_text(secrets_.text(text)); }
  std::string foreign_text(const std::string& text) const {
    return names_.in_text(secrets_.foreign_text(text));
  }
  Words words(const Words& command) const;
  std::string value_of(const std::string& variable, const std::string& value) const {
    return names_.in_text(secrets_.value_of(variable, value));
  }

 private:
  Secrets secrets_;
  Names names_;
};

}  // namespace buildcheck
