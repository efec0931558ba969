#include "buildcheck/resolve/windows.hpp"

#include "buildcheck/resolve/fixes.hpp"
#include "buildcheck/resolve/toolchain.hpp"

namespace buildcheck {
namespace {

/// The order is that of find_vc_path in Bazel's tools/cpp/windows_cc_configure.bzl.
std::optional<Setting> vc_folder_for_bazel(const Build& build) {
  const Probes& probes = build.probes;
  const auto is_there = [&](const Setting& folder) { return probes.exists(probes.path(folder.value)); };
  // Before 0.25, Bazel did not pass over a folder that is missing.
  if (auto named = folder_in(probes, build.setup, "BAZEL_VC");
      named && (is_there(*named) || pins_bazel_before(build, {0, 25})))
    return named;
  if (auto named = folder_in(probes, build.setup, "BAZEL_VS")) {
    named->value += "\\VC";
    if (is_there(*named)) return named;
  }
  // Without -products, vswhere leaves out the Build Tools.
  if (const auto listed = ask_vswhere(probes, {"-latest"}); !listed.empty())
    return Setting{listed[0].text(), {.place = "vswhere"}};
  for (const char* name : {"VS160COMNTOOLS", "VS150COMNTOOLS", "VS140COMNTOOLS", "VS120COMNTOOLS"}) {
    const auto tools = folder_in(probes, build.setup, name);
    if (tools && is_there(*tools))
      return Setting{(probes.path(tools->value).parent().parent() / "VC").text(), tools->origin};
  }
  if (const auto registered = registered_vc_folders(probes); !registered.empty())
    return Setting{registered[0].text(), {.place = "the registry"}};
  Words usual;
  for (const auto& year : split(pins_bazel_before(build, {5}) ? "2019 2017" : "2022 2019 2017")) {
    for (const auto& edition : split("Preview BuildTools Community Professional Enterprise"))
      usual.push_back(say("Microsoft Visual Studio/{}/{}/VC", year, edition));
  }
  usual.emplace_back("Microsoft Visual Studio 14.0/VC");
  for (const auto& below : usual) {
    const Setting folder{(program_folders(probes)[0] / below).text(), {.place = "a default place"}};
    if (is_there(folder)) return folder;
  }
  return std::nullopt;
}

std::vector<VisualCpp> installed_near_variables(const Build& build) {
  std::vector<Path> near;
  for (const char* name : {"BAZEL_VC", "BAZEL_VS", "VCINSTALLDIR", "VS140COMNTOOLS"}) {
    if (const auto folder = folder_in(build.probes, build.setup, name))
      near.push_back(build.probes.path(folder->value));
  }
  return installed_visual_cpps(build.probes, near);
}

/// Visual Studio's own generators find it by themselves. Any other needs its command prompt.
bool needs_prompt(const Build& build) { return compiler_route(build).installed_with.empty(); }

Result<VisualCpp> visual_cpp_for_cmake(const Build& build) {
  if (needs_prompt(build)) {
    const auto folder = folder_in(build.probes, build.shell, "VCINSTALLDIR");
    if (!folder)
      return Failure{Cause::absent,
                     "This generator needs a command prompt of Visual Studio's, or else CMake takes MinGW or "
                     "finds no compiler"};
    if (const std::string target = build.shell.text("VSCMD_ARG_TGT_ARCH"); !target.empty() && target != "x64")
      return Failure{Cause::broken,
                     say("This command prompt of Visual Studio's builds for {}, not for x64", target)};
    return read_visual_cpp(build.probes, *folder, build.shell.text("VCToolsVersion"));
  }
  const std::string generator = build.setup.text("-DCMAKE_GENERATOR");
  for (auto& tools : installed_near_variables(build)) {
    tools.origin.place = "CMake's generator";
    if (generator.empty() || contains(generator, std::to_string(tools.year()))) return tools;
  }
  return Failure{Cause::absent,
                 say("CMake finds no {} with C++ tools", generator.empty() ? "Visual Studio" : generator)};
}

Result<Program> find_clang_cl(const Build& build) {
  const Probes& probes = build.probes;
  if (const auto named = folder_in(probes, build.setup, "BAZEL_LLVM"))
    return probes.find_program({named->value + "/bin/clang-cl.exe", named->origin}, build.setup);
  const auto registered = probes.host().registry_value(R"(HKLM\SOFTWARE\WOW6432Node\LLVM\LLVM)", "");
  const Path root = registered ? probes.path(registered.value()) : program_folders(probes)[1] / "LLVM";
  return probes.find_program((root / "bin/clang-cl.exe").text(), build.setup);
}

Fix use_visual_cpp(const Build& build, const VisualCpp& tools) {
  Fix fix{say("Use the {} in {}", tools, tools.folder.parent())};
  if (!uses_bazel(build)) {
    static const std::map<int, int> majors{{2013, 12}, {2015, 14}, {2017, 15},
                                           {2019, 16}, {2022, 17}, {2026, 18}};
    fix.edits = {needs_prompt(build)
                     ? Edit(ManualStep{{"cmd", "/k", tools.setup_script().text(), "x64"}})
                     : Edit(SetOption{say("-GVisual Studio {} {}", majors.at(tools.year()), tools.year())})};
    return fix;
  }
  // An rc file beats the shell, and takes a backslash for an escape.
  const auto set = [&](const std::string& name, const std::string& value) {
    const auto now = build.setup.find(name);
    const bool is_in_shell = !now || now->value == build.shell.text(name);
    fix.edits.push_back(is_in_shell ? shell_variable(build, name, value)
                                    : setup_variable(build, name, replace_all(value, "\\", "/")));
  };
  set("BAZEL_VC", tools.folder.text());
  set("BAZEL_VS", tools.folder.parent().text());
  if (build.setup.find("BAZEL_VC_FULL_VERSION"))
    set("BAZEL_VC_FULL_VERSION", tools.has_2015_layout() ? "" : tools.toolset.text());
  return fix;
}

}  // namespace

bool uses_msys2(const Build& build) {
  return !build.os().has_posix_shell && uses_bazel(build) && !build.needs.windows.msys2_tools.empty();
}

bool uses_visual_studio(const Build& build) {
  return build.os().compiles_with_cl() && compiles_anything(build) &&
         has(Words{"msvc", "clang-cl"}, compiler_route(build).family);
}

std::string cl_option(const Build& build, const std::string& name) {
  return (build.runs_script() || shell_in_use(build.probes.host()) == ShellKind::msys2 ? "-" : "/") + name;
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

Result<VisualCpp> selected_visual_cpp(const Build& build) {
  if (!uses_bazel(build)) return visual_cpp_for_cmake(build);
  const auto folder = vc_folder_for_bazel(build);
  if (!folder) return Failure{Cause::absent, "Bazel finds no Visual Studio with C++ tools"};
  const auto tools = read_visual_cpp(build.probes, *folder, build.setup.text("BAZEL_VC_FULL_VERSION"));
  return tools ? tools
               : Failure{Cause::broken, say("{} (from {})", tools.failure().message, folder->origin.place)};
}

Result<WindowsSdk> selected_windows_sdk(const Build& build) {
  const std::string wanted = uses_bazel(build) ? build.setup.text("BAZEL_WINSDK_FULL_VERSION") : "";
  for (const auto& sdk : installed_windows_sdks(build.probes)) {
    if (wanted.empty() || sdk.version == wanted) return sdk;
  }
  return Failure{
      Cause::absent,
      wanted.empty()
          ? "No Windows SDK is installed"
          : say("BAZEL_WINSDK_FULL_VERSION names the Windows SDK {}, which is not installed", wanted)};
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
    if (needs.visual_studio_required.takes({tools.year()})) fixes.push_back(use_visual_cpp(build, tools));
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
