#pragma once

#include "buildcheck/command/option.hpp"
#include "systems/python/pip_options.hpp"

namespace buildcheck {

/// A command that builds a Python package: by pip, uv, the build module, or setup.py itself.
struct PipCommand {
  /// The words that do the same after an interpreter: "-m", "pip", "install", ".".
  Words module_words;
  /// "install", "wheel", "build" or "setup.py".
  std::string verb;
  bool is_uv = false;
  /// A config file of the checkout gave some of its words.
  bool is_checkouts = false;
  /// The packages and folders, as they were written.
  Words requirements;
  /// Each by its long name, with "true" for one that takes no value. `spelled` is its name as it was typed.
  Options options;

  bool has_option(std::string_view name) const { return has(options, name, &Option::name); }
  Words values_of(std::string_view name) const;
  /// Does that package's build get an environment of its own, into which its needs are downloaded?
  bool isolates(const std::string& package, const Probes& probes, const Variables& shell) const;
};

/// Nothing for any other command.
std::optional<PipCommand> parse_pip_command(const std::vector<Setting>& command);

}  // namespace buildcheck
