#pragma once

#include <map>
#include <optional>
#include <string>

#include "buildcheck/value/text.hpp"

namespace buildcheck {

/// A new one needs a row in src/value/platform.cpp, and a folder in src/host.
enum class Os { linux, windows };

/// Whose rules hold for roots, separators and letter case.
enum class Dialect { posix, windows };

/// How the usual compilers of a platform spell their flags.
enum class FlagSyntax { gcc, cl };

/// The values that a requirement's marker (PEP 508) sees.
struct PythonMarkers {
  std::string platform_system;
  std::string sys_platform;
  std::string os_name;
  /// What platform_machine is on x86-64.
  std::string x86_64;
};

/// What differs between operating systems. Code asks the question that it means, and not which system it is.
struct OsRules {
  Os os;
  /// In reports, snapshots and conditions: "linux".
  std::string name;
  /// For people: "Linux".
  std::string title;

  Dialect dialect;
  char list_separator;
  std::string program_suffix;
  /// A pattern for the file name of a program, with {} for its bare name.
  std::string program_file;
  /// A glob for the file that a linker takes for a library, with {} for its name.
  std::string library_file;
  FlagSyntax flag_syntax;

  /// The user's shell runs POSIX scripts, and has the usual tools such as sed and du.
  bool has_posix_shell;
  /// The kernel tells of itself in /proc and /sys.
  bool has_proc;
  bool has_registry;
  /// /etc/os-release names a distribution, whose package manager installs most things.
  bool has_distributions;
  bool limits_open_files;
  /// An interpreter's file is named like python3.12.
  bool names_pythons_by_version;

  /// The first that is set names the home folder.
  Words home_variables;
  /// The first is the one that users set.
  Words temporary_variables;
  /// Programs do not start without these.
  Words system_variables;
  /// Lists of folders that only this platform's compilers search.
  Words compiler_search_variables;
  /// They make tools print English, in UTF-8.
  std::map<std::string, std::string> language_variables;
  PythonMarkers python_markers;

  bool has_drive_letters() const { return dialect == Dialect::windows; }
  bool compiles_with_cl() const { return flag_syntax == FlagSyntax::cl; }
};

/// The judged host, which need not be the one that buildcheck runs on.
struct Platform {
  Os os = Os::linux;
  std::string arch = "x86_64";

  const OsRules& rules() const;
  const std::string& os_name() const { return rules().name; }
  Dialect dialect() const { return rules().dialect; }
  char list_separator() const { return rules().list_separator; }
};

std::optional<Os> os_named(std::string_view name);

}  // namespace buildcheck
