#pragma once

#include "buildcheck/command/request.hpp"
#include "buildcheck/value/fix.hpp"

namespace buildcheck {

/// Can apply_fix() make the whole fix? If not, it installs something or is a manual step.
bool is_applicable(const Fix& fix);
BuildRequest apply_fix(BuildRequest request, const Fix& fix);
/// A variable that the command's prefix assigns wins over an exported one, so such edits become a new
/// command.
Fix with_prefix_edited(const Command& command, Fix fix);

}  // namespace buildcheck
