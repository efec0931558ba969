#include "buildcheck/resolve/build.hpp"

#include "buildcheck/invocation/pip.hpp"
#include "buildcheck/resolve/cuda.hpp"
#include "buildcheck/resolve/python.hpp"
#include "buildcheck/resolve/rocm.hpp"
#include "resolve/systems.hpp"

namespace buildcheck {
namespace {

bool can_run(const Probes& probes, const Target& target, const std::vector<Setting>& command) {
  const CommandKind kind = kind_of(command);
  if (kind == CommandKind::pip) return target.script == "setup.py";
  if (kind == CommandKind::script)
    return probes.path(script_words(command).at(0).value).name() == target.script;
  return target.system == (kind == CommandKind::cmake ? BuildSystem::cmake : BuildSystem::bazel);
}

Target target_for(const Probes& probes, const Subject& subject, const std::vector<Setting>& command) {
  if (command.empty() || can_run(probes, subject.target, command)) return subject.target;
  const auto& targets = subject.project->targets;
  const auto fitting =
      std::ranges::find_if(targets, [&](const Target& target) { return can_run(probes, target, command); });
  if (fitting != targets.end() && !subject.is_target_named) return *fitting;
  throw UsageError(say("the command '{}' does not build {}{}",
                       kind_of(command) == CommandKind::pip ? command.at(0) : script_words(command).at(0),
                       subject.target.name,
                       fitting == targets.end() ? "" : say("; did you mean --target {}?", fitting->name)));
}

std::vector<Setting> documented_command(const Build& build) {
  const Path root = build.subject.checkout.value_or(build.probes.path("."));
  const std::string root_from_here = root == build.probes.path(".") ? "." : root.text();
  std::vector<Setting> command;
  for (const auto& word : build.needs.command) {
    command.push_back({replace_all(word, "{checkout}", root_from_here),
                       {Supplier::builtin, "the documented command", OriginKind::documented_command}});
  }
  if (command.at(0).value == "bazel" && !build.probes.find_program("bazel", build.shell) &&
      build.probes.find_program("bazelisk", build.shell)) {
    command[0].value = "bazelisk";
  }
  return command;
}

Words kinds_of_command(const Build& build) {
  if (!build.runs_pip()) return {build.runs_script() ? "script" : "tool"};
  return split(parse_pip_command(build.request.command)->is_isolated ? "script pip isolated" : "script pip");
}

Build resolve_for(Host& host, const Subject& subject, const BuildRequest& request,
                  const std::string& accelerator, const Words& implied_options) {
  const Variables shell = shell_variables(host, request);
  Build build{.subject = subject,
              .request = request,
              .probes = {host, subject.command_folder, subject.checkout, request.trusts_checkout,
                         request.untrusted_folder},
              .accelerator = accelerator,
              .implied_options = implied_options,
              .shell = shell,
              .setup = shell,
              .steps = shell};
  build.subject.target = target_for(build.probes, subject, request.command);
  // The needs give the command and the stand-ins, and then the invocation decides the rest of the needs.
  build.needs = build.needs_at(subject.known_release());
  if (request.command.empty() && build.needs.script.runs_in_checkout && subject.checkout &&
      subject.command_folder != subject.checkout) {
    Subject in_root = subject;
    in_root.command_folder = *subject.checkout;
    return resolve_for(host, in_root, request, accelerator, implied_options);
  }
  if (request.command.empty()) {
    build.request.command = documented_command(build);
    build.request.is_documented_command = true;
  }
  build.tool_command = build.runs_script() ? expand_script(build) : build.request.command;
  constexpr std::array resolvers{resolve_bazel, resolve_cmake, resolve_setuptools};
  resolvers.at(static_cast<std::size_t>(build.subject.target.system))(build);
  build.needs = build.needs_at(subject.known_release());
  return build;
}

}  // namespace

std::string Build::target_name() const {
  const auto& targets = subject.project->targets;
  const auto built = std::ranges::find_if(targets, [&](const Target& target) {
    return target.accelerator == accelerator && target.variant == subject.target.variant;
  });
  return subject.is_target_named || built == targets.end() ? subject.target.name : built->name;
}

bool Build::has_option(const std::string& word) const {
  return word.starts_with("-D") ? cmake.has_option(word) : bazel.has_option(word);
}

Words Build::labels() const {
  Words labels;
  for (const auto& target : bazel.targets) {
    if (!target.value.starts_with('-')) labels.push_back(target.value);
  }
  return labels;
}

Needs Build::needs_at(const Version& release) const {
  const auto is_in_effect = [this](const std::string& word) { return has_option(word); };
  return needs_of(*subject.project, {probes, release, accelerator, subject.target.variant, setup,
                                     is_in_effect, labels(), kinds_of_command(*this), join(request.words())});
}

Build Build::with(const Fix& fix) const { return resolve(probes.host(), subject, apply_fix(request, fix)); }

bool turns_itself_on(const Build& build, const Accelerator& accelerator) {
  if (!accelerator.is_on_if_found) return false;
  if (accelerator.name == "cuda") return find_cuda_root(build).has_value();
  if (build.needs.python.extension.package.empty())
    return find_in_rocm(build.probes, selected_rocm(build), {"bin/hipcc"}).has_value();
  const auto extended = extended_package(build);
  return extended && extended->rocm;
}

Build resolve(Host& host, const Subject& subject, const BuildRequest& request) {
  if (request.powershell && host.machine().platform.os != Os::windows)
    throw UsageError("a PowerShell script is accepted as the build command only on Windows");
  const std::string& named = subject.target.accelerator;
  Build build = resolve_for(host, subject, request, named, {});
  for (const auto& accelerator : build.needs.accelerators) {
    if (!named.empty() && named != accelerator.name) continue;
    const bool is_on = accelerator.is_on || turns_itself_on(build, accelerator);
    if (named.empty() && is_on) return resolve_for(host, subject, request, accelerator.name, {});
    if (!named.empty() && !is_on) return resolve_for(host, subject, request, named, accelerator.options);
  }
  return build;
}

}  // namespace buildcheck
