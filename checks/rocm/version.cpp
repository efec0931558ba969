#include "buildcheck/check.hpp"
#include "buildcheck/resolve/rocm.hpp"

namespace buildcheck::checks::rocm_version {
namespace {

Finding judge(const Build& build) {
  const Rocm rocm = selected_rocm(build);
  const auto read = read_rocm_version(build.probes, rocm);
  // The header is one of the components, so its absence is for rocm.libraries to fail.
  if (!read) return {.status = Status::note, .summary = read.failure().message};

  const Version& version = read->version;
  const VersionRange& tested = build.needs.rocm.tested;
  Finding finding{.summary = say("ROCm {} goes with {}", version, build.subject.text()),
                  .brief = say("rocm {}", version),
                  .found = version.text(),
                  .required = tested.text(),
                  .basis = Basis::table,
                  .evidence = {say("{} says {}", read->file, version)}};
  const StatedRange& required = build.needs.rocm.required;
  if (!required.takes(version)) {
    finding.status = Status::fail;
    finding.summary =
        say("ROCm {} cannot build {}, which needs {}", version, build.subject.text(), required.in_words());
    finding.required = required.text();
    finding.basis = basis_of(required.origin);
  } else if (tested.empty()) {
    finding.status = Status::note;
    finding.summary =
        say("ROCm is {}; no release of it is known to be tested with {}", version, build.subject.text());
  } else if (!tested.takes(version)) {
    finding.status = Status::warn;
    finding.summary =
        say("ROCm {} is {} than those that AMD tests with {} ({})", version,
            tested.is_exceeded_by(version) ? "newer" : "older", build.subject.text(), tested.in_words());
  }
  if (finding.status == Status::pass || finding.status == Status::note) return finding;

  for (const auto& root : installed_rocms(build.probes, build.shell, rocm.roots.front())) {
    const auto other = read_rocm_version(build.probes, {.roots = {root}});
    if (!other || !tested.takes(other->version)) continue;
    finding.candidates.push_back({say("Use the ROCm {} in {}", other->version, root),
                                  {setup_variable(build, build.needs.rocm.root_variable, root.text())}});
  }
  finding.fixes =
      as_last_resort(install(build,
                             say("Point your package source at ROCm {}, and install that",
                                 finding.status == Status::fail ? required.in_words() : tested.in_words()),
                             {"rocm"}));
  append(finding.fixes, other_release(build, [&](const Needs& needs) {
           return !needs.rocm.tested.empty() && needs.rocm.tested.takes(version);
         }));
  return finding;
}

}  // namespace

Check check() {
  return {.id = "rocm.version",
          .question = "Does this release of ROCm go with this release of the project?",
          .method =
              "Compares ROCm's version with the pairs that AMD tests. Any other pair is a warning, and one "
              "below the project's own floor fails.",
          .prerequisites = {"rocm.install"},
          .applies = uses_host_rocm,
          .run = judge,
          .signatures = {{"At least ROCM/HIP V…is required", "This ROCm is older than the checkout takes",
                          "Install a newer one"}}};
}

}  // namespace buildcheck::checks::rocm_version
