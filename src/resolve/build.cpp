#include "buildcheck/resolve/build.hpp"

#include "buildcheck/probe/bazel.hpp"
#include "resolve/configure.hpp"

namespace buildcheck {
namespace {

/// Where the command would be typed: here, unless --source names another place.
Path build_folder(Host& host, const Subject& subject) {
  const Path& here = host.machine().working_folder;
  return subject.checkout && !here.is_within(*subject.checkout) ? *subject.checkout : here;
}

std::vector<Setting> documented_command(const Build& build) {
  std::vector<Setting> command;
  for (const auto& word : build.needs.command)
    command.push_back({word, {Supplier::builtin, "the documented command"}});
  if (!build.probes.find_program("bazel", build.shell) &&
      build.probes.find_program("bazelisk", build.shell)) {
    command.front().value = "bazelisk";
  }
  return command;
}

RcStandIns stand_ins_for(Build& build) {
  const Needs& needs = build.needs;
  RcStandIns stand_ins{needs.bazel.rc_lines, needs.bazel.configs, needs.bazel.legacy_rc,
                       needs.configure.file};
  build.is_configured =
      build.subject.checkout && build.probes.exists(*build.subject.checkout / needs.configure.file);
  if (!build.is_configured) {
    DefaultAnswers answers = answer_by_default(build.probes, build.shell, needs.configure);
    stand_ins.configure_lines = std::move(answers.rc_lines);
    build.unanswered = std::move(answers.unanswered);
  }
  return stand_ins;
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
  if (build.bazel.has_option("--incompatible_strict_action_env") ||
      build.bazel.has_option("--experimental_strict_action_env")) {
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

Build resolve_for(Host& host, const Subject& subject, const BuildRequest& request,
                  const std::string& accelerator, const Words& implied_options) {
  const Variables shell = shell_variables(host, request);
  Build build{.subject = subject,
              .request = request,
              .probes = {host, build_folder(host, subject), subject.checkout, request.trusts_checkout},
              .accelerator = accelerator,
              .implied_options = implied_options,
              .shell = shell,
              .setup = shell,
              .steps = shell};
  // The needs give the command and the stand-ins, and then the invocation decides the rest of the needs.
  build.needs = build.needs_at(subject.known_release());
  if (request.command.empty()) {
    build.request.command = documented_command(build);
    build.request.is_documented_command = true;
  }
  build.bazel = read_bazel_invocation(build.probes, shell, build.request.command, implied_options,
                                      stand_ins_for(build));
  build.setup = setup_variables(build);
  build.steps = step_variables(build);
  build.needs = build.needs_at(subject.known_release());
  return build;
}

}  // namespace

std::string Build::target_name() const {
  const auto& targets = subject.project->targets;
  const auto built = std::ranges::find(targets, accelerator, &Target::accelerator);
  return subject.is_target_named || built == targets.end() ? subject.target.name : built->name;
}

Words Build::labels() const {
  Words labels;
  for (const auto& target : bazel.targets) {
    if (!target.value.starts_with('-')) labels.push_back(target.value);
  }
  return labels;
}

Needs Build::needs_at(const Version& release) const {
  const auto has_option = [this](const std::string& word) { return bazel.has_option(word); };
  return needs_of(*subject.project, {probes, release, accelerator, setup, has_option, labels()});
}

Build Build::with(const Fix& fix) const { return resolve(probes.host(), subject, apply_fix(request, fix)); }

std::optional<Version> pinned_bazel(const Build& build) {
  const auto pin = build.subject.checkout ? read_bazel_pin(build.probes, *build.subject.checkout) : Failure{};
  if (auto version = pin ? Version::parse(pin->version.value) : std::nullopt) return version;
  const BazelNeeds& needs = build.needs.bazel;
  return Version::parse(needs.pin.value.empty() ? needs.tested.value : needs.pin.value);
}

Build resolve(Host& host, const Subject& subject, const BuildRequest& request) {
  const std::string& named = subject.target.accelerator;
  Build build = resolve_for(host, subject, request, named, {});
  for (const auto& accelerator : build.needs.accelerators) {
    if (named.empty() && accelerator.is_on) return resolve_for(host, subject, request, accelerator.name, {});
    if (named == accelerator.name && !accelerator.is_on)
      return resolve_for(host, subject, request, named, accelerator.options);
  }
  return build;
}

}  // namespace buildcheck
