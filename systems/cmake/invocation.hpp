#pragma once

#include "buildcheck/command/option.hpp"
#include "buildcheck/probe/probes.hpp"

namespace buildcheck {

/// The command line alone.
struct CmakeCommand {
  /// Named "-DNAME", "-U", "-S", "-B", "-G", "-C" or "--preset".
  Options options;
  /// A folder given by position: the sources, or an existing build.
  std::optional<Setting> folder;
  /// From a build step that follows "&&". "0" means no limit.
  std::optional<Setting> jobs;
  /// It is `cmake --build FOLDER`, which configures nothing.
  bool is_build_step = false;
  std::vector<CommandFault> faults;
  /// Options that not every version's configure step has, such as "--fresh", or that none has.
  Options unknown;
};

/// make or ninja, which is judged by its folder, as `cmake --build` is.
bool is_build_runner(const std::string& program);

CmakeCommand parse_cmake_command(const std::vector<Setting>& command);

/// A value as CMake reads it: less the blanks after it, and any single quotes around it.
std::string cmake_value(std::string_view value);

/// Entries by "-DNAME".
using CmakeEntries = std::map<std::string, Setting>;

/// The command and an existing CMakeCache.txt, taken together as CMake would.
struct CmakeInvocation {
  CmakeCommand command;
  Path source_folder;
  Path build_folder;
  Supplier build_folder_named_by = Supplier::user;
  /// Cause::absent if the build folder has no cache.
  Result<CmakeEntries> cache = Failure{Cause::absent};
  /// Cached programs and folders that are gone. They are left out of `entries`, so that they are one failure.
  Words stale;
  /// What holds in the end. The generator is "-DCMAKE_GENERATOR".
  CmakeEntries entries;

  /// What a preset exports.
  std::map<std::string, Setting> environment;
  /// The first CMake that takes the preset or the option.
  std::optional<Setting> minimum;
  /// A preset, -C or a toolchain file sets something to a value that could not be worked out.
  bool has_unread_settings = false;
  /// Set if that something is the compiler: the toolchain file.
  std::optional<Setting> unread_toolchain;
  /// Why the preset was not read, if it was not.
  std::optional<Failure> withheld_preset;

  Path cache_file() const { return build_folder / "CMakeCache.txt"; }
  /// Is "-DNAME=value" what holds in the end? ON, 1, YES and TRUE are all the same.
  bool has_option(const std::string& word) const;
};

/// `implied` are options that count as given after the command's own.
CmakeInvocation read_cmake_invocation(const Probes& probes, const Variables& shell,
                                      const std::vector<Setting>& command, const Words& implied);

}  // namespace buildcheck
