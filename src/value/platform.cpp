#include "buildcheck/value/platform.hpp"

namespace buildcheck {
namespace {

const std::vector<OsRules>& all_os_rules() {
  static const std::vector<OsRules> rules{
      {.os = Os::linux,
       .name = "linux",
       .title = "Linux",
       .dialect = Dialect::posix,
       .list_separator = ':',
       .program_file = "{}",
       .library_file = "lib{}.so*",
       .flag_syntax = FlagSyntax::gcc,
       .has_posix_shell = true,
       .has_proc = true,
       .has_distributions = true,
       .limits_open_files = true,
       .names_pythons_by_version = true,
       .home_variables = {"HOME"},
       .temporary_variables = {"TMPDIR"},
       .language_variables = {{"LC_ALL", "C"}},
       .python_markers = {"Linux", "linux", "posix", "x86_64"}},
      {.os = Os::windows,
       .name = "windows",
       .title = "Windows",
       .dialect = Dialect::windows,
       .list_separator = ';',
       .program_suffix = ".exe",
       .program_file = R"((?i)({})\.(exe|cmd|bat))",
       .library_file = "{}.lib",
       .flag_syntax = FlagSyntax::cl,
       .has_registry = true,
       .home_variables = {"HOME", "USERPROFILE"},
       .temporary_variables = {"TMP", "TEMP", "TMPDIR"},
       .system_variables = {"SystemRoot", "SystemDrive", "windir", "ComSpec", "PATHEXT", "ProgramData",
                            "ProgramFiles", "ProgramFiles(x86)", "USERPROFILE", "APPDATA", "LOCALAPPDATA"},
       .compiler_search_variables = {"INCLUDE", "LIB"},
       .language_variables = {{"LC_ALL", "C"}, {"VSLANG", "1033"}, {"PYTHONIOENCODING", "utf-8"}},
       .python_markers = {"Windows", "win32", "nt", "AMD64"}}};
  return rules;
}

}  // namespace

const OsRules& Platform::rules() const { return *std::ranges::find(all_os_rules(), os, &OsRules::os); }

std::optional<Os> os_named(std::string_view name) {
  const auto rules = std::ranges::find(all_os_rules(), name, &OsRules::name);
  return rules == all_os_rules().end() ? std::nullopt : std::optional(rules->os);
}

}  // namespace buildcheck
