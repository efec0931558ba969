#pragma once

#include <optional>

#include "buildcheck/value/path.hpp"

namespace buildcheck {

/// Who supplied a value. What the checkout supplies is not trusted.
enum class Supplier { builtin, user, checkout };

enum class OriginKind {
  /// A table, a default or a tool's answer.
  other,
  /// The build command, as the user, a config file or a fix gave it.
  command,
  /// The command that stands in where none is given.
  documented_command,
  /// A script's own text. With a `variable`, what the script took from that.
  script,
  file,
};

struct Origin {
  Supplier supplier = Supplier::builtin;
  /// For people: ".bazelrc:12", "the environment", "the command". Code goes by the other fields.
  std::string place;
  OriginKind kind = OriginKind::other;
  /// The variable that carried the value, if one did.
  std::string variable;
  /// Set for OriginKind::file.
  std::optional<Path> file;
  int line = 0;

  static Origin in_command(Supplier supplier) {
    return {supplier, supplier == Supplier::checkout ? "the config file's command" : "the command",
            OriginKind::command};
  }
  /// For a value that was taken from a variable with this origin: "CC in .bazelrc:12".
  Origin through(const std::string& name) const {
    return {.supplier = supplier, .place = say("{} in {}", name, place), .variable = name};
  }
  bool is_scripts_own_text() const { return kind == OriginKind::script && variable.empty(); }
  bool operator==(const Origin&) const = default;
};

/// A value, and where it came from.
struct Setting {
  std::string value;
  Origin origin;

  const std::string& text() const { return value; }
};

}  // namespace buildcheck
