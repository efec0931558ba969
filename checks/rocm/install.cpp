#include "buildcheck/check.hpp"
#include "buildcheck/resolve/rocm.hpp"

namespace buildcheck::checks::rocm_install {
namespace {

const Signature not_there{.symptom = "Specified ROCM_PATH … does not exist",
                          .reason = "ROCm is not where the build looks",
                          .advice = "Install it, or set ROCM_PATH",
                          .variants = {"Cannot find rocm toolkit path", "ROCm version file…not found",
                                       "hipcc: No such file or directory", "hipcc: command not found"}};

Signatures signatures_in(const Needs& needs) {
  return {{needs.rocm.symptom, "The build's search for ROCm failed", not_there.advice, {}, true}};
}

constexpr const char* repository_hint =
    "(outside Arch, add AMD's repository first: https://rocm.docs.amd.com/projects/install-on-linux)";

Finding absent(const Build& build, const Rocm& rocm, const std::string& what) {
  Finding finding{.status = Status::fail,
                  .summary = say("The build looks for ROCm in {}, which {}", rocm, what),
                  .symptom = build.needs.rocm.symptom,
                  .fixes = as_last_resort(install(build, say("Install ROCm {}", repository_hint), {"rocm"}))};
  for (const auto& root : installed_rocms(build.probes, build.shell, rocm.roots.front())) {
    finding.candidates.push_back({say("Use the ROCm in {}", root),
                                  {setup_variable(build, build.needs.rocm.root_variable, root.text())}});
  }
  return finding;
}

Finding unusable(const Build& build, const std::string& summary, const Words& packages) {
  return {.status = Status::fail,
          .summary = summary,
          .fixes = install(build, "Install or mend it", packages),
          .facts_stand = true};
}

Finding judge_programs(const Build& build, const Rocm& rocm) {
  Words missing;
  for (const auto& path : build.needs.rocm.programs) {
    if (!find_rocm_program(build.probes, rocm, path)) missing.push_back(path);
  }
  if (!missing.empty()) {
    if (!find_in_rocm(build.probes, rocm, {"bin/hipcc", "include/hip", ".info"}))
      return absent(build, rocm, "holds none");
    Words packages;
    for (const auto& path : missing) add_once(packages, path.starts_with("llvm/") ? "rocm-llvm" : "hip");
    return unusable(build, say("The ROCm in {} lacks {}", rocm, in_prose(missing)), packages);
  }

  const auto hipcc = run_rocm_program(build.probes, rocm, "bin/hipcc", {"--version"}, build.steps);
  if (is_missing_or_broken(hipcc)) return unusable(build, hipcc.failure().message, {"hip"});
  Finding finding{.summary = say("ROCm is in {}, and its hipcc works", rocm),
                  .evidence = {"hipcc: " + cut(hipcc->out, '\n').first}};
  if (!has(build.needs.rocm.programs, "llvm/bin/clang") && !rocm.compiler) return finding;
  const auto found = find_rocm_clang(build.probes, rocm, build.steps);
  if (is_missing_or_broken(found))
    return unusable(build, "The build has no HIP compiler: " + found.failure().message, {"rocm-llvm"});
  const Compiler& clang = found.value();
  const auto identity = identify(build.probes, clang);
  if (is_missing_or_broken(identity)) return unusable(build, identity.failure().message, {"rocm-llvm"});
  const RunOutput output =
      compile(build.probes, clang,
              {.probe = "clang.cxx-headers", .code = "#include <cstddef>\n#include <climits>\n"})
          .value();
  if (output.succeeded()) return finding;
  const auto library = identity->libstdcxx();
  finding = unusable(build, say("ROCm's {} finds no C++ headers", identity.value()),
                     {library ? say("libstdc++@{}", library->part(0)) : "g++"});
  finding.symptom = complaint(output);
  if (identity->chosen_gcc) finding.evidence = {say("it looks for libstdc++ in {}", *identity->chosen_gcc)};
  return finding;
}

Finding judge(const Build& build) {
  if (!uses_host_rocm(build)) {
    const std::string release = build.setup.text(build.needs.rocm.download_variable);
    return {.summary = say("The build downloads {}, and ignores any that is here", trim("ROCm " + release)),
            .brief = "rocm downloaded",
            .basis = Basis::table};
  }
  const Rocm rocm = selected_rocm(build);
  const auto info = build.probes.host().inspect(rocm.roots.front());
  if (info.is(Cause::unreadable)) throw Unanswered(info.failure());
  Finding finding = info ? judge_programs(build, rocm) : absent(build, rocm, "does not exist");
  finding.found = info ? info->real_path.text() : "";
  finding.evidence.emplace_back(say("the folder is {}", rocm.origin.place));
  return finding;
}

}  // namespace

Check check() {
  return {.id = "rocm.install",
          .question = "Is ROCm where the build looks? Are hipcc and its Clang there and working?",
          .method =
              "Looks only where this release looks, runs hipcc, and has ROCm's Clang include a C++ header. "
              "An installation found elsewhere goes into the fix.",
          .applies = uses_rocm,
          .run = judge,
          .signatures = {not_there},
          .signatures_in = signatures_in};
}

}  // namespace buildcheck::checks::rocm_install
