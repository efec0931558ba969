#pragma once

#include "buildcheck/probe/variables.hpp"
#include "buildcheck/value/fix.hpp"

namespace buildcheck {

/// The build that the user plans, before any file is read.
struct BuildRequest {
  /// What stands before the program: `env`, its options, and NAME=value.
  Words prefix;
  /// Empty if the project's documented command is to be judged.
  std::vector<Setting> command;
  bool is_documented_command = false;
  /// Variables that fixes have exported.
  std::vector<std::pair<std::string, Setting>> exported;
  std::optional<int> jobs;
  bool trusts_checkout = false;

  Words words() const;
};

/// Throws UsageError, naming the accepted forms, if the command is not one that can be read.
BuildRequest parse_request(const Words& typed);

/// The variables that the build command starts with.
Variables shell_variables(Host& host, const BuildRequest& request);

/// Can apply() make the whole fix? If not, it installs something or is a manual step.
bool is_applicable(const Fix& fix);
BuildRequest apply_fix(BuildRequest request, const Fix& fix);

}  // namespace buildcheck
