#pragma once

#include "buildcheck/check.hpp"

namespace buildcheck {

/// What can be wrong with a command of any build system: known obstacles, the script's shell, and an
/// accelerator that is not as the target says.
std::vector<Finding> common_command_findings(const Build& build);

/// For Check::signatures_in: those of the command's known obstacles, in the targets that `system` builds.
std::function<Signatures(const Needs&)> command_signatures(BuildSystem system);

}  // namespace buildcheck
