#include "resolve/systems.hpp"

namespace buildcheck {

namespace {

/// Where CMake's find_program looks: under its prefixes, on PATH, and in the system's folders.
Setting program_path(const Build& build) {
  Setting path = build.shell.find("PATH").value_or(Setting{});
  Words folders;
  for (const char* name : {"-DCMAKE_PREFIX_PATH", "CMAKE_PREFIX_PATH"}) {
    const Setting prefixes = build.setup.find(name).value_or(Setting{});
    for (const auto& prefix : split(prefixes.value, ";:")) folders.push_back(prefix + "/bin");
    if (prefixes.origin.supplier == Supplier::checkout) path.origin = prefixes.origin;
  }
  append(folders, {path.value, "/usr/local/bin", "/usr/bin", "/bin"});
  path.value = join(folders, ":");
  return path;
}

}  // namespace

void resolve_cmake(Build& build) {
  build.cmake = read_cmake_invocation(build.probes, build.shell, build.tool_command, build.implied_options);
  for (const auto& [name, setting] : build.cmake.entries) build.setup.set(name, setting);
  build.setup.set("PATH", program_path(build));
}

}  // namespace buildcheck
