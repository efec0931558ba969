#include "engine/releases.hpp"

#include <atomic>
#include <future>

namespace buildcheck {

std::vector<ReleaseVerdict> judge_releases(Host& host, const Subject& subject, const BuildRequest& request,
                                           const Registry& registry, const Selection& selection,
                                           const Progress& progress) {
  const auto judge_release = [&](const Version& release) {
    const Subject named{.project = subject.project,
                        .target = subject.target,
                        .is_target_named = true,
                        .release = release,
                        .release_from = "arguments",
                        .named_release = release,
                        .command_folder = subject.command_folder};
    const Outcomes outcomes = examine(resolve(host, named, request), registry, selection, progress);
    ReleaseVerdict result{release, verdict_of(outcomes, selection.is_strict)};
    for (const auto& outcome : outcomes) {
      if (stands_in_the_way(outcome, selection.is_strict)) {
        result.blocking.push_back(outcome);
      } else if (outcome.finding.status == Status::warn) {
        result.warnings.push_back(outcome);
      }
    }
    return result;
  };

  const auto& releases = subject.project->releases;
  std::vector<ReleaseVerdict> results(releases.size());
  std::atomic<std::size_t> taken;
  const auto work = [&] {
    for (std::size_t index = taken++; index < results.size(); index = taken++)
      results[index] = judge_release(releases[releases.size() - 1 - index]);
  };
  // While one release waits for a test compile, others can be worked out.
  std::array<std::future<void>, 4> workers;
  for (auto& worker : workers) worker = std::async(std::launch::async | std::launch::deferred, work);
  for (auto& worker : workers) worker.get();
  return results;
}

}  // namespace buildcheck
