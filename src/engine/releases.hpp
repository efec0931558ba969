#pragma once

#include "engine/judge.hpp"

namespace buildcheck {

struct ReleaseVerdict {
  Version release;
  Verdict verdict;
  /// The checks that stand in its way, and the other warnings.
  Outcomes blocking;
  Outcomes warnings;
};

/// Judges each release that the tables know, newest first, as if there were no checkout. No fix is tried.
std::vector<ReleaseVerdict> judge_releases(Host& host, const Subject& subject, const BuildRequest& request,
                                           const Registry& registry, const Selection& selection,
                                           const Progress& progress = {});

}  // namespace buildcheck
