#include "buildcheck/resolve/windows.hpp"

#include "buildcheck/resolve/fixes.hpp"
#include "buildcheck/resolve/toolchain.hpp"

namespace buildcheck {
namespace {

Result<Program> find_clang_cl(const Build& build) {
  const Probes& probes = build.probes;
  if (const auto named = folder_in(probes, build.setup, "BAZEL_LLVM"))
    return probes.find_program({named->value + "/bin/clang-cl.exe", named->origin}, build.setup);
  const auto registered = probes.host().registry_value(R"(HKLM\SOFTWARE\WOW6432Node\LLVM\LLVM)", "");
  const Path root = registered ? probes.path(registered.value()) : program_folders(probes)[1] / "LLVM";
  return probes.find_program((root / "bin/clang-cl.exe").text(), build.setup);
}

}  // namespace

bool uses_visual_studio(const Build& build) {
  return build.os().compiles_with_cl() && compiles_anything(build) &&
         has(Words{"msvc", "clang-cl"}, compiler_route(build).family);
}

std::string cl_option(const Build& build, const std::string& name) {
  return (build.system().reading().script || shell_in_use(build.probes.host()) == ShellKind::msys2 ? "-"
                                                                                                   : "/") +
         name;
}

std::vector<VisualCpp> installed_near_variables(const Build& build) {
  std::vector<Path> near;
  for (const char* name : {"BAZEL_VC", "BAZEL_VS", "VCINSTALLDIR", "VS140COMNTOOLS"}) {
    if (const auto folder = folder_in(build.probes, build.setup, name))
      near.push_back(build.probes.path(folder->value));
  }
  return installed_visual_cpps(build.probes, near);
}

Result<VisualCpp> selected_visual_cpp(const Build& build) {
  return build.system().visual_studio().find(build);
}

Result<WindowsSdk> selected_windows_sdk(const Build& build) {
  const std::string variable = build.system().visual_studio().steering().sdk_variable;
  const std::string wanted = build.setup.text(variable);
  for (const auto& sdk : installed_windows_sdks(build.probes)) {
    if (wanted.empty() || sdk.version == wanted) return sdk;
  }
  return Failure{Cause::absent, wanted.empty() ? "No Windows SDK is installed"
                                               : say("{} names the Windows SDK {}, which is not installed",
                                                     variable, wanted)};
}

Result<Compiler> installed_windows_compiler(const Build& build) {
  const auto tools = selected_visual_cpp(build);
  if (!tools) return tools.failure();
  const auto sdk = selected_windows_sdk(build);
  if (!sdk) return sdk.failure();
  const auto program =
      compiler_route(build).installed_with == "llvm"
          ? find_clang_cl(build)
          : Program{.path = tools->program_folder() / "cl.exe", .located_by = tools->origin.supplier};
  if (!program) return program.failure();

  Compiler compiler{program.value(), build.steps};
  const auto set = [&](const char* name, const Path& own, const std::vector<Path>& more) {
    Words folders{own.text()};
    for (const auto& folder : more) folders.push_back(folder.text());
    compiler.variables.set(name, {join(folders, ";"), tools->origin});
  };
  set("INCLUDE", tools->toolset_folder() / "include", sdk->include_folders);
  set("LIB", tools->toolset_folder() / (tools->has_2015_layout() ? "lib/amd64" : "lib/x64"),
      sdk->library_folders);
  set("PATH", tools->program_folder(), build.probes.path_folders(build.shell));
  return compiler;
}

std::vector<Fix> other_visual_cpps(const Build& build) {
  const WindowsNeeds& needs = build.needs.windows;
  std::vector<VisualCpp> installed = installed_near_variables(build);
  std::stable_partition(installed.begin(), installed.end(), [&](const VisualCpp& tools) {
    return needs.visual_studio_tested.takes({tools.year()});
  });
  std::vector<Fix> fixes;
  for (const auto& tools : installed) {
    if (!needs.visual_studio_required.takes({tools.year()})) continue;
    fixes.push_back({say("Use the {} in {}", tools, tools.folder.parent()),
                     build.system().visual_studio().use(build, tools)});
  }
  return fixes;
}

Fix install_visual_studio(const Build& build) {
  const std::string& year = build.needs.windows.visual_studio_advised;
  const std::string summary =
      say("Install the C++ build tools of Visual Studio {}, with a Windows SDK", year);
  if (year < "2019")
    return {.summary = summary + ": https://visualstudio.microsoft.com/vs/older-downloads/",
            .is_last_resort = true};
  return {
      .summary = summary,
      .edits = {ManualStep{
          {"winget", "install", "--exact", say("Microsoft.VisualStudio.{}.BuildTools", year), "--override",
           "--passive --wait --add Microsoft.VisualStudio.Workload.VCTools --includeRecommended"}}},
      .is_last_resort = true};
}

}  // namespace buildcheck
