#pragma once

#include "buildcheck/host/host.hpp"
#include "buildcheck/value/environment.hpp"

namespace buildcheck {

/// The variables that one stage of a build sees. The host is asked only for those that are looked up.
class Variables {
 public:
  static Variables inherited_from(Host& host) { return {host, true}; }
  static Variables none(Host& host) { return {host, false}; }

  /// An empty value counts as unset.
  std::optional<Setting> find(const std::string& name) const;
  std::string text(const std::string& name) const { return find(name).value_or(Setting{}).value; }

  std::optional<Setting> home() const;
  /// The first of the names that is set, with its setting.
  std::optional<std::pair<std::string, Setting>> find_first(const Words& names) const;
  /// The same variables, with those that are inherited asked of another host.
  Variables asked_of(Host& host) const {
    Variables same = *this;
    same.host_ = &host;
    return same;
  }

  /// Those that are not simply inherited, each as NAME=value.
  Words changes() const { return changes_.assignments(); }

  void set(std::string_view name, Setting setting) { changes_.set(name, std::move(setting)); }

 private:
  Variables(Host& host, bool inherits)
      : host_(&host), inherits_(inherits), changes_(host.machine().platform.dialect()) {}

  Host* host_;
  bool inherits_;
  Environment changes_;
};

}  // namespace buildcheck
