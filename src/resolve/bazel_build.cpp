#include "buildcheck/probe/bazel.hpp"
#include "resolve/configure.hpp"
#include "resolve/systems.hpp"

namespace buildcheck {
namespace {

RcStandIns stand_ins_for(Build& build) {
  const Needs& needs = build.needs;
  RcStandIns stand_ins{needs.bazel.rc_lines, needs.bazel.configs, needs.bazel.legacy_rc,
                       needs.configure.file};
  if (build.runs_script()) stand_ins.rewritten_file = needs.script.rewrites;
  build.is_configured = build.subject.checkout && !needs.configure.file.empty() &&
                        build.probes.exists(*build.subject.checkout / needs.configure.file);
  if (!build.is_configured && !needs.configure.script.empty()) {
    DefaultAnswers answers = answer_by_default(build.probes, build.shell, needs.configure);
    stand_ins.configure_lines = std::move(answers.rc_lines);
    build.unanswered = std::move(answers.unanswered);
  }
  return stand_ins;
}

/// A default answer that repeats a variable is supplied by whoever set that.
void trace_default_answers(Build& build) {
  for (const auto& answer : build.needs.configure.answers) {
    const auto given = build.is_configured ? std::nullopt : build.shell.find(answer.variable);
    if (!given || given->origin.supplier != Supplier::checkout) continue;
    for (auto& option : build.bazel.options) {
      const auto is_repeated = [&](const std::string& word) { return contains(option.value, word); };
      if (option.origin.supplier == Supplier::builtin &&
          std::ranges::any_of(split(given->value), is_repeated))
        option.origin.supplier = Supplier::checkout;
    }
  }
}

/// --action_env also reaches repository rules, where --repo_env wins whichever comes last.
Variables setup_variables(const Build& build) {
  Variables variables = build.shell;
  for (const char* option : {"action_env", "repo_env"}) {
    for (const auto& assignment : build.bazel.all(option)) {
      const auto [name, value] = cut(assignment.value, '=');
      if (contains(assignment.value, "=")) variables.set(name, {value, assignment.origin});
    }
  }
  return variables;
}

/// Bazel's actions inherit only PATH, LD_LIBRARY_PATH and what --action_env names.
Variables step_variables(const Build& build) {
  Variables variables = Variables::none(build.probes.host());
  const bool is_strict = build.bazel.has_option("--incompatible_strict_action_env") ||
                         build.bazel.has_option("--experimental_strict_action_env");
  if (is_strict && build.os().has_posix_shell) {
    variables.set("PATH", {"/bin:/usr/bin:/usr/local/bin", {.place = "--incompatible_strict_action_env"}});
  } else {
    for (const char* name : {"PATH", "LD_LIBRARY_PATH"})
      variables.set(name, build.shell.find(name).value_or(Setting{}));
  }
  for (const auto& assignment : build.bazel.all("action_env")) {
    const auto [name, value] = cut(assignment.value, '=');
    if (contains(assignment.value, "=")) {
      variables.set(name, {value, assignment.origin});
    } else if (steers_tools(name)) {
      variables.set(name, build.shell.find(name).value_or(Setting{}));
    }
  }
  return variables;
}

}  // namespace

void resolve_bazel(Build& build) {
  Words implied = build.implied_options;
  std::erase_if(implied, [&](const std::string& word) { return is_scripts_own(build, word); });
  build.bazel =
      read_bazel_invocation(build.probes, build.shell, build.tool_command, implied, stand_ins_for(build));
  trace_default_answers(build);
  build.setup = setup_variables(build);
  build.steps = step_variables(build);
}

std::optional<Setting> bazel_pin(const Build& build) {
  const auto pin = build.subject.checkout ? read_bazel_pin(build.probes, *build.subject.checkout) : Failure{};
  if (pin && Version::parse(pin->version.value)) return pin->version;
  const Setting& in_table = build.needs.bazel.pin;
  return in_table.value.empty() ? std::nullopt : std::optional(in_table);
}

bool pins_bazel_before(const Build& build, const Version& version) {
  const auto pin = pinned_bazel(build);
  return pin && *pin < version;
}

std::optional<Version> pinned_bazel(const Build& build) {
  return Version::parse(bazel_pin(build).value_or(build.needs.bazel.tested).value);
}

}  // namespace buildcheck
