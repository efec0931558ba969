#include "buildcheck/resolve/selected_cmake.hpp"

#include "buildcheck/probe/cmake.hpp"

namespace buildcheck {

Result<Program> selected_cmake(const Build& build) {
  return build.probes.find_program(build.tool_command.front(), build.shell);
}

Result<Version> selected_cmake_version(const Build& build) {
  const auto program = selected_cmake(build);
  return program ? ask_cmake_version(build.probes, program.value(), build.shell) : program.failure();
}

}  // namespace buildcheck
