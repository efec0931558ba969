#include "buildcheck/check.hpp"

namespace buildcheck::checks::system_open_files {
namespace {

const Signature exhausted{.symptom = "Too many open files",
                          .reason = "A step opened more files than the limit allows",
                          .advice = "Raise it: ulimit -n 8192"};

Finding judge(const Build& build) {
  const auto needed = static_cast<std::int64_t>(build.needs.resources.open_files);
  const Machine& machine = build.probes.machine();
  const std::int64_t limit = build.system().reading().raises_open_files_limit
                                 ? machine.open_files_hard_limit
                                 : build.request.open_files.value_or(machine.open_files_soft_limit);
  Finding finding{.summary = say("The build may open {} files at once", limit),
                  .found = std::to_string(limit),
                  .required = std::to_string(needed),
                  .basis = Basis::estimate,
                  .evidence = {say("the soft limit is {}, and the hard limit {}",
                                   machine.open_files_soft_limit, machine.open_files_hard_limit)}};
  if (limit >= needed) return finding;
  finding.status = Status::warn;
  finding.summary += say(", and the final link takes about {}", needed);
  finding.symptom = exhausted.symptom;
  const bool needs_root = machine.open_files_hard_limit < needed;
  finding.fixes = {
      {say("Raise the limit for this shell{}",
           needs_root ? say("; for a container, use docker run --ulimit nofile={}", needed) : ""),
       {SetOpenFilesLimit{needed, needs_root}}}};
  return finding;
}

}  // namespace

Check check() {
  return {
      .id = "system.open-files",
      .question = "Is the open-files limit enough for the final link?",
      .method = "Compares the soft limit with an estimate, or for Bazel, which raises it, the hard limit.",
      .concern = Concern::machine,
      .applies =
          [](const Build& build) {
            return build.needs.resources.open_files > 0 && build.os().limits_open_files;
          },
      .run = judge,
      .signatures = {exhausted}};
}

}  // namespace buildcheck::checks::system_open_files
