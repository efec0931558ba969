#include "buildcheck/check.hpp"
#include "buildcheck/resolve/rocm.hpp"

namespace buildcheck {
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
  if (tested.empty()) {
    finding.status = Status::note;
    finding.summary =
        say("ROCm is {}; no release of it is known to be tested with {}", version, build.subject.text());
  } else if (!tested.takes(version)) {
    finding.status = Status::warn;
    finding.summary =
        say("ROCm {} is {} than those that AMD tests with {} ({})", version,
            tested.is_exceeded_by(version) ? "newer" : "older", build.subject.text(), tested.in_words());
    for (const auto& root : installed_rocms(build.probes, build.shell, rocm.roots.front())) {
      const auto other = read_rocm_version(build.probes, {.roots = {root}});
      if (!other || !tested.takes(other->version)) continue;
      finding.candidates.push_back({say("Use the ROCm {} in {}", other->version, root),
                                    {setup_variable(build, build.needs.rocm.root_variable, root.text())}});
    }
    finding.fixes = as_last_resort(install(
        build, say("Point your package source at ROCm {}, and install that", tested.in_words()), {"rocm"}));
    append(finding.fixes, other_release(build, [&](const Needs& needs) {
             return !needs.rocm.tested.empty() && needs.rocm.tested.takes(version);
           }));
  }
  return finding;
}

}  // namespace

Check rocm_version() {
  return {.id = "rocm.version",
          .question = "Does this release of ROCm go with this release of the project?",
          .method = "Compares ROCm's version with the pairs that AMD tests. Any other pair is a warning.",
          .prerequisites = {"rocm.install"},
          .applies = uses_host_rocm,
          .run = judge};
}

}  // namespace buildcheck
