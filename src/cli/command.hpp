#pragma once

#include "cli/run.hpp"
#include "cli/setup.hpp"
#include "engine/judge.hpp"
#include "host/shared_host.hpp"
#include "report/explanation.hpp"

namespace buildcheck {

/// What each command works with.
struct Context {
  const Setup& setup;
  const Arguments& arguments = setup.arguments;
  SharedHost& host;
  /// Set if one is to be judged in place of the host.
  const Snapshot* snapshot = nullptr;
  /// The setup for another order, such as the one that a snapshot is to keep.
  std::function<Setup(const Order&)> set_up;
  PageStyle style;
  Progress progress;
  /// Prints a line on stderr.
  std::function<void(const std::string& line)> warn;
};

/// A refusal with lines of buildcheck's own to show after its message.
struct LongUsageError : UsageError {
  LongUsageError(const std::string& message, std::string lines)
      : UsageError(message), more(std::move(lines)) {}
  std::string more;
};

/// What goes to stdout, and the exit code.
struct Output {
  std::string text;
  int code = exit_ready;
};

inline ExitCode exit_code_of(Verdict verdict) {
  constexpr std::array codes{exit_ready, exit_blocked, exit_undetermined};
  return codes.at(static_cast<std::size_t>(verdict));
}

/// Sets a host and a context up, and takes them down again once the work is done.
using InContext = std::function<Output(const std::function<Output(const Context&)>& work)>;

/// It is also written to the files that --write names.
Report judged_report(const Context& context);
/// Writes those files for a command that could not be judged.
void write_refusal(const Arguments& arguments, Host& host, const std::string& reason);
/// With the checks of its causes run on this host, if a build is at hand.
Explanation explained(const Context& context, const logs::Reading& reading,
                      const std::optional<Build>& build);

/// `buildcheck run`. Its own words go to the console's error stream.
Output run_build(const InContext& in_context, const Console& console);
Output run_judge(const Context& context);
Output run_plan(const Context& context);
Output run_releases(const Context& context);
Output run_explain(const Context& context);
Output run_init(const Arguments& arguments, Host& own_host);
Output run_dashboard(const Arguments& arguments, Host& host);
Output run_diff(const Arguments& arguments, PageStyle style);

}  // namespace buildcheck
