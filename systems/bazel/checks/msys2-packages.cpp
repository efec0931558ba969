#include "buildcheck/check.hpp"
#include "buildcheck/resolve/windows.hpp"
#include "systems/bazel/bash.hpp"

namespace buildcheck::checks::msys2_packages {
namespace {

const Signature no_tool{
    .symptom = "Non-zero return code(127) when executing …bash.exe",
    .reason = "MSYS2's bash does not find a tool",
    .advice = "Install git, patch and unzip with pacman, and put MSYS2's usr\\bin on PATH",
    .variants = {"(Exit 127): bash.exe failed"}};

Finding judge(const Build& build) {
  const Probes& probes = build.probes;
  const Path folder = probes.path(selected_bash(build).value().value).parent();
  Finding finding{.evidence = {say("it looks in {}, and on PATH", folder)}};
  Words names;
  Words missing;
  Words command{(folder / "pacman").text(), "-S", "--needed"};
  for (const auto& tool : build.needs.windows.msys2_tools) {
    names.push_back(tool.name);
    if (probes.runnable(folder / tool.name) || probes.find_program(tool.name, build.shell)) continue;
    missing.push_back(tool.name);
    command.push_back(tool.package.empty() ? tool.name : tool.package);
    finding.evidence.emplace_back(say("{} is needed {}", tool.name, tool.purpose));
    if (tool.status > finding.status) finding.symptom = no_tool.symptom;
    finding.status = std::max(finding.status, tool.status);
  }
  finding.required = join(names, ", ");
  finding.summary =
      missing.empty() ? say("MSYS2 has {}", in_prose(names)) : say("MSYS2 lacks {}", in_prose(missing));
  if (missing.empty()) return finding;
  if (!probes.runnable(folder / "pacman")) command[0] = R"(C:\msys64\usr\bin\pacman)";
  finding.fixes = {{"Install what is missing", {ManualStep{command}}}};
  return finding;
}

}  // namespace

Check check() {
  return {.id = "msys2.packages",
          .question = "Does that MSYS2 have git, patch, unzip and the rest?",
          .method = "Looks for each beside its bash, and on PATH. None is run.",
          .prerequisites = {"msys2.shell"},
          .applies = uses_msys2,
          .run = judge,
          .signatures = {no_tool}};
}

}  // namespace buildcheck::checks::msys2_packages
