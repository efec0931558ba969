#include "buildcheck/check.hpp"

namespace buildcheck::checks::target_platform {
namespace {

Signatures signatures_in(const Needs& needs) { return signatures_of(needs.platform_obstacles); }

Finding judge(const Build& build) {
  const Platform& platform = build.probes.machine().platform;
  std::vector<Finding> findings{
      {.summary = say("{}{} can be built on {} {}", build.target_name(),
                      build.subject.has_releases() ? say(" {}", build.subject.release) : "",
                      platform.os_name(), platform.arch),
       .basis = Basis::table}};
  for (const auto& obstacle : build.needs.platform_obstacles)
    findings.push_back(obstacle_finding(build, obstacle));
  Finding finding = gravest(findings);
  finding.found = say("{} {}", platform.os_name(), platform.arch);
  return finding;
}

}  // namespace

Check check() {
  return {.id = "target.platform",
          .question = "Can this release and accelerator be built on this OS and architecture at all?",
          .method = "Looks the combination up in the target file.",
          .run = judge,
          .signatures_in = signatures_in};
}

}  // namespace buildcheck::checks::target_platform
