#pragma once

#include "buildcheck/resolve/apply.hpp"
#include "buildcheck/resolve/build_tool.hpp"
#include "buildcheck/target/needs.hpp"

namespace buildcheck {

/// The build that will really run: the checkout, its rc files or cache, the environment and the command,
/// taken together. It is all that a check is given.
struct Build {
  /// Its target is the one that suits the command, unless the user named it.
  Subject subject;
  /// With the documented command filled in, if the user gave none.
  BuildRequest request;
  Probes probes;
  /// "rocm", "cuda", or empty for a CPU build.
  std::string accelerator;
  /// Options that were added because the target names an accelerator which the command does not turn on.
  Words implied_options;
  std::shared_ptr<const BuildSystem> build_system;

  // The variables of each stage, as Reading describes them.
  Variables shell = build_system->reading().shell;
  Variables setup = build_system->reading().setup;
  Variables steps = build_system->reading().steps;

  Needs needs;

  const BuildSystem& system() const { return *build_system; }
  const OsRules& os() const { return probes.os(); }
  /// The target that says what is built: "tensorflow-rocm" if the rc files turn ROCm on.
  std::string target_name() const;
  bool has_option(const std::string& word) const { return system().has_option(word); }
  /// All that the conditions of a target file can ask about this build, if it were of that release.
  Situation situation_at(const Version& release) const;
  Needs needs_at(const Version& release) const;
  /// Resolved afresh, with the fix applied.
  Build with(const Fix& fix) const;
};

/// Does the build turn the accelerator on by itself, having found its toolkit?
bool turns_itself_on(const Build& build, const Accelerator& accelerator);

/// Throws UsageError if the command cannot build the target that the user named.
Build resolve(Host& host, const Subject& subject, const BuildRequest& request);

}  // namespace buildcheck
