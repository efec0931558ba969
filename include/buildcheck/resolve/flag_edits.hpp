#pragma once

#include "buildcheck/resolve/build.hpp"

// Edits to the compiler's flags, spelled for the build system in use.

namespace buildcheck {

enum class FlagUse {
  /// The result's C and C++ files, but not the tools'.
  tuning,
  /// Every C++ file.
  cxx,
  /// Every link.
  link,
  /// Every compile and link.
  everywhere,
};

std::vector<Edit> add_flags(const Build& build, FlagUse use, const Words& words);

/// Removes the flags wherever they were given.
Fix remove_flags(const Build& build, const Flags& flags);

}  // namespace buildcheck
