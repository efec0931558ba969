#pragma once

#include <functional>
#include <map>

#include "buildcheck/value/result.hpp"
#include "buildcheck/value/text.hpp"

namespace buildcheck::listfile {

/// A configure preset, with what it inherits and with its macros filled in. cmake-presets(7).
struct Preset {
  std::string file;
  /// The first CMake that reads the files.
  std::string minimum_cmake;
  std::string generator;
  std::string build_folder;
  /// The toolchain file and the install folder are among them.
  std::map<std::string, std::string> cache;
  /// An empty value unsets one.
  std::map<std::string, std::string> environment;
};

struct PresetContext {
  std::string source_folder;
  /// "Linux".
  std::string system;
  std::function<Result<std::string>(const std::string& file)> read;
  std::function<std::string(const std::string& name)> variable;
};

struct PresetSearch {
  /// The Failure says why CMake refuses it. With Cause::untrusted, it names a file that may not be read.
  Result<Preset> preset;
  /// Those that can be named.
  Words names;
};

PresetSearch find_preset(const PresetContext& context, const std::string& name);

}  // namespace buildcheck::listfile
