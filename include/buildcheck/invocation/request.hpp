#pragma once

#include "buildcheck/probe/variables.hpp"
#include "buildcheck/target/project.hpp"
#include "buildcheck/value/fix.hpp"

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

/// The build that the user plans, before any file is read.
struct BuildRequest {
  /// What stands before the program: `env`, its options, and NAME=value.
  Words prefix;
  Supplier prefix_supplier = Supplier::user;
  /// Empty if the project's documented command is to be judged.
  std::vector<Setting> command;
  bool is_documented_command = false;
  std::optional<PowerShellScript> powershell;
  /// What fixes have exported, and put in front of PATH.
  std::vector<std::pair<std::string, Setting>> exported;
  std::vector<Path> path_prefixes;
  bool is_cache_cleared = false;
  /// The configure script will be run first, with its default answers.
  bool runs_configure = false;
  std::optional<std::int64_t> open_files;
  std::optional<int> jobs;
  bool trusts_checkout = false;
  /// The repository that supplied the config file.
  std::optional<Path> untrusted_folder;

  Words words() const;
};

enum class CommandKind { bazel, cmake, script, pip };

CommandKind kind_of(const std::vector<Setting>& command);
/// The script's path and arguments, less any shell or Python that stands before them.
std::vector<Setting> script_words(const std::vector<Setting>& command);

/// Throws UsageError, naming the accepted forms, if the command is not one that can be read.
BuildRequest parse_request(const Words& typed, const std::vector<Project>& projects,
                           Supplier supplier = Supplier::user);

/// The folder of sources that the command itself names, as `cmake ../paddle` does, or for pip the package.
/// Empty if it names none.
std::string folder_named_by(const BuildRequest& request);

/// The variables that the build command starts with.
Variables shell_variables(Host& host, const BuildRequest& request);

/// Can apply_fix() make the whole fix? If not, it installs something or is a manual step.
bool is_applicable(const Fix& fix);
BuildRequest apply_fix(BuildRequest request, const Fix& fix);

}  // namespace buildcheck
