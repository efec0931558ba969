#pragma once

#include "cli/arguments.hpp"
#include "cli/run.hpp"
#include "engine/judge.hpp"

namespace buildcheck {

/// What each command works with.
struct Context {
  const Arguments& arguments;
  Host& host;
  const Registry& registry;
  PageStyle style;
  Progress progress;
};

/// What goes to stdout, and the exit code.
struct Output {
  std::string text;
  ExitCode code = exit_ready;
};

inline ExitCode exit_code_of(Verdict verdict) {
  constexpr std::array codes{exit_ready, exit_blocked, exit_undetermined};
  return codes.at(static_cast<std::size_t>(verdict));
}

Output run_judge(const Context& context);
Output run_plan(const Context& context);
Output run_releases(const Context& context);
Output run_explain(const Context& context);

}  // namespace buildcheck
