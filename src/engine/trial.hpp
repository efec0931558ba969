#pragma once

#include "engine/evaluate.hpp"

namespace buildcheck {

/// Judges the build again with each of a problem's fixes applied. Returns the fixes to show, with those that
/// worked marked and first. `before` is how all checks came out without a fix.
std::vector<Fix> try_fixes(const Build& build, const Registry& registry, const Outcome& problem,
                           const Outcomes& before);

}  // namespace buildcheck
