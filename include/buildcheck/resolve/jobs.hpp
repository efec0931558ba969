#pragma once

#include "buildcheck/resolve/build.hpp"

namespace buildcheck {

/// How many compilers will run at once on this machine.
Jobs planned_jobs(const Build& build);
std::int64_t threads_per_job(const Build& build);

}  // namespace buildcheck
