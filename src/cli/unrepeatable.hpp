#pragma once

#include "host/snapshot.hpp"
#include "report/report.hpp"

// A check may test a value that a snapshot masks, such as a site's check of a variable.
namespace buildcheck {

/// The results of the live report that the censored answers do not lead to.
decltype(Snapshot::unrepeatable) unrepeatable_results(const Report& live, const Judgement& censored,
                                                      bool is_a_plan);

/// Puts them in the place of the replay's own. They hold only for the very build that was recorded, so for
/// any other their checks are skipped.
void restore_unrepeatable(const Snapshot& snapshot, bool is_same_build, Outcomes& outcomes);

}  // namespace buildcheck
