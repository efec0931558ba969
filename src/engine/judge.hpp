#pragma once

#include "engine/evaluate.hpp"
#include "engine/selection.hpp"

namespace buildcheck {

enum class Verdict { ready, blocked, undetermined };

struct Judgement {
  /// One for each check that applies, in the registry's order.
  Outcomes outcomes;
  Verdict verdict;
  std::vector<NotJudged> not_judged;
};

inline constexpr const char* older_snapshot = "the snapshot was recorded by a release that did not ask";

/// Is it a reason, of its own, why the verdict is not `ready`?
bool stands_in_the_way(const Outcome& outcome, bool is_strict);
Verdict verdict_of(const Outcomes& outcomes, bool is_strict);

/// Runs the selected checks, and tries no fix.
Outcomes examine(const Build& build, const Registry& registry, const Selection& selection,
                 const Progress& progress = {});

/// Keeps no state of its own: over a SharedHost, judging again starts no new program.
Judgement judge(const Build& build, const Registry& registry, const Selection& selection,
                const Progress& progress = {});

}  // namespace buildcheck
