#pragma once

#include "buildcheck/check.hpp"

namespace buildcheck {

/// The check of a library that goes with the toolkit, as the target file's `cuda_library` row of that name
/// says.
Check cuda_library_check(const std::string& id, const std::string& name);

}  // namespace buildcheck
