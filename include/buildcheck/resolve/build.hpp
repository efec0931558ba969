#pragma once

#include "buildcheck/invocation/bazel.hpp"
#include "buildcheck/invocation/cmake.hpp"
#include "buildcheck/invocation/request.hpp"
#include "buildcheck/target/needs.hpp"
#include "buildcheck/target/subject.hpp"

namespace buildcheck {

/// The build that will really run: the checkout, its rc files or cache, the environment and the command,
/// taken together. It is all that a check is given.
struct Build {
  /// Its target is the one that suits the command, unless the user named it.
  Subject subject;
  /// With the documented command filled in, if the user gave none.
  BuildRequest request;
  Probes probes;
  Needs needs;
  /// The command that starts Bazel or CMake: the request's own, or the one that its script runs.
  std::vector<Setting> tool_command;
  /// Only the one of the target's build system is filled in. For setuptools, that is CMake's folders.
  BazelInvocation bazel;
  CmakeInvocation cmake;
  /// "rocm", "cuda", or empty for a CPU build.
  std::string accelerator;
  /// Options that were added because the target names an accelerator which the command does not turn on.
  Words implied_options;

  bool is_configured = false;
  /// Questions of the configure script whose default answer is a program that is not installed.
  std::vector<Answer> unanswered;

  /// What the build command sees.
  Variables shell;
  /// What the build sees while it finds its toolchain: for Bazel, in repository rules.
  /// CMake's own variables are there too, each named "-DNAME".
  Variables setup;
  /// What compilers and the other steps see.
  Variables steps;

  const OsRules& os() const { return probes.os(); }

  /// The target that says what is built: "tensorflow-rocm" if the rc files turn ROCm on.
  std::string target_name() const;
  /// pip runs a setup.py, which counts too.
  bool runs_script() const {
    return !request.command.empty() && kind_of(request.command) >= CommandKind::script;
  }
  bool runs_pip() const { return !request.command.empty() && kind_of(request.command) == CommandKind::pip; }
  /// Is the option, in the build system's own spelling, what holds in the end?
  bool has_option(const std::string& word) const;
  Words labels() const;
  /// What another release would need for this same build.
  Needs needs_at(const Version& release) const;
  /// Resolved afresh, with the fix applied.
  Build with(const Fix& fix) const;
};

inline bool uses_bazel(const Build& build) { return build.subject.target.system == BuildSystem::bazel; }
inline bool uses_cmake(const Build& build) { return build.subject.target.system == BuildSystem::cmake; }

/// The options that the command gives to a script which takes some of its own, each named with its dashes.
Options script_options(const Build& build);

/// The version of Bazel that the checkout pins, else the tables' pin. Old releases have none.
std::optional<Setting> bazel_pin(const Build& build);

/// That version, or else the one that the release was tested with.
std::optional<Version> pinned_bazel(const Build& build);

/// Is that known, and older than the version?
bool pins_bazel_before(const Build& build, const Version& version);

/// Does the build turn the accelerator on by itself, having found its toolkit?
bool turns_itself_on(const Build& build, const Accelerator& accelerator);

/// Throws UsageError if the command cannot build the target that the user named.
Build resolve(Host& host, const Subject& subject, const BuildRequest& request);

}  // namespace buildcheck
