#pragma once

#include "buildcheck/value/text.hpp"

namespace buildcheck {

/// How a value follows its name.
enum class Joint {
  /// NAME=value.
  assignment,
  /// As in code, JSON or a list: `name = value`, `"name": "value"`, `'--name', 'value'`, `'Name: value'`,
  /// `<name>value`.
  syntax,
  /// `name: value` and `name value`, which may also be two words of a sentence.
  colon,
  blank
};

/// A value after its name, as a shell, a log or a line of code has them.
struct NamedValue {
  /// With the dashes of an option, or the -D of a macro.
  std::string name;
  Joint joint;
  /// As it is written, with its own quotes.
  std::string value;

  /// Less its quotes and the backslashes that escape them, however deeply they are nested.
  std::string plain_value() const;
};

using NameFilter = std::function<bool(const std::string& name, bool is_assigned)>;

bool only_assignments(const std::string& name, bool is_assigned);

/// Puts in the place of each wanted value what `shown` makes of it. A value that stays is searched in turn.
std::string with_named_values_replaced(const std::string& text, const NameFilter& is_wanted,
                                       const std::function<std::string(const NamedValue&)>& shown);

}  // namespace buildcheck
