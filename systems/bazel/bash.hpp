#pragma once

#include "buildcheck/resolve/build.hpp"

namespace buildcheck {

bool uses_msys2(const Build& build);
/// The bash that Bazel will use, and why. It need not exist.
std::optional<Setting> selected_bash(const Build& build);

}  // namespace buildcheck
