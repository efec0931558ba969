#pragma once

#include "buildcheck/resolve/build.hpp"
#include "systems/bazel/invocation.hpp"

namespace buildcheck {

struct BazelNeeds {
  Setting pin;
  /// The version to install where nothing is pinned.
  Setting tested;
  /// What the configure script enforces, and the variable that lifts the maximum.
  Setting minimum;
  Setting maximum;
  std::string lift_maximum;
  /// The status for another major version than the pin.
  Status other_major = Status::fail;
  /// Versions outside this may fail, though nothing refuses them.
  VersionRange advised;
};

BazelNeeds read_bazel_needs(const Rows& rows);
BazelNeeds bazel_needs(const Project& project, const Situation& situation);
/// The `bazelrc` rows, which are read before any rc file.
RcStandIns read_rc_stand_ins(const Rows& rows);

}  // namespace buildcheck
