#pragma once

#include "engine/evaluate.hpp"
#include "engine/selection.hpp"

namespace buildcheck {

enum class Verdict { ready, blocked, undetermined };

struct Judgement {
  /// One for each check that applies, in the registry's order.
  Outcomes outcomes;
  Verdict verdict;
};

/// Keeps no state of its own: over a SharedHost, judging again starts no new program.
Judgement judge(const Build& build, const Registry& registry, const Selection& selection,
                const Progress& progress = {});

}  // namespace buildcheck
