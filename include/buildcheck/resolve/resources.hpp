#pragma once

#include "buildcheck/resolve/build.hpp"

namespace buildcheck {

struct Jobs {
  std::int64_t count;
  /// "--jobs in the command".
  std::string reason;
};

/// How many compilers will run at once on this machine.
Jobs planned_jobs(const Build& build);
Fix limit_jobs(std::int64_t count);

/// The folder under which the build writes, and why that one.
Setting output_folder(const Build& build);
Fix move_output(const Build& build, const Path& folder);

}  // namespace buildcheck
