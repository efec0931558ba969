#include <cmath>

#include "buildcheck/probe/system.hpp"
#include "systems/bazel/launcher.hpp"
#include "systems/bazel/system.hpp"
#include "systems/common/conventional.hpp"

namespace buildcheck {
namespace {

/// A count as Bazel writes it: "8", "auto", "HOST_CPUS-1", "HOST_CPUS*.5".
std::optional<std::int64_t> count_of(const std::string& text, int cpus) {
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

Jobs Bazel::jobs(const Build& build, const Jobs& otherwise) const {
  const BazelInvocation& invocation = details_.invocation;
  const int cpus = count_cpus(build.probes);
  Jobs planned = otherwise;
  if (const auto given = invocation.last("jobs"); given && count_of(given->value, cpus))
    planned = {count_of(given->value, cpus).value(), say("--jobs in {}", given->origin.place)};

  auto local = invocation.last("local_cpu_resources");
  for (const auto& resource : invocation.all("local_resources")) {
    if (resource.value.starts_with("cpu=")) local = {cut(resource.value, '=').second, resource.origin};
  }
  const auto allowed = local ? count_of(local->value, cpus) : std::nullopt;
  if (allowed && *allowed < planned.count)
    return {*allowed, say("the local CPU resources in {}", local->origin.place)};
  return planned;
}

Setting Bazel::output_folder(const Build& build) const {
  const auto folder = [&](const std::string& path, const std::string& reason) {
    return Setting{build.probes.path(with_home_expanded(build, path)).text(), {.place = reason}};
  };
  if (const auto base = bazel_of(build).last_startup("output_base")) {
    return folder(base->value, say("--output_base in {}", base->origin.place));
  }
  const bool is_in_command = has(bazel_of(build).command.startup, "output_user_root", &Option::name);
  const auto program = build.probes.find_program(build.system().reading().program, build.shell);
  if (const auto imposed =
          program && !is_in_command ? imposed_output_root(build.probes, program.value()) : std::nullopt) {
    return folder(imposed->text(), say("set by the wrapper {}", program.value()));
  }
  if (const auto root = bazel_of(build).last_startup("output_user_root")) {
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

Fix Bazel::move_output(const Build& build, const Path& parent) const {
  const Path folder = output_folder_under(build, parent);
  const std::string summary = say("Let the build write under {}", folder);
  const std::string name =
      details_.invocation.last_startup("output_base") ? "output_base" : "output_user_root";
  const std::string option = say("--{}={}", name, folder);
  if (const auto& script = reading().script) {
    const std::string& variable = script->startup_variable;
    const std::string options(trim(say("{} {}", build.shell.text(variable), option)));
    if (is_variable_name(variable)) return {summary, {SetVariable{variable, options}}};
    return {summary, {SetOption{say("{}={}", variable, options)}}};
  }
  Command command = build.request.command;
  for (const auto& old : details_.invocation.command.startup) {
    if (old.name == name) command.remove(old.spelled);
  }
  command.words.insert(command.words.begin() + 1, {option});
  return {summary, {SetCommand{command.typed()}}};
}

}  // namespace buildcheck
