#pragma once

#include "buildcheck/resolve/build.hpp"
#include "buildcheck/resolve/fixes.hpp"
#include "buildcheck/value/signature.hpp"

namespace buildcheck {

/// What a check judges. `--scope image` leaves out the machine, since an image runs on another one.
enum class Concern { software, machine };

struct Check {
  /// A contract with users. It is also the check's file, test and anchor in the docs.
  std::string id;
  std::string question;
  /// How it decides, for `buildcheck explain` and docs/checks.md.
  std::string method;
  /// Checks that find the facts which this one needs. They come before it in the registry.
  Words prerequisites;
  Concern concern = Concern::software;
  std::function<bool(const Build&)> applies = [](const Build&) { return true; };
  /// May throw: Result::value() on a failed probe ends the check as `error`, or as `skip` if untrusted.
  std::function<Finding(const Build&)> run;
  /// By these, `buildcheck explain` knows the check's faults in a log.
  Signatures signatures;
  /// The same, for the symptoms that a target file gives.
  std::function<Signatures(const Needs&)> signatures_in;
  /// The checks that need it start beside it, and what they find is dropped if it fails.
  bool is_slow = false;
  /// Set in a replay of a snapshot that was written before there was this check.
  bool is_newer_than_snapshot = false;
};

/// Each check is `check()` in a namespace named like its id.
#define BUILDCHECK_DECLARE_CHECK(name) \
  namespace checks::name {             \
  Check check();                       \
  }

Signatures signatures_of(const std::vector<Obstacle>& obstacles);

/// The gravest of several findings, with the others' summaries as evidence and all of their fixes.
Finding gravest(std::vector<Finding> findings);

}  // namespace buildcheck
