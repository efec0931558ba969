#include "buildcheck/check.hpp"
#include "buildcheck/resolve/windows.hpp"
#include "systems/bazel/bash.hpp"

namespace buildcheck::checks::msys2_path {
namespace {

Finding judge_path(const Build& build, const Path& folder) {
  const Probes& probes = build.probes;
  Finding finding{.status = Status::warn, .fixes = {{"Put it first", {PrependToPath{folder}}}}};
  const auto bash = probes.find_program("bash", build.shell);
  if (!has(probes.path_folders(build.shell), folder)) {
    finding.summary = say("{} is not on PATH, and the build's bash does not add it", folder);
    finding.symptom = "patch: command not found";
  } else if (build.system().reading().script && bash && kind_of_bash(probes, bash->path) == BashKind::wsl) {
    finding.summary =
        say("{} comes before {} on PATH, so `bash` starts the script in WSL", bash.value(), folder);
  } else {
    return {.summary = say("{} is on PATH", folder)};
  }
  return finding;
}

void add_shell_settings(const Build& build, std::vector<Finding>& findings) {
  if (lowercase(build.shell.text("MSYS2_PATH_TYPE")) != "inherit") {
    const bool finds_bazel =
        static_cast<bool>(build.probes.find_program(build.system().reading().program, build.shell));
    findings.push_back({.status = finds_bazel ? Status::note : Status::warn,
                        .summary = "Without MSYS2_PATH_TYPE=inherit, this shell drops the PATH of Windows, "
                                   "and Bazel and Python with it",
                        .fixes = {{"Set it for your account, then open a new MSYS2 shell",
                                   {ManualStep{{"setx", "MSYS2_PATH_TYPE", "inherit"}}}}}});
  }
  const Words excluded = split(build.shell.text("MSYS2_ARG_CONV_EXCL"), ";");
  if (!has(excluded, "*") && !has(excluded, "//") && !build.shell.find("MSYS_NO_PATHCONV")) {
    // The project's script is known to work without it.
    findings.push_back(
        {.status = build.system().reading().script ? Status::note : Status::warn,
         .summary =
             "This shell may rewrite a label such as //tensorflow, or a flag such as /utf-8, as a path",
         .symptom = "invalid package name",
         .fixes = {{"Turn that off", {SetVariable{"MSYS2_ARG_CONV_EXCL", "*"}}}}});
  }
}

Finding judge(const Build& build) {
  std::vector<Finding> findings{
      judge_path(build, build.probes.path(selected_bash(build).value().value).parent())};
  if (shell_in_use(build.probes.host()) == ShellKind::msys2) add_shell_settings(build, findings);
  return gravest(findings);
}

}  // namespace

Check check() {
  return {
      .id = "msys2.path",
      .question = R"(Is its usr\bin on PATH? In an MSYS2 shell: MSYS2_PATH_TYPE and argument conversion.)",
      .method =
          "Reads PATH, and in an MSYS2 shell the variables that decide what it inherits and what it "
          "rewrites.",
      .prerequisites = {"msys2.shell"},
      .applies = uses_msys2,
      .run = judge};
}

}  // namespace buildcheck::checks::msys2_path
