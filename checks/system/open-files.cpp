#include "buildcheck/check.hpp"

namespace buildcheck {
namespace {

Finding judge(const Build& build) {
  const auto needed = static_cast<std::int64_t>(build.needs.resources.open_files);
  const std::int64_t limit = build.probes.machine().open_files_hard_limit;
  Finding finding{.summary = say("The build may open {} files at once", limit),
                  .found = std::to_string(limit),
                  .required = std::to_string(needed),
                  .basis = Basis::estimate,
                  .evidence = {say("the soft limit is {}, but Bazel raises it to the hard limit",
                                   build.probes.machine().open_files_soft_limit)}};
  if (limit >= needed) return finding;
  finding.status = Status::warn;
  finding.summary =
      say("The hard limit on open files is {}, and the final link takes about {}", limit, needed);
  finding.symptom = "Too many open files";
  finding.fixes = {
      {say("Raise the limit for this shell; for a container, use docker run --ulimit nofile={}", needed),
       {SetOpenFilesLimit{needed}}}};
  return finding;
}

}  // namespace

Check system_open_files() {
  return {
      .id = "system.open-files",
      .question = "Is the open-files limit enough for the final link?",
      .method =
          "Compares the hard limit with an estimate. The soft limit does not bind Bazel, which raises it.",
      .concern = Concern::machine,
      .applies = [](const Build& build) { return build.needs.resources.open_files > 0; },
      .run = judge};
}

}  // namespace buildcheck
