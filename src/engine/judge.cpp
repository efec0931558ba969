#include "engine/judge.hpp"

#include "engine/side_by_side.hpp"
#include "engine/trial.hpp"

namespace buildcheck {
namespace {

Words ids_in_scope(const Registry& registry, const Selection& selection) {
  const Words selected = selected_ids(registry, selection);
  Words ids;
  for (const auto& check : registry) {
    if (has(selected, check.id) && !(selection.is_image && check.concern == Concern::machine))
      ids.push_back(check.id);
  }
  return ids;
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
  std::vector<Outcome*> problems;
  for (auto& outcome : outcomes) {
    if (is_problem(outcome.finding.status)) problems.push_back(&outcome);
  }
  side_by_side(problems.size(), [&](std::size_t index) {
    Outcome& problem = *problems[index];
    if (progress) progress("fixes for " + problem.id, true);
    try {
      problem.finding.fixes = try_fixes(build, registry, problem, before);
    } catch (const std::exception& error) {
      problem.finding.evidence.emplace_back(say("the fixes could not be tried: {}", error.what()));
    }
    if (progress) progress("fixes for " + problem.id, false);
  });
}

void add_withheld_variables(const Build& build, std::vector<NotJudged>& not_judged) {
  const Probes probes = build.probes.for_new_question("whether a variable leads into the checkout");
  for (const auto* variables : {&build.shell, &build.setup, &build.steps}) {
    for (const auto& name : probes.withheld_variables(*variables)) {
      add_once(not_judged,
               {say("the checkout's {}", name),
                "it could bring the checkout's files into a program, unless --trust-source allows it"});
    }
  }
}

}  // namespace

bool stands_in_the_way(const Outcome& outcome, bool is_strict) {
  const Status status = outcome.finding.status;
  return status == Status::fail || status == Status::error || (is_strict && status == Status::warn) ||
         outcome.skipped_because == SkipReason::untrusted ||
         outcome.skipped_because == SkipReason::not_recorded;
}

Verdict verdict_of(const Outcomes& outcomes, bool is_strict) {
  Verdict verdict = Verdict::ready;
  for (const auto& outcome : outcomes) {
    const bool is_in_the_way = stands_in_the_way(outcome, is_strict);
    if (is_in_the_way && is_problem(outcome.finding.status)) return Verdict::blocked;
    if (is_in_the_way || outcome.skipped_because == SkipReason::prerequisite) verdict = Verdict::undetermined;
  }
  return verdict;
}

Outcomes examine(const Build& build, const Registry& registry, const Selection& selection,
                 const Progress& progress) {
  const Words in_scope = ids_in_scope(registry, selection);
  // A deselected prerequisite still runs, unseen, to find the facts that others need.
  Outcomes outcomes = evaluate(build, registry, in_scope, progress);
  std::erase_if(outcomes, [&](const Outcome& outcome) { return !has(in_scope, outcome.id); });
  for (auto& outcome : outcomes) {
    const Words& families = build.needs.only_warns_for;
    const bool is_meant = families.empty() || std::ranges::any_of(families, [&](const std::string& start) {
                            return outcome.id.starts_with(start);
                          });
    if (outcome.finding.status != Status::fail || build.needs.only_warns.empty() || !is_meant) continue;
    outcome.finding.status = Status::warn;
    outcome.finding.evidence.emplace_back("this only warns, since " + build.needs.only_warns);
  }
  apply_waivers(selection.waivers, outcomes);
  return outcomes;
}

Judgement judge(const Build& build, const Registry& registry, const Selection& selection,
                const Progress& progress) {
  const Words selected = selected_ids(registry, selection);
  const Words in_scope = ids_in_scope(registry, selection);
  Outcomes judged = examine(build, registry, selection, progress);
  try_all_fixes(build, registry, judged, progress);

  std::vector<NotJudged> not_judged = build.needs.not_judged;
  add_withheld_variables(build, not_judged);
  if (!build.request.gpus.empty() && build.accelerator.empty())
    not_judged.push_back({"--gpu", "this build is for the CPU alone"});
  for (const auto& outcome : judged) {
    if (outcome.skipped_because == SkipReason::not_yet_asked)
      not_judged.push_back({"the check " + outcome.id, older_snapshot});
    for (const auto& item : outcome.finding.not_judged) add_once(not_judged, item);
  }
  std::erase_if(judged,
                [](const Outcome& outcome) { return outcome.skipped_because == SkipReason::not_yet_asked; });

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
  return {outcomes, verdict_of(outcomes, selection.is_strict), not_judged};
}

}  // namespace buildcheck
