#include "buildcheck/probe/msvc.hpp"

namespace buildcheck {

int VisualCpp::year() const {
  static const std::map<Version, int> by_toolset{{{0}, 2013},      {{14}, 2015},     {{14, 10}, 2017},
                                                 {{14, 20}, 2019}, {{14, 30}, 2022}, {{14, 50}, 2026}};
  return std::prev(by_toolset.upper_bound(toolset))->second;
}

Result<VisualCpp> read_visual_cpp(const Probes& probes, const Setting& folder, const std::string& wanted) {
  VisualCpp tools{probes.path(folder.value), folder.origin, {14, 0}};
  const auto lacks = [&](const std::string& what) {
    return Failure{Cause::broken, say("{} has no {}", tools.folder, what)};
  };
  if (probes.exists(tools.folder / "Tools")) {
    static const Pattern number(R"(1\d\.\d{1,2}\.\d+)");
    std::vector<Version> toolsets;
    for (const auto& entry : probes.matching(tools.folder / "Tools/MSVC", number)) {
      if (wanted.empty() || entry.name() == wanted)
        toolsets.push_back(Version::parse(entry.name()).value_or(Version{}));
    }
    if (toolsets.empty()) return lacks(wanted.empty() ? "C++ toolset" : "toolset " + wanted);
    tools.toolset = std::ranges::max(toolsets);
  } else if (Pattern(R"(.* (9|1[0-2])\.0)").matches(tools.folder.parent().name())) {
    tools.toolset = {12, 0};
  }
  if (!probes.exists(tools.setup_script())) return lacks(tools.setup_script().text_from(tools.folder));
  Words missing;
  for (const char* name : {"cl.exe", "link.exe", "lib.exe", "ml64.exe"}) {
    if (!probes.exists(tools.program_folder() / name)) missing.emplace_back(name);
  }
  if (!missing.empty())
    return lacks(say("{} in {}", in_prose(missing, "or"), tools.program_folder().text_from(tools.folder)));
  return tools;
}

std::vector<Path> ask_vswhere(const Probes& probes, const Words& arguments) {
  const Path program = program_folders(probes)[0] / "Microsoft Visual Studio/Installer/vswhere.exe";
  if (!probes.is_program(program)) return {};
  Launch launch{
      .probe = "vswhere.installations", .inputs = arguments, .program = {program}, .arguments = arguments};
  append(launch.arguments, {"-requires", "Microsoft.VisualStudio.Component.VC.Tools.x86.x64", "-property",
                            "installationPath", "-utf8"});
  const auto output = probes.run(launch, Variables::none(probes.host()));
  std::vector<Path> folders;
  for (const auto& line : output && output->succeeded() ? lines(output->out) : Words{})
    folders.push_back(probes.path(trim(line)) / "VC");
  return folders;
}

std::vector<Path> registered_vc_folders(const Probes& probes) {
  std::vector<Path> folders;
  for (const auto& [key, below] : {std::pair{"VC7", "."}, {"VS7", "VC"}}) {
    for (const char* version : {"15.0", "14.0", "12.0"}) {
      const auto value = probes.host().registry_value(
          say(R"(HKLM\SOFTWARE\Wow6432Node\Microsoft\VisualStudio\SxS\{})", key), version);
      if (value) folders.push_back(probes.path(value.value()) / below);
    }
  }
  return folders;
}

std::vector<VisualCpp> installed_visual_cpps(const Probes& probes, const std::vector<Path>& near) {
  std::vector<Path> folders = ask_vswhere(probes, {"-products", "*"});
  append(folders, registered_vc_folders(probes));
  std::vector<Path> parents = program_folders(probes);
  for (const auto& hint : near) {
    for (const auto& above : hint.and_ancestors()) {
      append(folders, {above, above / "VC"});
      add_once(parents, above);
    }
  }
  static const Pattern any(".+");
  for (const auto& parent : parents) {
    folders.push_back(parent / "Microsoft Visual Studio 14.0/VC");
    for (const auto& year : probes.matching(parent / "Microsoft Visual Studio", any)) {
      for (const auto& edition : probes.matching(year, any)) folders.push_back(edition / "VC");
    }
  }
  std::vector<VisualCpp> found;
  for (const auto& folder : folders) {
    if (lowercase(folder.name()) != "vc" || has(found, folder, &VisualCpp::folder) ||
        probes.may_be_in_checkout(folder))
      continue;
    if (const auto tools = read_visual_cpp(probes, {folder.text()})) found.push_back(tools.value());
  }
  std::ranges::stable_sort(found, std::greater<>(), &VisualCpp::toolset);
  return found;
}

std::vector<WindowsSdk> installed_windows_sdks(const Probes& probes) {
  const Path kits = program_folders(probes)[0] / "Windows Kits";
  const auto registered = probes.host().registry_value(
      R"(HKLM\SOFTWARE\Wow6432Node\Microsoft\Windows Kits\Installed Roots)", "KitsRoot10");
  const Path root = registered ? probes.path(registered.value()) : kits / "10";
  static const Pattern number(R"(10\.[\d.]+)");
  std::vector<Path> versions = probes.matching(root / "Include", number);
  std::ranges::sort(versions, std::greater<>(),
                    [](const Path& folder) { return Version::parse(folder.name()); });
  std::vector<WindowsSdk> sdks;
  const auto add = [&](const std::string& version, const Path& include, const Path& library,
                       const Path& runtime) {
    const Path runtime_library = root / "Lib" / runtime.name() / "ucrt/x64";
    if (!probes.exists(include / "um/Windows.h") || !probes.exists(library / "um/x64/kernel32.lib") ||
        !probes.exists(runtime / "ucrt/stdio.h"))
      return;
    sdks.push_back({version,
                    {runtime / "ucrt", include / "um", include / "shared"},
                    {runtime_library, library / "um/x64"}});
  };
  for (const auto& include : versions) add(include.name(), include, root / "Lib" / include.name(), include);
  // SDK 8.1 borrows the C library of 10.
  if (!versions.empty()) add("8.1", kits / "8.1/Include", kits / "8.1/Lib/winv6.3", versions[0]);
  return sdks;
}

}  // namespace buildcheck
