#pragma once

#include "buildcheck/resolve/build.hpp"

namespace buildcheck {

/// The CMake that the command, or its script, will start.
Result<Program> selected_cmake(const Build& build);
Result<Version> selected_cmake_version(const Build& build);

}  // namespace buildcheck
