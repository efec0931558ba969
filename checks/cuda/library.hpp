#pragma once

#include "buildcheck/check.hpp"

namespace buildcheck::checks::cuda_library {

/// The check of a library that goes with the toolkit, as the target file's `cuda_library` row of that name
/// says.
Check check_of(const std::string& id, const std::string& name);

}  // namespace buildcheck::checks::cuda_library
