#include "cli/judging.hpp"

#include "cli/config_file.hpp"
#include "cli/redacted_snapshot.hpp"
#include "cli/unrepeatable.hpp"
#include "cli/write_file.hpp"
#include "host/replay_host.hpp"
#include "report/censor.hpp"
#include "report/mask.hpp"

namespace buildcheck {
namespace {

class Reporter {
 public:
  explicit Reporter(const Arguments& arguments) : arguments_(arguments) {}

  Judged operator()(const Build& given, const Plan& plan, bool redact) const {
    const auto duration =
        std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start_);
    Report report = make_report(plan.build, plan.judgement,
                                {arguments_.selection, arguments_.labels, redact, started_at_, duration});
    if (arguments_.action != Action::plan) return {report};
    if (given.request.command.powershell)
      report.script = Mask(given, redact).text(given.request.command.powershell->words.at(0));

    // cmd cannot carry every word.
    if (report.shell.kind == ShellKind::cmd) report.shell = {ShellKind::powershell};
    return {report, print_plan(plan, report, redact)};
  }

 private:
  const Arguments& arguments_;
  std::chrono::system_clock::time_point started_at_ = std::chrono::system_clock::now();
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Does the work once more, on censored answers. Most of its programs have been run already.
void record(const Context& context, const Build& build, const Work& work, const Report& live) {
  const Arguments& arguments = context.arguments;
  const Mask mask(build, false);
  Order order = context.setup.given;
  const Words& plain = build.request.line.plain_form;
  order.command = mask.words(order.command.empty() || plain.empty() ? order.command : plain);
  order.config = censored_config(order.config, mask, build.probes.host());
  const Setup setup = context.set_up(order);
  RecordingHost recorder(build.probes.host(), censor_for(build, arguments.records_files));
  const Build censored = resolve_order(setup, recorder);
  const Plan plan = work(censored);
  // Redacting asks the most, and a replay may do it.
  const Reporter reporter(arguments);
  reporter(censored, plan, true);

  if (!arguments.records_files) order.config = with_arguments_masked(order.config);
  const Snapshot snapshot{order, recorder.machine(), recorder.answers(),
                          ids_of(make_registry(builtin_projects())),
                          unrepeatable_results(live, plan.judgement, arguments.action == Action::plan)};
  if (!arguments.redact) return write_file(arguments.record, snapshot_to_json(snapshot, std::identity()));

  write_file(arguments.record,
             redacted_json(snapshot, Names(build.probes, build.shell), context, work, plan));
}

/// Every check rests on the build, so none stands if that was worked out past a fault of the host.
void doubt(Judgement& judgement, const std::string& fault) {
  for (auto& outcome : judgement.outcomes) {
    if (!outcome.skipped_because) outcome = skipped(outcome.id, SkipReason::prerequisite, "Needs host.files");
  }
  judgement.outcomes.push_back(
      {"host.files", {Status::error, "The build could not be worked out: " + fault}});
  judgement.verdict = Verdict::undetermined;
}

Judged replay(const Context& context, const Work& work) {
  const Arguments& arguments = context.arguments;
  const Reporter reporter(arguments);
  ReplayHost host(*context.snapshot);

  host.guess(true);
  const Build build = resolve_order(context.setup, host);
  Words guesses = host.guesses();
  host.guess(false);
  Plan plan = work(build);
  const bool is_same_build =
      arguments.action == Action::judge && context.setup.given == context.snapshot->order;
  restore_unrepeatable(*context.snapshot, is_same_build, plan.judgement.outcomes);
  if (!guesses.empty()) {
    constexpr std::size_t most_named = 5;
    guesses.resize(std::min(guesses.size(), most_named));
    plan.judgement.outcomes.push_back(
        skipped("snapshot.complete", SkipReason::not_recorded,
                say("The snapshot lacks some facts about the build, such as {}", in_prose(guesses))));
  }
  plan.judgement.verdict = verdict_of(plan.judgement.outcomes, arguments.selection.is_strict);
  for (const auto& what : host.unanswered_new_questions())
    plan.judgement.not_judged.push_back({what, older_snapshot});
  host.guess(true);
  return reporter(build, plan, arguments.redact);
}

}  // namespace

Judged judge_order(const Context& context, const Work& work) {
  const Arguments& arguments = context.arguments;
  if (context.snapshot != nullptr) return replay(context, work);
  const Reporter reporter(arguments);
  const Build build = resolve_order(context.setup, context.host);
  context.host.throw_faults(true);
  Plan plan = work(build);
  context.host.throw_faults(false);
  if (const std::string fault = context.host.first_fault(); !fault.empty()) doubt(plan.judgement, fault);
  Judged judged = reporter(build, plan, arguments.redact);
  if (!arguments.record.empty()) record(context, build, work, judged.report);
  return judged;
}

}  // namespace buildcheck
