#pragma once

#include "buildcheck/probe/windows.hpp"
#include "buildcheck/value/version.hpp"

namespace buildcheck {

/// The C++ tools of one Visual Studio.
struct VisualCpp {
  /// Its VC folder, and who named it.
  Path folder;
  Origin origin;
  /// 14.38.33130, or 14.0 for the layout of 2015, which has one toolset in the VC folder itself.
  Version toolset;

  bool has_2015_layout() const { return toolset.size() == 2; }
  Path toolset_folder() const { return has_2015_layout() ? folder : folder / "Tools/MSVC" / toolset.text(); }
  Path program_folder() const {
    return toolset_folder() / (has_2015_layout() ? "bin/amd64" : "bin/HostX64/x64");
  }
  Path setup_script() const {
    return folder / (has_2015_layout() ? "vcvarsall.bat" : "Auxiliary/Build/vcvarsall.bat");
  }
  int year() const;
  /// _MSC_VER: 1938.
  int compiler_number() const { return (toolset.part(0) + 5) * 100 + toolset.part(1); }
  std::string text() const { return say("Visual Studio {} (toolset {})", year(), toolset); }
};

/// Takes the toolset that is `wanted`, else the highest. Cause::broken names what the folder lacks.
Result<VisualCpp> read_visual_cpp(const Probes& probes, const Setting& folder,
                                  const std::string& wanted = "");

/// The VC folders that vswhere lists with these arguments.
std::vector<Path> ask_vswhere(const Probes& probes, const Words& arguments);

/// The VC folders that the registry names, newest first.
std::vector<Path> registered_vc_folders(const Probes& probes);

/// Each whole installation, newest first. `near` are folders that may lie in or above one.
std::vector<VisualCpp> installed_visual_cpps(const Probes& probes, const std::vector<Path>& near);

struct WindowsSdk {
  std::string version;
  std::vector<Path> include_folders;
  std::vector<Path> library_folders;
};

/// Those with headers and x64 libraries, newest first.
std::vector<WindowsSdk> installed_windows_sdks(const Probes& probes);

}  // namespace buildcheck
