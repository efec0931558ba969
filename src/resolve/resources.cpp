#include "buildcheck/resolve/resources.hpp"

#include <cmath>

#include "buildcheck/probe/bazel.hpp"
#include "buildcheck/probe/system.hpp"

namespace buildcheck {
namespace {

/// A count as Bazel writes it: "8", "auto", "HOST_CPUS-1", "HOST_CPUS*.5".
std::optional<std::int64_t> evaluate(const std::string& text, int cpus) {
  static const Pattern formula(R"(^(?:auto|HOST_CPUS)(?:([-*])([\d.]+))?$)");
  auto count = to_real(text);
  if (const auto found = formula.find(text)) {
    const double operand = to_real(found->groups[1]).value_or(0);
    count = found->groups[0] == "*" ? cpus * operand : cpus - operand;
  }
  if (!count || !std::isfinite(*count)) return std::nullopt;
  constexpr double most_jobs = 5000;  // Bazel's own ceiling
  return std::llround(std::clamp(*count, 1.0, most_jobs));
}

std::string with_home_expanded(const Build& build, const std::string& path) {
  return path == "~" || path.starts_with("~/") ? build.shell.text("HOME") + path.substr(1) : path;
}

}  // namespace

Jobs planned_jobs(const Build& build) {
  const int cpus = count_cpus(build.probes);
  Jobs jobs{cpus, "one for each usable CPU"};
  if (build.request.jobs) jobs = {*build.request.jobs, "--build-jobs"};
  if (const auto given = build.bazel.last("jobs"); given && evaluate(given->value, cpus)) {
    jobs = {evaluate(given->value, cpus).value(), say("--jobs in {}", given->origin.place)};
  }
  auto local = build.bazel.last("local_cpu_resources");
  for (const auto& resource : build.bazel.all("local_resources")) {
    if (resource.value.starts_with("cpu=")) local = {cut(resource.value, '=').second, resource.origin};
  }
  if (const auto allowed = local ? evaluate(local->value, cpus) : std::nullopt;
      allowed && *allowed < jobs.count) {
    jobs = {*allowed, say("the local CPU resources in {}", local->origin.place)};
  }
  return jobs;
}

Fix limit_jobs(std::int64_t count) {
  return {say("Run {} at a time", counted(count, "job")), {SetOption{say("--jobs={}", count)}}};
}

Setting output_folder(const Build& build) {
  const auto folder = [&](const std::string& path, const std::string& reason) {
    return Setting{build.probes.path(with_home_expanded(build, path)).text(), {.place = reason}};
  };
  if (const auto base = build.bazel.last_startup("output_base")) {
    return folder(base->value, say("--output_base in {}", base->origin.place));
  }
  const bool is_in_command = has(build.bazel.command.startup, "output_user_root", &Option::name);
  const auto program = build.probes.find_program(build.request.command.front(), build.shell);
  if (const auto imposed =
          program && !is_in_command ? imposed_output_root(build.probes, program.value()) : std::nullopt) {
    return folder(imposed->text(), say("set by the wrapper {}", program.value()));
  }
  if (const auto root = build.bazel.last_startup("output_user_root")) {
    return folder(root->value, say("--output_user_root in {}", root->origin.place));
  }
  if (const auto tests = build.shell.find("TEST_TMPDIR")) return folder(tests->value, "TEST_TMPDIR");
  const auto cache = build.shell.find("XDG_CACHE_HOME");
  if (cache && pinned_bazel(build) >= Version{7, 2}) {
    return folder(cache->value + "/bazel", "Bazel's default under XDG_CACHE_HOME");
  }
  return folder(build.shell.find("HOME") ? "~/.cache/bazel" : "/tmp", "Bazel's default");
}

Fix move_output(const Build& build, const Path& folder) {
  const std::string option = build.bazel.last_startup("output_base") ? "output_base" : "output_user_root";
  Fix without_old;
  for (const auto& old : build.bazel.command.startup) {
    if (old.name == option) without_old.edits.emplace_back(RemoveOptions{old.spelled});
  }
  BuildRequest request = apply_fix(build.request, without_old);
  request.command.insert(request.command.begin() + 1, {say("--{}={}", option, folder)});
  return {say("Let the build write under {}", folder), {SetCommand{request.words()}}};
}

}  // namespace buildcheck
