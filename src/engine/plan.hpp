#pragma once

#include "engine/judge.hpp"

namespace buildcheck {

struct Change {
  /// The problem as it stood, and the fix that was applied.
  Outcome problem;
  Fix fix;
  TypedOptions before;
  TypedOptions after;
};

struct Plan {
  /// As it was given, and with the changes.
  Build start;
  Build build;
  Judgement judgement;
  std::vector<Change> changes;
};

/// Applies the fixes that are flags or variables, and judges the result, until none helps.
/// The checks in `advice` have their notes followed too.
Plan make_plan(const Build& given, const Registry& registry, const Selection& selection, const Words& advice,
               const Progress& progress = {});

}  // namespace buildcheck
