#pragma once

#include "buildcheck/resolve/build.hpp"

// A program may print a value that it got from a settings file. These find such files, to be searched for
// secrets.
namespace buildcheck {

struct SettingsFile {
  Path path;
  std::string text;
  /// No check reads it: another of these files names it.
  bool is_included = false;
};
using SettingsFiles = std::vector<SettingsFile>;

/// The compilers that are scripts, and the files that they name.
SettingsFiles wrappers_of_compilers(const Build& build);

/// Those among the words of a command, such as a toolchain file, the checkout's own, and the files that they
/// name. Only a real build can print their values.
SettingsFiles settings_of_build(const Probes& probes, const Words& given);
SettingsFiles settings_of_build(const Build& build);

}  // namespace buildcheck
