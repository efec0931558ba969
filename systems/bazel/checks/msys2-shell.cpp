#include "buildcheck/check.hpp"
#include "buildcheck/resolve/windows.hpp"
#include "systems/bazel/bash.hpp"

namespace buildcheck::checks::msys2_shell {
namespace {

const Signature wsl{
    .symptom = "Can't change to directory …:/",
    .reason = "Bazel's shell is WSL's bash, which cannot open the paths that it is given",
    .advice = "Set BAZEL_SH to MSYS2's usr\\bin\\bash.exe",
    .variants = {"System32\\bash.exe…failed", "system32\\bash.exe…failed", "no such package…ystem32/bash.exe",
                 "no such package…ystem32\\bash.exe",
                 "Windows Subsystem for Linux has no installed distributions", "execvpe(/bin/bash) failed"}};
const Signature not_set{.symptom = "BAZEL_SH environment variable is not set",
                        .reason = "Bazel has no bash",
                        .advice = "Set BAZEL_SH to MSYS2's usr\\bin\\bash.exe",
                        .variants = {"Could not find Bash", "CreateProcessW…bash.exe…cannot find the"}};

Finding problem(const Build& build, Status status, const std::string& summary,
                const std::string& symptom = "") {
  Finding finding{.status = status, .summary = summary, .symptom = symptom};
  for (const auto& bash : installed_msys2_bashes(build.probes, build.shell))
    finding.candidates.push_back({say("Use the MSYS2 in {}", bash.parent().parent().parent()),
                                  {SetVariable{"BAZEL_SH", bash.text()}}});
  finding.fixes = as_last_resort({{"Install MSYS2",
                                   {Install{PackageManager::winget, {"MSYS2.MSYS2"}},
                                    SetVariable{"BAZEL_SH", R"(C:\msys64\usr\bin\bash.exe)"}}}});
  return finding;
}

Finding judge_bash(const Build& build, const Setting& named) {
  const std::string bash = say("Bazel's shell, {},", named);
  if (contains(named.value, "\""))
    return problem(build, Status::fail,
                   bash + " has quotes in its value, which Bazel takes for part of the path");
  const Path file = build.probes.path(named.value);
  if (!build.probes.is_program(file))
    return problem(build, Status::fail,
                   bash + (build.probes.exists(file) ? " is not a program" : " does not exist"),
                   not_set.variants[1]);
  switch (kind_of_bash(build.probes, file)) {
    case BashKind::wsl:
      return problem(build, Status::fail,
                     bash + " starts WSL, which cannot open the paths that Bazel gives it", wsl.symptom);
    case BashKind::other:
      return problem(build, Status::fail, bash + R"( is not the usr\bin\bash.exe of an MSYS2)");
    case BashKind::cygwin:
      return problem(build, Status::warn, bash + " is Cygwin's, and Bazel is made for MSYS2");
    case BashKind::git_for_windows:
      return problem(
          build, Status::warn,
          bash + " is not MSYS2's own, as Git's is not, and cannot install the tools that it lacks");
    case BashKind::msys2: break;
  }
  if (build.needs.windows.demands_bazel_sh && !build.shell.find("BAZEL_SH")) {
    Finding finding =
        problem(build, Status::fail,
                "BAZEL_SH is not set, and this release reads it to patch what it downloads", not_set.symptom);
    finding.facts_stand = true;
    return finding;
  }
  return {.summary = say("Bazel will use the bash of MSYS2, {}", file), .brief = "msys2"};
}

Finding judge(const Build& build) {
  const auto bash = selected_bash(build);
  if (!bash)
    return problem(build, Status::fail, "BAZEL_SH is not set, and Bazel finds no bash", not_set.variants[0]);
  Finding finding = judge_bash(build, *bash);
  finding.found = bash->value;
  finding.evidence = {say("it comes from {}", bash->origin.place)};
  return finding;
}

}  // namespace

Check check() {
  return {.id = "msys2.shell",
          .question = "Is BAZEL_SH, or what Bazel takes without it, an MSYS2 bash, and not WSL's?",
          .method =
              "Follows Bazel: BAZEL_SH, the MSYS2 that is registered for this user, then the first bash.exe "
              "on PATH. The files beside it say whose it is.",
          .applies = uses_msys2,
          .run = judge,
          .signatures = {wsl, not_set}};
}

}  // namespace buildcheck::checks::msys2_shell
