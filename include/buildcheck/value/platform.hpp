#pragma once

#include <string>

namespace buildcheck {

/// Whose rules hold for roots, separators and letter case.
enum class Dialect { posix, windows };

/// The judged host, which need not be the one that buildcheck runs on.
struct Platform {
  std::string os = "linux";
  std::string arch = "x86_64";

  bool is_windows() const { return os == "windows"; }
  Dialect dialect() const { return is_windows() ? Dialect::windows : Dialect::posix; }
  char list_separator() const { return dialect() == Dialect::windows ? ';' : ':'; }
};

}  // namespace buildcheck
