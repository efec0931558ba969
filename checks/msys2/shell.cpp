#include "buildcheck/check.hpp"
#include "buildcheck/resolve/windows.hpp"

namespace buildcheck {
namespace {

Finding problem(const Build& build, Status status, const std::string& summary,
                const std::string& symptom = "") {
  Finding finding{.status = status, .summary = summary, .symptom = symptom};
  for (const auto& bash : installed_msys2_bashes(build.probes, build.shell))
    finding.candidates.push_back({say("Use the MSYS2 in {}", bash.parent().parent().parent()),
                                  {shell_variable(build, "BAZEL_SH", bash.text())}});
  finding.fixes = as_last_resort({{"Install MSYS2",
                                   {Install{PackageManager::winget, {"MSYS2.MSYS2"}},
                                    shell_variable(build, "BAZEL_SH", R"(C:\msys64\usr\bin\bash.exe)")}}});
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
                   "CreateProcessW: The system cannot find the file specified");
  switch (kind_of_bash(build.probes, file)) {
    case BashKind::wsl:
      return problem(build, Status::fail,
                     bash + " starts WSL, which cannot open the paths that Bazel gives it",
                     "No such file or directory");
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
    Finding finding = problem(build, Status::fail,
                              "BAZEL_SH is not set, and this release reads it to patch what it downloads",
                              "BAZEL_SH environment variable is not set");
    finding.facts_stand = true;
    return finding;
  }
  return {.summary = say("Bazel will use the bash of MSYS2, {}", file), .brief = "msys2"};
}

Finding judge(const Build& build) {
  const auto bash = selected_bash(build);
  if (!bash)
    return problem(build, Status::fail, "BAZEL_SH is not set, and Bazel finds no bash",
                   "Could not find Bash");
  Finding finding = judge_bash(build, *bash);
  finding.found = bash->value;
  finding.evidence = {say("it comes from {}", bash->origin.place)};
  return finding;
}

}  // namespace

Check msys2_shell() {
  return {.id = "msys2.shell",
          .question = "Is BAZEL_SH, or what Bazel takes without it, an MSYS2 bash, and not WSL's?",
          .method =
              "Follows Bazel: BAZEL_SH, the MSYS2 that is registered for this user, then the first bash.exe "
              "on PATH. The files beside it say whose it is.",
          .applies = uses_msys2,
          .run = judge};
}

}  // namespace buildcheck
