#pragma once

#include <chrono>
#include <functional>
#include <memory>

#include "host/local_host.hpp"

namespace buildcheck {

/// Runs programs, each in its own process group, with a null stdin, a deadline and a cap on output.
class ProcessRunner {
 public:
  /// On SIGINT, SIGTERM or SIGHUP: kills every group, calls `clean_up`, and dies of that signal.
  explicit ProcessRunner(std::function<void()> clean_up);
  ProcessRunner(const ProcessRunner&) = delete;
  ProcessRunner& operator=(const ProcessRunner&) = delete;
  ~ProcessRunner();

  /// Blocks until the program has ended. May be called from several threads.
  Result<RunOutput> run(const ProcessSpec& spec);

 private:
  struct Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace buildcheck
