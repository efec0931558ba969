#pragma once

#include "buildcheck/resolve/build.hpp"

namespace buildcheck {

/// The configure script, as it is run from the command's folder.
Words configure_command(const Build& build);

/// All that runs the build, in order, each with no NAME=value before it: any configure script, the command's
/// own steps, and CMake's build step if they lack one.
std::vector<Words> build_commands(const Build& build);

}  // namespace buildcheck
