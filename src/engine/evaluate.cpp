#include "engine/evaluate.hpp"

#include <future>

#include "engine/selection.hpp"

namespace buildcheck {
namespace {

using Pending = std::shared_future<std::optional<Outcome>>;

bool gave_its_facts(const Finding& finding) {
  return is_fine(finding.status) || finding.status == Status::warn || finding.facts_stand;
}

std::optional<Outcome> run_check(const Build& build, const Check& check,
                                 const std::vector<Pending>& prerequisites, const Progress& progress) {
  using Clock = std::chrono::steady_clock;
  auto start = Clock::now();
  Outcome outcome{.id = check.id};
  try {
    if (!check.applies(build)) return std::nullopt;
    for (const auto& pending : prerequisites) {
      const std::optional<Outcome>& before = pending.get();
      if (!before || gave_its_facts(before->finding)) continue;
      // The first cause is named, and not the skipped check between.
      if (before->skipped_because == SkipReason::prerequisite) {
        return skipped(check.id, SkipReason::prerequisite, before->finding.summary);
      }
      return skipped(check.id, SkipReason::prerequisite, say("Needs {}", before->id));
    }
    start = Clock::now();
    if (progress) progress(check.id, true);
    outcome.finding = check.run(build);
    for (auto* fixes : {&outcome.finding.fixes, &outcome.finding.candidates}) {
      for (auto& fix : *fixes) fix = for_cache(build, for_script(build, fix));
    }
  } catch (const Unanswered& unanswered) {
    outcome.finding = {.status = Status::error, .summary = unanswered.what()};
    if (unanswered.cause == Cause::untrusted)
      outcome = skipped(check.id, SkipReason::untrusted, unanswered.what());
    if (unanswered.cause == Cause::not_recorded)
      outcome = skipped(check.id, SkipReason::not_recorded, unanswered.what());
  } catch (const std::exception& exception) {
    outcome.finding = {.status = Status::error,
                       .summary = say("The check itself failed: {}", exception.what())};
  }
  if (progress) progress(check.id, false);
  outcome.duration = std::chrono::duration_cast<std::chrono::milliseconds>(Clock::now() - start);
  return outcome;
}

}  // namespace

Outcome skipped(const std::string& id, SkipReason reason, const std::string& summary) {
  return {.id = id, .finding = {.status = Status::skip, .summary = summary}, .skipped_because = reason};
}

Outcomes evaluate(const Build& build, const Registry& registry, const Words& ids, const Progress& progress) {
  const Words wanted = with_prerequisites(registry, ids);
  std::map<std::string, Pending> pending;
  for (const auto& check : registry) {
    if (!has(wanted, check.id)) continue;
    std::vector<Pending> prerequisites;
    for (const auto& id : check.prerequisites) prerequisites.push_back(pending.at(id));
    pending[check.id] = std::async(std::launch::async | std::launch::deferred, [&, prerequisites] {
      return run_check(build, check, prerequisites, progress);
    });
  }
  Outcomes outcomes;
  for (const auto& check : registry) {
    if (pending.contains(check.id) && pending.at(check.id).get())
      outcomes.push_back(*pending.at(check.id).get());
  }
  return outcomes;
}

}  // namespace buildcheck
