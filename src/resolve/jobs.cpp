#include "buildcheck/resolve/jobs.hpp"

#include <cmath>

#include "buildcheck/probe/system.hpp"

namespace buildcheck {

Jobs planned_jobs(const Build& build) {
  const auto given = build.request.jobs;
  return build.system().jobs(build, given ? Jobs{*given, "--build-jobs"}
                                          : Jobs{count_cpus(build.probes), "one for each usable CPU"});
}

std::int64_t threads_per_job(const Build& build) {
  const Resources& resources = build.needs.resources;
  const auto given = to_integer(build.shell.text(resources.threads_variable));
  constexpr std::int64_t most_threads = 1000;
  // nvcc takes 0 for one thread on each CPU.
  if (given == 0) return count_cpus(build.probes);
  return std::clamp<std::int64_t>(given.value_or(std::llround(resources.default_threads)), 1, most_threads);
}

}  // namespace buildcheck
