#pragma once

#include "engine/evaluate.hpp"

namespace buildcheck {

/// Nothing if the host cannot say what the build would then be, as a snapshot may not.
std::optional<Build> with_fix(const Build& build, const Fix& fix);

/// Judges the build again with each of a problem's fixes applied. Returns the fixes to show, with those that
/// worked marked and first. `before` is how all checks came out without a fix.
std::vector<Fix> try_fixes(const Build& build, const Registry& registry, const Outcome& problem,
                           const Outcomes& before);

}  // namespace buildcheck
