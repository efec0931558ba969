#pragma once

#include <optional>

#include "buildcheck/value/setting.hpp"

namespace buildcheck {

/// A .ps1 file as the build command. What it runs cannot be known, so the documented command stands in.
struct PowerShellScript {
  /// "powershell" or "pwsh", if the command names one.
  std::string launcher;
  /// From -ExecutionPolicy.
  std::string policy;
  /// The file, then its arguments.
  Words words;
};

/// What was typed. It knows no build tool.
struct Command {
  /// What stands before the program: `env`, its options, and NAME=value.
  Words prefix;
  Supplier prefix_supplier = Supplier::user;
  /// The program and its arguments, then any further steps after "&&".
  std::vector<Setting> words;
  /// If it is set, there are no words.
  std::optional<PowerShellScript> powershell;

  bool empty() const { return words.empty(); }
  const Setting& program() const { return words.at(0); }
  /// The prefix and the words.
  Words typed() const;
  /// The words between each "&&" and the next.
  std::vector<Words> steps() const;
  Words with_program(const std::string& other) const;

  /// Replaces the prefix and the words. A word that was there before keeps its supplier.
  void retype(const Words& typed, Supplier supplier);
  /// Takes out each run of these words.
  void remove(const Words& run);
  /// Puts options last, but before any "--" or further step.
  void add(const Words& options, Supplier supplier);
  /// Changes what the prefix gives a variable. False if it gives that one nothing.
  bool reassign(const std::string& variable, const std::string& value);
};

Command parse_command(const Words& typed, Supplier supplier);

bool is_assignment(const std::string& word);
/// Is it the option with which `env` starts from no variables?
bool clears_environment(std::string_view word);
bool is_python_name(const std::string& program);

}  // namespace buildcheck
