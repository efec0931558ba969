#include "cli/judging.hpp"

#include "host/native.hpp"
#include "host/replay_host.hpp"
#include "report/censor.hpp"
#include "report/mask.hpp"

namespace buildcheck {
namespace {

class Stopwatch {
 public:
  ReportOptions options(const Arguments& arguments) const {
    const auto duration =
        std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start_);
    return {arguments.selection, arguments.labels, arguments.redact, started_at_, duration};
  }

 private:
  std::chrono::system_clock::time_point started_at_ = std::chrono::system_clock::now();
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

Build resolve_order(Host& host, const Order& order) {
  BuildRequest request = parse_request(order.command, builtin_projects());
  request.jobs = order.build_jobs;
  request.trusts_checkout = order.trust_source;
  return resolve(
      host, choose_subject(host, builtin_projects(), order.target, order.source, folder_named_by(request)),
      request);
}

Order overridden(Order recorded, const Order& given) {
  if (!given.target.empty()) recorded.target = given.target;
  if (!given.source.empty()) recorded.source = given.source;
  if (!given.command.empty()) recorded.command = given.command;
  if (given.build_jobs) recorded.build_jobs = given.build_jobs;
  recorded.trust_source = recorded.trust_source || given.trust_source;
  return recorded;
}

/// Judges the build once more, on censored answers. Most of its programs have been run already.
void record(const Arguments& arguments, const Build& build, const Registry& registry,
            const Progress& progress) {
  const Mask mask(build, arguments.redact);
  Order order = arguments.order;
  order.command = Mask(build, false).words(order.command);
  RecordingHost recorder(build.probes.host(), censor_for(build));
  const Build censored = resolve_order(recorder, order);
  make_report(censored, judge(censored, registry, arguments.selection, progress), {.redact = true});

  Snapshot snapshot{order, recorder.machine(), recorder.answers()};
  if (arguments.redact) {
    snapshot.machine.name = masked_host;
    for (const char* name : {"USER", "LOGNAME", "USERNAME"}) snapshot.answers.variables[name].reset();
  }
  if (const auto failure = write_atomically(arguments.record, mask.without_names(snapshot_to_json(snapshot))))
    throw UsageError(failure->message);
}

}  // namespace

Report judge_host(const Arguments& arguments, Host& host, const Registry& registry,
                  const Progress& progress) {
  const Stopwatch stopwatch;
  const Build build = resolve_order(host, arguments.order);
  const Judgement judgement = judge(build, registry, arguments.selection, progress);
  Report report = make_report(build, judgement, stopwatch.options(arguments));
  if (!arguments.record.empty()) record(arguments, build, registry, progress);
  return report;
}

Report judge_snapshot(const Arguments& arguments, const Registry& registry) {
  const Stopwatch stopwatch;
  const auto text = read_input(arguments.replay, largest_snapshot);
  if (!text) throw UsageError("--replay: " + text.failure().message);
  ReplayHost host(parse_snapshot(text.value(), arguments.replay));

  host.guess(true);
  const Build build = resolve_order(host, overridden(host.order(), arguments.order));
  Words guesses = host.guesses();
  host.guess(false);
  Judgement judgement = judge(build, registry, arguments.selection);
  if (!guesses.empty()) {
    constexpr std::size_t most_named = 5;
    guesses.resize(std::min(guesses.size(), most_named));
    judgement.outcomes.push_back(
        skipped("snapshot.complete", SkipReason::not_recorded,
                say("The build was worked out without what the snapshot does not hold, such as {}",
                    in_prose(guesses))));
    if (judgement.verdict == Verdict::ready) judgement.verdict = Verdict::undetermined;
  }
  host.guess(true);
  return make_report(build, judgement, stopwatch.options(arguments));
}

}  // namespace buildcheck
