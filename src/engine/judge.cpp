#include "engine/judge.hpp"

#include <future>

#include "engine/trial.hpp"

namespace buildcheck {
namespace {

Verdict verdict_of(const Outcomes& outcomes, bool is_strict) {
  Verdict verdict = Verdict::ready;
  for (const auto& [id, finding, skipped_because, duration] : outcomes) {
    if (finding.status == Status::fail || (is_strict && finding.status == Status::warn))
      return Verdict::blocked;
    if (finding.status == Status::error || skipped_because == SkipReason::prerequisite ||
        skipped_because == SkipReason::untrusted || skipped_because == SkipReason::not_recorded) {
      verdict = Verdict::undetermined;
    }
  }
  return verdict;
}

bool may_apply(const Build& build, const Check& check) {
  try {
    return check.applies(build);
  } catch (const Unanswered&) {
    return true;
  }
}

void try_all_fixes(const Build& build, const Registry& registry, Outcomes& outcomes,
                   const Progress& progress) {
  const Outcomes before = outcomes;
  std::vector<std::future<void>> trials;
  for (auto& outcome : outcomes) {
    if (!is_problem(outcome.finding.status)) continue;
    trials.push_back(std::async(std::launch::async | std::launch::deferred, [&] {
      if (progress) progress("fixes for " + outcome.id, true);
      outcome.finding.fixes = try_fixes(build, registry, outcome, before);
      if (progress) progress("fixes for " + outcome.id, false);
    }));
  }
  // A trial that throws leaves its problem with the untried fixes.
  for (const auto& trial : trials) trial.wait();
}

}  // namespace

Judgement judge(const Build& build, const Registry& registry, const Selection& selection,
                const Progress& progress) {
  const Words selected = selected_ids(registry, selection);
  Words in_scope;
  for (const auto& check : registry) {
    if (has(selected, check.id) && !(selection.is_image && check.concern == Concern::machine))
      in_scope.push_back(check.id);
  }
  // A deselected prerequisite still runs, unseen, to find the facts that others need.
  Outcomes judged = evaluate(build, registry, in_scope, progress);
  std::erase_if(judged, [&](const Outcome& outcome) { return !has(in_scope, outcome.id); });
  try_all_fixes(build, registry, judged, progress);

  Outcomes outcomes;
  for (const auto& check : registry) {
    if (const auto outcome = std::ranges::find(judged, check.id, &Outcome::id); outcome != judged.end()) {
      outcomes.push_back(*outcome);
    } else if (!has(in_scope, check.id) && may_apply(build, check)) {
      outcomes.push_back(has(selected, check.id) ? skipped(check.id, SkipReason::scope,
                                                           "Depends on the machine that runs the image")
                                                 : skipped(check.id, SkipReason::deselected, "Not selected"));
    }
  }
  return {outcomes, verdict_of(outcomes, selection.is_strict)};
}

}  // namespace buildcheck
