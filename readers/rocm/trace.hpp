#pragma once

#include "readers/common/rule_files.hpp"

namespace buildcheck {
EXTRACT_FIELDS(Sought, paths, origin)
}  // namespace buildcheck

// What XLA's rule for ROCm would do on a host that has all that it asks for.
namespace buildcheck::readers::rocm {

/// The variables whose values the rule is given.
const Words& known_variables();

struct Refusal {
  std::string message;
  Origin origin;
  /// Set if the rule looked a variable's value up, and found none like it.
  std::string variable;
  Words choices;
};

struct Library {
  std::string name;
  Sought sought;
  bool is_optional = false;
};

struct CompilerChoice {
  std::string variable;
  std::string program;
  bool operator==(const CompilerChoice&) const = default;
};

/// What is empty was not found out.
struct RuleTrace {
  Words variables_read;
  std::optional<bool> downloads;
  /// The variable that names the release to download.
  std::string download_variable;
  std::optional<Refusal> refusal;
  std::optional<std::vector<Library>> libraries;
  CompilerChoice compiler;
  std::string hipcc;
  /// The host's programs that it runs.
  Words tools;
  std::optional<bool> refuses_no_targets;
};

/// Follows rocm_configure.bzl, as if the ROCm were of that version.
RuleTrace trace_rule(const RuleFiles& files, const starlark::File& rule, const Variables& variables,
                     const Version& rocm);

struct VersionHeader {
  /// As the script's function has it: "rocblas".
  std::string name;
  Sought sought;
  Words macros;
};

struct ScriptTrace {
  std::vector<VersionHeader> headers;
  std::optional<Refusal> refusal;
};

EXTRACT_FIELDS(Refusal, message, origin, variable, choices)
EXTRACT_FIELDS(Library, name, sought, is_optional)
EXTRACT_FIELDS(CompilerChoice, variable, program)
EXTRACT_FIELDS(RuleTrace, variables_read, downloads, download_variable, refusal, libraries, compiler, hipcc,
               tools, refuses_no_targets)
EXTRACT_FIELDS(VersionHeader, name, sought, macros)
EXTRACT_FIELDS(ScriptTrace, headers, refusal)

/// Follows find_rocm_config.py in the same way.
ScriptTrace trace_script(const RuleFiles& files, const starlark::File& script, const Version& rocm);

}  // namespace buildcheck::readers::rocm
