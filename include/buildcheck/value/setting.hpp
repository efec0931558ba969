#pragma once

#include <optional>

#include "buildcheck/value/path.hpp"

namespace buildcheck {

/// Who supplied a value. What the checkout supplies is not trusted.
enum class Supplier { builtin, user, checkout };

struct Origin {
  Supplier supplier = Supplier::builtin;
  /// For people: ".bazelrc:12", "the environment", "the command".
  std::string place;
  /// Set where a file on the host holds the value.
  std::optional<Path> file;
  int line = 0;
};

/// A value, and where it came from.
struct Setting {
  std::string value;
  Origin origin;

  const std::string& text() const { return value; }
};

}  // namespace buildcheck
