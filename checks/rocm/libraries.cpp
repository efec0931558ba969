#include "buildcheck/check.hpp"
#include "buildcheck/probe/header.hpp"
#include "buildcheck/resolve/rocm.hpp"

namespace buildcheck::checks::rocm_libraries {
namespace {

const Signature no_component{
    .symptom = "Cannot find rocm library",
    .reason = "A component of ROCm is not installed",
    .advice = "Install that component's development package",
    .variants = {"HIP Runtime version file…not found", "MIOpen version file…not found",
                 "rocblas version file…not found", "rocrand version file…not found",
                 "rocfft version file…not found", "hipfft version file…not found",
                 "roctracer version file…not found", "hipsparse version file…not found",
                 "hipsolver version file…not found", "rocsolver version file…not found", "Cannot find rccl.h",
                 "needs MIOpen to compile", "needs MIOPEN >=", "fatal error: rocm/include/…: No such file",
                 "fatal error: 'rocm/include/…' file not found"}};

Signatures signatures_in(const Needs& needs) {
  std::vector<Obstacle> obstacles;
  for (const auto& component : needs.rocm.components) {
    // That the search failed does not say which component it missed.
    if (component.obstacle && component.obstacle->symptom != needs.rocm.symptom)
      obstacles.push_back(*component.obstacle);
  }
  return signatures_of(obstacles);
}

/// What the component lacks, if anything.
std::optional<std::string> fault_of(const Probes& probes, const Rocm& rocm, const RocmComponent& component) {
  if (!component.headers.empty()) {
    const auto header = find_in_rocm(probes, rocm, component.headers);
    if (!header) return say("{} is missing", component.headers[0]);
    if (!component.macros.empty()) {
      const auto version = read_version_macros(probes, *header, component.macros);
      if (version.is(Cause::unreadable)) throw Unanswered(version.failure());
      if (!version) return version.failure().message;
    }
  }
  if (!component.library.empty() && !find_rocm_library(probes, rocm, component.library)) {
    return say("lib{}.so is missing", component.library);
  }
  return std::nullopt;
}

Finding judge(const Build& build) {
  const Rocm rocm = selected_rocm(build);
  const auto version = read_rocm_version(build.probes, rocm);

  std::vector<Finding> findings(1);
  Finding lacking;
  Words names;
  Words packages;
  for (const auto& component : build.needs.rocm.components) {
    if (version ? !component.rocm.takes(version->version) : component.rocm.is_exceeded_by(Version{99}))
      continue;
    const auto fault = fault_of(build.probes, rocm, component);
    if (!fault) continue;
    if (component.obstacle) {
      findings.push_back(obstacle_finding(build, *component.obstacle));
      findings.back().evidence = {*fault};
      continue;
    }
    names.push_back(component.name);
    add_once(packages, component.package);
    lacking.evidence.emplace_back(say("{}: {}", component.name, *fault));
    lacking.status = std::max(lacking.status, component.status);
  }
  findings[0].summary = say("The ROCm in {} has every header and library that the build needs", rocm);
  if (!names.empty()) {
    lacking.summary = say("The ROCm in {} lacks {}", rocm, in_prose(names));
    lacking.required = join(names, ", ");
    lacking.fixes = install(build, "Install what is missing", packages);
    findings.insert(findings.begin(), lacking);
  }
  return gravest(findings);
}

}  // namespace

Check check() {
  return {.id = "rocm.libraries",
          .question = "Is each needed header and library of ROCm there?",
          .method =
              "Looks for each component under the names that this release knows, and reads the version "
              "macros that the build reads. The fix names the missing ones' packages.",
          .prerequisites = {"rocm.install"},
          .applies = uses_host_rocm,
          .run = judge,
          .signatures = {no_component},
          .signatures_in = signatures_in};
}

}  // namespace buildcheck::checks::rocm_libraries
