#pragma once

#include <map>

#include "buildcheck/value/setting.hpp"

namespace buildcheck {

/// Variables by name, which on Windows may be written in any case.
class Environment {
 public:
  explicit Environment(Dialect dialect) : dialect_(dialect) {}

  void set(std::string_view name, Setting setting) {
    settings_.insert_or_assign(key(name), std::move(setting));
  }
  void erase(std::string_view name) { settings_.erase(key(name)); }

  std::optional<Setting> find(std::string_view name) const {
    const auto found = settings_.find(key(name));
    return found == settings_.end() ? std::nullopt : std::optional(found->second);
  }

  /// Each as NAME=value.
  Words assignments() const {
    Words all;
    for (const auto& [name, setting] : settings_) all.push_back(say("{}={}", name, setting.value));
    return all;
  }

 private:
  std::string key(std::string_view name) const {
    return dialect_ == Dialect::windows ? lowercase(name) : std::string(name);
  }

  Dialect dialect_;
  std::map<std::string, Setting> settings_;
};

}  // namespace buildcheck
