#include "engine/releases.hpp"

#include "engine/side_by_side.hpp"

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
                        .command_folder = subject.command_folder,
                        .site_checks = subject.site_checks};
    const Build build = resolve(host, subject.has_releases() ? named : subject, request);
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

  if (!subject.has_releases()) return {judge_release({})};
  const auto& releases = subject.project->releases;
  std::vector<ReleaseVerdict> results(releases.size());
  // Many more than the cores, since neighbouring releases wait for the same test compiles.
  constexpr std::size_t most_at_once = 16;
  side_by_side(
      releases.size(),
      [&](std::size_t index) { results[index] = judge_release(releases[releases.size() - 1 - index]); },
      most_at_once);
  return results;
}

}  // namespace buildcheck
