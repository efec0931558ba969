#pragma once

#include "buildcheck/invocation/bazel.hpp"
#include "buildcheck/invocation/request.hpp"
#include "buildcheck/target/needs.hpp"
#include "buildcheck/target/subject.hpp"

namespace buildcheck {

/// The build that will really run: the checkout, its rc files, the environment and the command, taken
/// together. It is all that a check is given.
struct Build {
  Subject subject;
  /// With the documented command filled in, if the user gave none.
  BuildRequest request;
  Probes probes;
  Needs needs;
  BazelInvocation bazel;
  /// "rocm", or empty for a CPU build.
  std::string accelerator;
  /// Options that were added because the target names an accelerator which the command does not turn on.
  Words implied_options;

  bool is_configured = false;
  /// Questions of the configure script whose default answer is a program that is not installed.
  std::vector<Answer> unanswered;

  /// What the build command sees.
  Variables shell;
  /// What the build sees while it finds its toolchain: for Bazel, in repository rules.
  Variables setup;
  /// What compilers and the other steps see.
  Variables steps;

  /// The target that says what is built: "tensorflow-rocm" if the rc files turn ROCm on.
  std::string target_name() const;
  Words labels() const;
  /// What another release would need for this same build.
  Needs needs_at(const Version& release) const;
  /// Resolved afresh, with the fix applied.
  Build with(const Fix& fix) const;
};

/// The version of Bazel that the checkout pins, else the one that the tables give for the release.
std::optional<Version> pinned_bazel(const Build& build);

Build resolve(Host& host, const Subject& subject, const BuildRequest& request);

}  // namespace buildcheck
