#pragma once

#include <optional>

#include "buildcheck/value/setting.hpp"

namespace buildcheck {

/// A command that builds a Python package: by pip, uv, the build module, or setup.py itself.
struct PipCommand {
  /// The words that do the same after an interpreter: "-m", "pip", "install", ".".
  Words module_words;
  /// The folder or the package that is built. Empty if the command names none.
  std::string subject;
  /// The build gets an environment of its own, into which its needs are downloaded.
  bool is_isolated = false;
};

/// Nothing for any other command.
std::optional<PipCommand> parse_pip_command(const std::vector<Setting>& command);

bool is_pip_option_with_value(const std::string& word);

}  // namespace buildcheck
