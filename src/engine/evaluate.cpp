#include "engine/evaluate.hpp"

#include "engine/selection.hpp"
#include "engine/side_by_side.hpp"

namespace buildcheck {
namespace {

using Pending = std::shared_future<std::optional<Outcome>>;

struct Task {
  const Check* check;
  /// The checks that must pass before it starts, and those that must for its finding to count.
  std::vector<Pending> to_start;
  std::vector<Pending> to_count;
  std::promise<std::optional<Outcome>> promise;
  Pending outcome = promise.get_future();
};

bool gave_its_facts(const Finding& finding) {
  return is_fine(finding.status) || finding.status == Status::warn || finding.facts_stand;
}

/// Waits for the prerequisites. Nothing if each gave its facts.
std::optional<Outcome> skipped_for(const std::vector<Pending>& prerequisites, const std::string& id) {
  for (const auto& pending : prerequisites) {
    const std::optional<Outcome>& before = pending.get();
    if (!before || gave_its_facts(before->finding) || before->skipped_because == SkipReason::not_yet_asked)
      continue;
    // The first cause is named, and not the skipped check between.
    const bool is_between = before->skipped_because == SkipReason::prerequisite;
    return skipped(id, SkipReason::prerequisite,
                   is_between ? before->finding.summary : "Needs " + before->id);
  }
  return std::nullopt;
}

std::optional<Outcome> run_check(const Build& build, const Task& task, const Progress& progress) {
  using Clock = std::chrono::steady_clock;
  const Check& check = *task.check;
  auto start = Clock::now();
  Outcome outcome{.id = check.id};
  try {
    if (!check.applies(build)) return std::nullopt;
    if (skipped_for(task.to_start, check.id)) return skipped_for(task.to_count, check.id);
    start = Clock::now();
    if (progress) progress(check.id, true);
    outcome.finding = check.run(build);
    for (auto* fixes : {&outcome.finding.fixes, &outcome.finding.candidates}) {
      for (auto& fix : *fixes) fix = finish_fix(build, fix);
    }
  } catch (const Unanswered& unanswered) {
    outcome.finding = {.status = Status::error, .summary = unanswered.what()};
    if (unanswered.cause == Cause::untrusted)
      outcome = skipped(check.id, SkipReason::untrusted, unanswered.what());
    if (unanswered.cause == Cause::not_recorded)
      outcome = skipped(check.id,
                        check.is_newer_than_snapshot ? SkipReason::not_yet_asked : SkipReason::not_recorded,
                        unanswered.what());
  } catch (const std::exception& exception) {
    outcome.finding = {.status = Status::error,
                       .summary = say("The check itself failed: {}", exception.what())};
  }
  if (progress) progress(check.id, false);
  outcome.duration = std::chrono::duration_cast<std::chrono::milliseconds>(Clock::now() - start);
  return skipped_for(task.to_count, check.id).value_or(outcome);
}

}  // namespace

Outcome skipped(const std::string& id, SkipReason reason, const std::string& summary) {
  return {.id = id, .finding = {.status = Status::skip, .summary = summary}, .skipped_because = reason};
}

Outcomes evaluate(const Build& build, const Registry& registry, const Words& ids, const Progress& progress) {
  const Words wanted = with_prerequisites(registry, ids);
  std::vector<Task> tasks;
  for (const auto& check : registry) {
    if (!has(wanted, check.id)) continue;
    Task task{&check};
    for (const auto& id : check.prerequisites) {
      const Task& before =
          *std::ranges::find(tasks, id, [](const Task& earlier) { return earlier.check->id; });
      append(task.to_start, before.check->is_slow ? before.to_start : std::vector{before.outcome});
      task.to_count.push_back(before.outcome);
    }
    tasks.push_back(std::move(task));
  }
  side_by_side(tasks.size(), [&](std::size_t index) {
    tasks[index].promise.set_value(run_check(build, tasks[index], progress));
  });
  Outcomes outcomes;
  for (const auto& task : tasks) {
    if (task.outcome.get()) outcomes.push_back(*task.outcome.get());
  }
  return outcomes;
}

}  // namespace buildcheck
