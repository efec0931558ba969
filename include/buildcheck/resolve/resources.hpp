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
std::int64_t threads_per_job(const Build& build);
Fix limit_jobs(const Build& build, std::int64_t count);

/// How many files one step of the build may have open.
std::int64_t open_files_limit(const Build& build);

/// The folder under which the build writes, and why that one.
Setting output_folder(const Build& build);
/// Has the build write in a new folder under `parent`.
Fix move_output(const Build& build, const Path& parent);

}  // namespace buildcheck
