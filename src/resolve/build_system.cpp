#include "buildcheck/resolve/build_system.hpp"

#include "buildcheck/resolve/fixes.hpp"

namespace buildcheck {

std::vector<Finding> BuildSystem::command_findings(const Build& build) const {
  std::vector<Finding> findings;
  findings.reserve(build.needs.command_obstacles.size());
  for (const auto& obstacle : build.needs.command_obstacles)
    findings.push_back(obstacle_finding(build, obstacle));
  return findings;
}

Edit BuildSystem::use_program(const Build& build, const Path& program) const {
  return SetCommand{build.request.command.with_program(program.text())};
}

std::vector<Words> BuildSystem::steps(const Build& build) const { return build.request.command.steps(); }

std::optional<std::string> BuildSystem::objection_to_rc_file(const Build& build) const {
  return say("--bazelrc is for Bazel, and {} does not build with it", build.target_name());
}

}  // namespace buildcheck
