#pragma once

#include "buildcheck/invocation/request.hpp"

namespace buildcheck {

/// Splits typed words into the prefix and the command. Words that the command had before keep their supplier.
void set_command(BuildRequest& request, const Words& typed, Supplier supplier);

}  // namespace buildcheck
