#include "systems/bazel/bash.hpp"

#include "buildcheck/probe/windows.hpp"
#include "systems/bazel/system.hpp"

namespace buildcheck {

bool uses_msys2(const Build& build) {
  return !build.os().has_posix_shell && uses_bazel(build) && !build.needs.windows.msys2_tools.empty();
}

std::optional<Setting> selected_bash(const Build& build) {
  if (const auto named = build.shell.find("BAZEL_SH"))
    return Setting{named->value, named->origin.through("BAZEL_SH")};
  if (const auto registered = registered_msys2_bash(build.probes))
    return Setting{registered->text(), {.place = "the registry, as BAZEL_SH is not set"}};
  const auto on_path = build.probes.find_program("bash.exe", build.shell);
  if (!on_path) return std::nullopt;
  return Setting{on_path->text(), {.place = "PATH, as BAZEL_SH is not set"}};
}

}  // namespace buildcheck
