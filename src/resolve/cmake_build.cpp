#include "buildcheck/resolve/fixes.hpp"
#include "resolve/systems.hpp"

namespace buildcheck {

namespace {

/// Where CMake's find_program looks: under its prefixes, on PATH, and in the system's folders.
Setting program_path(const Build& build) {
  Setting path = build.shell.find("PATH").value_or(Setting{});
  const std::string separator(1, build.os().list_separator);
  Words folders;
  for (const char* name : {"-DCMAKE_PREFIX_PATH", "CMAKE_PREFIX_PATH"}) {
    const Setting prefixes = build.setup.find(name).value_or(Setting{});
    for (const auto& prefix : split(prefixes.value, ";" + separator)) folders.push_back(prefix + "/bin");
    if (prefixes.origin.supplier == Supplier::checkout) path.origin = prefixes.origin;
  }
  folders.push_back(path.value);
  if (!build.os().has_drive_letters()) append(folders, {"/usr/local/bin", "/usr/bin", "/bin"});
  path.value = join(folders, separator);
  return path;
}

}  // namespace

Fix for_cache(const Build& build, Fix fix) {
  const auto changes_a_tool = [](const Edit& edit) {
    static const Pattern tool(
        R"(^(-DCMAKE_\w+_COMPILER|-DCUDA_TOOLKIT_ROOT_DIR|-DPYTHON_EXECUTABLE|CC|CXX|CUDACXX|CUDAHOSTCXX)(=|$))");
    const auto* option = std::get_if<SetOption>(&edit);
    const auto* variable = std::get_if<SetVariable>(&edit);
    return (option != nullptr && tool.find(option->word)) ||
           (variable != nullptr && tool.find(variable->name));
  };
  if (build.cmake.cache && std::ranges::any_of(fix.edits, changes_a_tool))
    fix.edits.insert(fix.edits.begin(), ClearCache{build.cmake.build_folder});
  return fix;
}

void resolve_setuptools(Build& build) {
  build.cmake.source_folder = build.subject.checkout.value_or(build.probes.path("."));
  build.cmake.build_folder = build.cmake.source_folder / "build";
  // pip unpacks what it fetches in the temporary folder.
  if (const auto temporary = build.shell.find_first({"TMPDIR", "TMP"}); !build.subject.checkout)
    build.cmake.build_folder = build.probes.path(temporary ? temporary->second.value : "/tmp");
}

void resolve_cmake(Build& build) {
  std::vector<Setting> command = build.tool_command;
  if (build.request.is_cache_cleared) command.insert(command.begin() + 1, {"--fresh"});
  build.cmake = read_cmake_invocation(build.probes, build.shell, command, build.implied_options);
  for (const auto& [name, setting] : build.cmake.entries) build.setup.set(name, setting);
  build.setup.set("PATH", program_path(build));
}

}  // namespace buildcheck
