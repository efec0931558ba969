#pragma once

#include "buildcheck/resolve/build.hpp"

namespace buildcheck {

// Each reads the build's tool command, and fills in its invocation and the variables of each stage.
void resolve_bazel(Build& build);
void resolve_cmake(Build& build);

/// The command that the build's script would run. It also sets the variable that the script's argument stands
/// for.
std::vector<Setting> expand_script(Build& build);

}  // namespace buildcheck
