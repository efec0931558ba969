#pragma once

#include "engine/judge.hpp"

namespace buildcheck {

/// What there is to run, and which of it to run.
struct Checks {
  Registry registry;
  Selection selection;
};

struct ReleaseVerdict {
  Version release;
  Verdict verdict;
  /// The checks that stand in its way, and the other warnings.
  Outcomes blocking;
  Outcomes warnings;
};

/// Judges each release that the tables know, newest first, as if there were no checkout. No fix is tried.
/// A project that has no releases is judged once, with its checkout.
std::vector<ReleaseVerdict> judge_releases(Host& host, const Subject& subject, const BuildRequest& request,
                                           const std::function<Checks(const Build&)>& checks_for,
                                           const Progress& progress = {});

}  // namespace buildcheck
