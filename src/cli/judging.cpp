#include "cli/judging.hpp"

#include "host/native.hpp"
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
    if (given.request.powershell)
      report.script = Mask(given, redact).text(given.request.powershell->words.at(0));

    // cmd cannot carry every word.
    if (report.shell.kind == ShellKind::cmd) report.shell = {ShellKind::powershell};
    return {report, print_plan(plan, report, redact)};
  }

 private:
  const Arguments& arguments_;
  std::chrono::system_clock::time_point started_at_ = std::chrono::system_clock::now();
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

Order overridden(Order recorded, const Order& given) {
  if (!given.target.empty()) recorded.target = given.target;
  if (!given.source.empty()) recorded.source = given.source;
  if (!given.command.empty()) recorded.command = given.command;
  if (given.build_jobs) recorded.build_jobs = given.build_jobs;
  recorded.trust_source = recorded.trust_source || given.trust_source;
  return recorded;
}

/// Does the work once more, on censored answers. Most of its programs have been run already.
void record(const Arguments& arguments, const Build& build, const Work& work) {
  Order order = arguments.order;
  order.command = Mask(build, false).words(order.command);
  RecordingHost recorder(build.probes.host(), censor_for(build));
  const Build censored = resolve_order(recorder, order);
  // Redacting asks the most, and a replay may do it.
  const Reporter reporter(arguments);
  reporter(censored, work(censored), true);

  Snapshot snapshot{order, recorder.machine(), recorder.answers()};
  if (arguments.redact) {
    snapshot.machine.name = masked_host;
    for (const char* name : {"USER", "LOGNAME", "USERNAME"}) snapshot.answers.variables[name].reset();
  }
  write_file(arguments.record, Mask(build, arguments.redact).without_names(snapshot_to_json(snapshot)));
}

Judged replay(const Arguments& arguments, const Work& work) {
  const Reporter reporter(arguments);
  const auto text = read_input(arguments.replay, largest_snapshot);
  if (!text) throw UsageError("--replay: " + text.failure().message);
  ReplayHost host(parse_snapshot(text.value(), arguments.replay));

  host.guess(true);
  const Build build = resolve_order(host, overridden(host.order(), arguments.order));
  Words guesses = host.guesses();
  host.guess(false);
  Plan plan = work(build);
  if (!guesses.empty()) {
    constexpr std::size_t most_named = 5;
    guesses.resize(std::min(guesses.size(), most_named));
    plan.judgement.outcomes.push_back(
        skipped("snapshot.complete", SkipReason::not_recorded,
                say("The build was worked out without what the snapshot does not hold, such as {}",
                    in_prose(guesses))));
    plan.judgement.verdict = verdict_of(plan.judgement.outcomes, arguments.selection.is_strict);
  }
  host.guess(true);
  return reporter(build, plan, arguments.redact);
}

}  // namespace

BuildRequest request_of(const Order& order) {
  BuildRequest request = parse_request(order.command, builtin_projects());
  request.jobs = order.build_jobs;
  request.trusts_checkout = order.trust_source;
  return request;
}

Build resolve_order(Host& host, const Order& order) {
  const BuildRequest request = request_of(order);
  return resolve(
      host, choose_subject(host, builtin_projects(), order.target, order.source, folder_named_by(request)),
      request);
}

void write_file(const std::string& file, std::string_view content) {
  if (const auto failure = write_atomically(file, content)) throw UsageError(failure->message);
}

Judged judge_order(const Context& context, const Work& work) {
  const Arguments& arguments = context.arguments;
  if (!arguments.replay.empty()) return replay(arguments, work);
  const Reporter reporter(arguments);
  const Build build = resolve_order(context.host, arguments.order);
  Judged judged = reporter(build, work(build), arguments.redact);
  if (!arguments.record.empty()) record(arguments, build, work);
  return judged;
}

}  // namespace buildcheck
