#include "engine/rehearsed_plan.hpp"

#include "engine/trial.hpp"

namespace buildcheck {
namespace {

bool names_the_same_cause(const Outcome& outcome, const Rehearsed& rehearsed) {
  if (outcome.finding.status != Status::fail) return false;
  const auto& cause = rehearsed.cause;
  if ((!cause || !cause->missing) && has(rehearsed.borne_out, outcome.id)) return true;
  if (cause && (cause->id == outcome.id ||
                (cause->missing && contains(outcome.finding.symptom, cause->missing->name))))
    return true;
  constexpr std::size_t telling_length = 40;
  const std::string symptom = logs::plain_text(outcome.finding.symptom).substr(0, telling_length);
  return !symptom.empty() && contains(logs::plain_text(rehearsed.finding.symptom), symptom);
}

Outcome outcome_of(const Build& build, const Rehearsed& rehearsed, const Outcomes& others) {
  Outcome outcome{rehearsal_id, rehearsed.finding};
  if (rehearsed.finding.status != Status::fail) return outcome;
  const auto same = std::ranges::find_if(
      others, [&](const Outcome& other) { return names_the_same_cause(other, rehearsed); });
  if (same != others.end()) {
    Outcome repeated = skipped(rehearsal_id, SkipReason::prerequisite,
                               say("It fails for the reason that {} gives", same->id));
    // The other check may know only a part of the message.
    repeated.finding.evidence = {rehearsed.finding.symptom};
    repeated.finding.quote = rehearsed.finding.quote;
    return repeated;
  }
  // A rehearsal runs no other step of the line.
  const OtherSteps& line = build.request.line;
  for (const auto& left_out : {line.changes_host, line.changes_files, line.unknown_value}) {
    if (left_out.empty()) continue;
    outcome.finding.status = Status::warn;
    outcome.finding.evidence.emplace_back(say("this only warns, since {} was left out of it", left_out));
  }
  return outcome;
}

}  // namespace

void add_rehearsal(const Build& build, const Rehearsed& rehearsed, const Selection& selection,
                   Judgement& judgement) {
  for (auto& [id, finding, skipped_because, duration, waived] : judgement.outcomes) {
    if (finding.status != Status::fail || !has(rehearsed.settled, id)) continue;
    finding.status = Status::warn;
    finding.summary += ". The rehearsal disagrees: it passed that step";
  }
  // What waited for such a check is no longer in doubt of it.
  const bool is_held_up = std::ranges::any_of(
      judgement.outcomes, [](const Outcome& outcome) { return stands_in_the_way(outcome, false); });
  if (!is_held_up) {
    std::erase_if(judgement.outcomes, [&](const Outcome& outcome) {
      const bool has_waited =
          outcome.skipped_because == SkipReason::prerequisite && !rehearsed.settled.empty();
      if (has_waited)
        judgement.not_judged.push_back(
            {"the check " + outcome.id, "it depends on a check that the rehearsal overruled"});
      return has_waited;
    });
  }
  Outcomes own{outcome_of(build, rehearsed, judgement.outcomes)};
  apply_waivers(selection.waivers, own);
  append(judgement.outcomes, own);
  append(judgement.not_judged, rehearsed.finding.not_judged);
  judgement.verdict = verdict_of(judgement.outcomes, selection.is_strict);
}

Plan rehearsed_plan(Plan plan, const Registry& registry, const Selection& selection,
                    const RehearsalOptions& options) {
  constexpr int most_rounds = 8;
  Rehearsed rehearsed = rehearse(plan.build, options);
  for (int round = 0; round < most_rounds && rehearsed.finding.status == Status::fail; ++round) {
    const auto fix = std::ranges::find_if(rehearsed.finding.fixes, is_applicable);
    const auto changed = fix == rehearsed.finding.fixes.end() ? std::nullopt : with_fix(plan.build, *fix);
    if (!changed) break;
    Rehearsed next = rehearse(*changed, options);
    if (next.finding.status == Status::error || next.finding.symptom == rehearsed.finding.symptom) break;
    plan.changes.push_back({{rehearsal_id, rehearsed.finding},
                            *fix,
                            plan.build.system().typed_options(),
                            changed->system().typed_options()});
    plan.build = *changed;
    plan.judgement = judge(plan.build, registry, selection, options.progress);
    rehearsed = std::move(next);
  }
  for (auto& change : plan.changes) {
    change.fix.is_rehearsed = rehearsed.finding.status == Status::pass;
    change.fix.verified = change.fix.verified || change.fix.is_rehearsed;
  }
  add_rehearsal(plan.build, rehearsed, selection, plan.judgement);
  return plan;
}

Check rehearsal_check() {
  return {.id = rehearsal_id,
          .question = "Do the build's own first steps run?",
          .method =
              "Only with --rehearse. Runs the checkout's configure step and a sample of its compiles, apart "
              "from the host.",
          .applies = [](const Build& /*build*/) { return false; }};
}

}  // namespace buildcheck
