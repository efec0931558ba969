#include "systems/common/command_findings.hpp"

namespace buildcheck {
namespace {

Finding self_starting(const Build& build, const Accelerator& accelerator) {
  Finding finding{.status = build.subject.is_target_named ? Status::warn : Status::note,
                  .summary = say("The build finds a {} toolkit, and so turns {} on by itself",
                                 accelerator.name == "cuda" ? "CUDA" : "ROCm",
                                 build.system().spelled(join(accelerator.options))),
                  .fixes = {{"To build without it", option_edits(build, accelerator.off_options)}}};
  if (build.accelerator == accelerator.name) return finding;
  finding.status = Status::fail;
  finding.summary += say(", which {} excludes", build.accelerator);
  finding.symptom = two_accelerators.symptom;
  return finding;
}

}  // namespace

std::vector<Finding> common_command_findings(const Build& build) {
  std::vector<Finding> findings = build.system().command_findings(build);
  for (const auto& accelerator : build.needs.accelerators) {
    if (accelerator.name != build.subject.target.accelerator && !accelerator.off_options.empty() &&
        turns_itself_on(build, accelerator)) {
      findings.push_back(self_starting(build, accelerator));
    }
  }
  if (!build.implied_options.empty()) {
    const Fix fix{"Turn it on", option_edits(build, build.implied_options)};
    findings.push_back(
        {.status = Status::warn,
         .summary = say("The target is {}, but nothing turns {} on, so the command would build without it. "
                        "The other checks assume {}",
                        build.target_name(), build.accelerator, join(build.implied_options)),
         .fixes = {fix}});
  }
  return findings;
}

std::function<Signatures(const Needs&)> command_signatures(const std::string& system) {
  return [system](const Needs& needs) {
    return needs.project->targets.front().system == system ? signatures_of(needs.command_obstacles)
                                                           : Signatures{};
  };
}

}  // namespace buildcheck
