#include "engine/registry.hpp"

#include "checks/declared.hpp"

// One row for each file in checks/. A prerequisite comes before the checks that need it.
// clang-format off
#define BUILDCHECK_CHECKS(ROW) \
  ROW(source_release)          \
  ROW(source_configured)       \
  ROW(source_submodules)       \
  ROW(source_path)             \
  ROW(target_platform)         \
  ROW(bazel_version)           \
  ROW(bazel_command)           \
  ROW(bazel_unused_config)     \
  ROW(cmake_version)           \
  ROW(cmake_command)           \
  ROW(cmake_cache)             \
  ROW(python_command)          \
  ROW(msys2_shell)             \
  ROW(msys2_packages)          \
  ROW(msys2_path)              \
  ROW(msvc_install)            \
  ROW(msvc_version)            \
  ROW(windows_symlinks)        \
  ROW(windows_long_paths)      \
  ROW(windows_code_page)       \
  ROW(windows_execution_policy)\
  ROW(compiler_selected)       \
  ROW(compiler_version)        \
  ROW(compiler_works)          \
  ROW(compiler_flags)          \
  ROW(compiler_isa)            \
  ROW(python_version)          \
  ROW(python_pip)              \
  ROW(python_headers)          \
  ROW(python_packages)         \
  ROW(python_libstdcxx)        \
  ROW(python_extension)        \
  ROW(cuda_toolkit)            \
  ROW(cuda_host_compiler)      \
  ROW(cuda_architectures)      \
  ROW(cuda_cudnn)              \
  ROW(cuda_nccl)               \
  ROW(cuda_driver)             \
  ROW(rocm_install)            \
  ROW(rocm_version)            \
  ROW(rocm_libraries)          \
  ROW(rocm_include_dirs)       \
  ROW(rocm_libstdcxx)          \
  ROW(rocm_targets)            \
  ROW(rocm_device)             \
  ROW(cpu_features)            \
  ROW(cpu_flags)               \
  ROW(cpu_tuning)              \
  ROW(system_memory)           \
  ROW(system_disk)             \
  ROW(system_open_files)       \
  ROW(system_tools)
// clang-format on

namespace buildcheck {

#define BUILDCHECK_DECLARE(name) \
  namespace checks::name {       \
  Check check();                 \
  }
BUILDCHECK_CHECKS(BUILDCHECK_DECLARE)

Registry make_registry(const std::vector<Project>& projects) {
#define BUILDCHECK_MAKE(name) checks::name::check(),
  Registry registry{BUILDCHECK_CHECKS(BUILDCHECK_MAKE)};
  for (const auto& project : projects) {
    for (const auto& declared : declared_checks_of(project)) {
      if (!has(registry, declared.id, &Check::id)) registry.push_back(declared_check(declared));
    }
  }
  return registry;
}

Registry registry_for(const std::vector<Project>& projects, const std::string& name) {
  const auto own = std::ranges::find(projects, name, &Project::name);
  Registry registry = make_registry(own == projects.end() ? std::vector<Project>{} : std::vector{*own});
  for (const auto& project : projects) {
    for (const auto& id : project.check_ids()) {
      if (!has(registry, id, &Check::id))
        registry.push_back({.id = id, .applies = [](const Build&) { return false; }});
    }
  }
  return registry;
}

Words ids_of(const Registry& registry) {
  Words ids;
  for (const auto& check : registry) ids.push_back(check.id);
  return ids;
}

}  // namespace buildcheck
