#include "engine/releases.hpp"

#include <atomic>
#include <future>

namespace buildcheck {

std::vector<ReleaseVerdict> judge_releases(Host& host, const Subject& subject, const BuildRequest& request,
                                           const std::function<Checks(const Build&)>& checks_for,
                                           const Progress& progress) {
  const auto judge_release = [&](const Version& release) {
    const Subject named{.project = subject.project,
                        .target = subject.target,
                        .is_target_named = true,
                        .release = release,
                        .release_from = "arguments",
                        .named_release = release,
                        .command_folder = subject.command_folder};
    const Build build = resolve(host, named, request);
    const auto [registry, selection] = checks_for(build);
    const Outcomes outcomes = examine(build, registry, selection, progress);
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
  // Neighbouring releases wait for the same test compiles, so it takes many to keep the CPUs busy.
  std::array<std::future<void>, 16> workers;
  for (auto& worker : workers) worker = std::async(std::launch::async | std::launch::deferred, work);
  for (auto& worker : workers) worker.get();
  return results;
}

}  // namespace buildcheck
