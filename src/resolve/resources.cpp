#include "buildcheck/resolve/resources.hpp"

#include <cmath>

#include "buildcheck/probe/bazel.hpp"
#include "buildcheck/probe/system.hpp"
#include "buildcheck/resolve/fixes.hpp"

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

/// For a command that goes on to its build step after "&&".
Words with_jobs(Words words, std::int64_t count) {
  static const Pattern option(R"((-[a-zA-Z]*j|--jobs=|--parallel=)\d*|--jobs|--parallel)");
  const auto step = std::ranges::find(words, "&&");
  const auto given =
      std::find_if(step, words.end(), [](const std::string& word) { return option.matches(word); });
  if (given == words.end()) {
    words.insert(std::find(step + 1, words.end(), "&&"), say("-j{}", count));
    return words;
  }
  *given = say("{}{}", given->starts_with("--") ? "-j" : given->substr(0, given->rfind('j') + 1), count);
  if (given + 1 != words.end() && to_integer(*(given + 1))) words.erase(given + 1);
  return words;
}

/// A script that fits its jobs to the machine does not see a container's limits.
Jobs default_jobs_of_script(const Build& build, const Jobs& otherwise) {
  const ScriptNeeds& script = build.needs.script;
  if (script.default_jobs > 0)
    return {static_cast<std::int64_t>(script.default_jobs), "the script's default"};
  if (build.request.jobs || script.default_memory_per_job == 0) return otherwise;
  const double by_cpus = build.probes.machine().usable_cpus / script.default_cpus_per_job;
  const double by_memory = static_cast<double>(read_memory(build.probes)->machine_bytes) / gibibyte /
                           script.default_memory_per_job;
  return {
      static_cast<std::int64_t>(std::max(1.0, std::min(by_cpus, by_memory))),
      say("{} is not set, so the script goes by the whole machine's CPUs and memory", script.jobs_variable)};
}

Jobs cmake_jobs(const Build& build, const Jobs& otherwise) {
  // `make -j` starts every job that is ready.
  constexpr std::int64_t unlimited = 500;
  const auto jobs = [&](const std::string& text, const std::string& reason) {
    const std::int64_t count = to_integer(text).value_or(otherwise.count);
    return count > 0 ? Jobs{std::min<std::int64_t>(count, INT32_MAX), reason}
                     : Jobs{unlimited, reason + ", with no limit"};
  };
  const ScriptNeeds& script = build.needs.script;
  if (build.runs_script()) {
    const auto given = build.shell.find(script.jobs_variable);
    return given ? jobs(given->value, script.jobs_variable) : default_jobs_of_script(build, otherwise);
  }
  if (build.cmake.command.jobs) return jobs(build.cmake.command.jobs->value, "the command");
  if (build.request.jobs) return otherwise;
  if (const auto level = build.shell.find("CMAKE_BUILD_PARALLEL_LEVEL"))
    return jobs(level->value, "CMAKE_BUILD_PARALLEL_LEVEL");
  const auto count = jobs_in(split(build.shell.text("MAKEFLAGS")));
  if (count && !contains(build.setup.text("-DCMAKE_GENERATOR"), "Ninja")) return jobs(*count, "MAKEFLAGS");
  return otherwise;
}

}  // namespace

Jobs planned_jobs(const Build& build) {
  const int cpus = count_cpus(build.probes);
  Jobs jobs{cpus, "one for each usable CPU"};
  if (build.request.jobs) jobs = {*build.request.jobs, "--build-jobs"};
  if (!uses_bazel(build)) return cmake_jobs(build, jobs);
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

std::int64_t threads_per_job(const Build& build) {
  const Resources& resources = build.needs.resources;
  const auto given = to_integer(build.shell.text(resources.threads_variable));
  constexpr std::int64_t most_threads = 1000;
  // nvcc takes 0 for one thread on each CPU.
  if (given == 0) return count_cpus(build.probes);
  return std::clamp<std::int64_t>(given.value_or(std::llround(resources.default_threads)), 1, most_threads);
}

Fix limit_jobs(const Build& build, std::int64_t count) {
  const std::string summary = say("Run {} at a time", counted(count, "job"));
  if (uses_bazel(build)) return {summary, {SetOption{say("--jobs={}", count)}}};
  if (build.runs_script())
    return {summary, {shell_variable(build, build.needs.script.jobs_variable, std::to_string(count))}};
  if (!has(build.request.words(), "&&"))
    return {summary, {SetJobs{build.cmake.build_folder, static_cast<int>(count)}}};
  return {summary, {SetCommand{with_jobs(build.request.words(), count)}}};
}

std::int64_t open_files_limit(const Build& build) {
  // Bazel raises its soft limit by itself.
  const Machine& machine = build.probes.machine();
  return uses_bazel(build) ? machine.open_files_hard_limit
                           : build.request.open_files.value_or(machine.open_files_soft_limit);
}

Setting output_folder(const Build& build) {
  if (!uses_bazel(build))
    return {build.cmake.build_folder.text(),
            {.place = uses_cmake(build) ? "CMake's build folder" : "where setuptools builds"}};
  const auto folder = [&](const std::string& path, const std::string& reason) {
    return Setting{build.probes.path(with_home_expanded(build, path)).text(), {.place = reason}};
  };
  if (const auto base = build.bazel.last_startup("output_base")) {
    return folder(base->value, say("--output_base in {}", base->origin.place));
  }
  const bool is_in_command = has(build.bazel.command.startup, "output_user_root", &Option::name);
  const auto program = build.probes.find_program(build.tool_command.front(), build.shell);
  if (const auto imposed =
          program && !is_in_command ? imposed_output_root(build.probes, program.value()) : std::nullopt) {
    return folder(imposed->text(), say("set by the wrapper {}", program.value()));
  }
  if (const auto root = build.bazel.last_startup("output_user_root")) {
    return folder(root->value, say("--output_user_root in {}", root->origin.place));
  }
  if (build.os().has_drive_letters())
    return folder(
        say("{}/_bazel_{}", build.shell.home().value_or(Setting{}), lowercase(build.shell.text("USERNAME"))),
        "Bazel's default");
  if (const auto tests = build.shell.find("TEST_TMPDIR")) return folder(tests->value, "TEST_TMPDIR");
  const auto cache = build.shell.find("XDG_CACHE_HOME");
  if (cache && !pins_bazel_before(build, {7, 2})) {
    return folder(cache->value + "/bazel", "Bazel's default under XDG_CACHE_HOME");
  }
  return folder(build.shell.find("HOME") ? "~/.cache/bazel" : "/tmp", "Bazel's default");
}

Fix move_output(const Build& build, const Path& parent) {
  const Path folder =
      parent / (build.os().has_drive_letters() ? "tmp" : build.subject.project->name + "-output");
  const std::string summary = say("Let the build write under {}", folder);
  if (uses_cmake(build) && !build.runs_script()) return {summary, {SetOption{say("-B{}", folder)}}};
  if (build.runs_pip() && !build.subject.checkout)
    return {say("Let pip build under {}", parent), {SetVariable{"TMPDIR", parent.text()}}};
  if (!uses_bazel(build))
    return {say("The script builds inside the checkout, so move that under {}", parent)};
  const std::string option = build.bazel.last_startup("output_base") ? "output_base" : "output_user_root";
  if (const std::string& variable = build.needs.script.startup_variable; build.runs_script()) {
    return {
        summary,
        {shell_variable(build, variable,
                        std::string(trim(say("{} --{}={}", build.shell.text(variable), option, folder))))}};
  }
  Fix without_old;
  for (const auto& old : build.bazel.command.startup) {
    if (old.name == option) without_old.edits.emplace_back(RemoveOptions{old.spelled});
  }
  BuildRequest request = apply_fix(build.request, without_old);
  request.command.insert(request.command.begin() + 1, {say("--{}={}", option, folder)});
  return {summary, {SetCommand{request.words()}}};
}

}  // namespace buildcheck
