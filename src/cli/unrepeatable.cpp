#include "cli/unrepeatable.hpp"

namespace buildcheck {
namespace {

Outcome as_recorded(const Outcome& replayed, const UnrepeatableResult& recorded, bool is_same_build) {
  constexpr std::array statuses{Status::pass, Status::note, Status::warn, Status::fail, Status::error};
  const auto* const status =
      std::ranges::find(statuses, recorded.status, [](Status one) { return name_of(one); });
  if (!is_same_build || status == statuses.end())
    return skipped(replayed.id, SkipReason::not_recorded,
                   "It rests on a value that the snapshot does not hold");
  Finding finding{
      .status = *status,
      .summary = recorded.summary,
      .evidence = {std::string("this is the result as it was recorded, since it rests on a masked value")}};
  if (is_problem(*status)) finding.fixes = {{"Run buildcheck on that host for the fix"}};
  return {replayed.id, finding};
}

}  // namespace

decltype(Snapshot::unrepeatable) unrepeatable_results(const Report& live, const Judgement& censored,
                                                      bool is_a_plan) {
  decltype(Snapshot::unrepeatable) results;
  for (const auto& [outcome, fixes] : live.checks) {
    const Finding& finding = outcome.finding;
    const auto again = std::ranges::find(censored.outcomes, outcome.id, &Outcome::id);
    if (outcome.skipped_because ||
        (again != censored.outcomes.end() && again->finding.status == finding.status))
      continue;
    results[outcome.id] = {is_a_plan ? "" : std::string(name_of(finding.status)), finding.summary};
  }
  return results;
}

void restore_unrepeatable(const Snapshot& snapshot, bool is_same_build, Outcomes& outcomes) {
  for (auto& outcome : outcomes) {
    const auto recorded = snapshot.unrepeatable.find(outcome.id);
    const bool is_left_out =
        outcome.skipped_because == SkipReason::deselected || outcome.skipped_because == SkipReason::scope;
    if (recorded != snapshot.unrepeatable.end() && !is_left_out)
      outcome = as_recorded(outcome, recorded->second, is_same_build);
  }
}

}  // namespace buildcheck
