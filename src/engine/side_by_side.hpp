#pragma once

#include <atomic>
#include <future>
#include <vector>

namespace buildcheck {

/// Calls `job` with each index up to `count`. They start in order, so a job may wait for an earlier one.
/// Most wait for a program, so the threads outnumber the CPUs; but one is started only while jobs are left.
template <class Job>
void side_by_side(std::size_t count, const Job& job, std::size_t most_threads = 32) {
  std::atomic<std::size_t> taken;
  const auto work = [&] {
    for (std::size_t index = taken++; index < count; index = taken++) job(index);
  };
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < std::min(count, most_threads) && taken < count)
    helpers.push_back(std::async(std::launch::async | std::launch::deferred, work));
  work();
  for (auto& helper : helpers) helper.get();
}

}  // namespace buildcheck
