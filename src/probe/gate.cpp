// The only place where a RunRequest is made, and so where trust in the checkout is enforced.

#include "buildcheck/probe/probes.hpp"

namespace buildcheck {
namespace {

/// Lists of folders. Where the checkout sets one, the folders that cannot reach it are kept.
const Words& folder_variables() {
  static const Words names =
      split("PATH LD_LIBRARY_PATH LIBRARY_PATH CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH PYTHONPATH ROCM_PATH");
  return names;
}

/// What every program gets: messages are matched in English, and tools must leave nothing behind.
std::map<std::string, std::string> base_environment(const Probes& probes) {
  std::map<std::string, std::string> environment = probes.os().language_variables;
  environment["CCACHE_DISABLE"] = "1";
  environment["PYTHONDONTWRITEBYTECODE"] = "1";
  for (const auto& name : probes.os().temporary_variables) environment[name] = scratch;
  for (const auto& name : probes.os().system_variables) {
    if (const auto value = probes.host().variable(name)) environment[name] = *value;
  }
  return environment;
}

/// Handed on only if the checkout did not set them.
const Words& other_variables() {
  static const Words names = split(
      "XDG_CONFIG_HOME SUDO_UID GIT_CONFIG_GLOBAL CUDA_VISIBLE_DEVICES "
      "HOME LD_PRELOAD COMPILER_PATH GCC_EXEC_PREFIX JAVA_HOME CONDA_PREFIX VIRTUAL_ENV "
      "PYTHONHOME PYTHONNOUSERSITE PYTHONUSERBASE PYENV_ROOT PYENV_VERSION "
      "ASDF_DIR ASDF_DATA_DIR ASDF_PYTHON_VERSION ASDF_BAZEL_VERSION "
      "HIP_PATH HIP_CLANG_PATH HIP_PLATFORM HSA_OVERRIDE_GFX_VERSION ROCM_TARGET_LST ROCR_VISIBLE_DEVICES");
  return names;
}

}  // namespace

bool steers_tools(std::string_view variable) {
  return has(folder_variables(), variable) || has(other_variables(), variable);
}

std::optional<Failure> Probes::refusal(const Launch& launch) const {
  if (trusts_checkout_) return std::nullopt;
  const Program& program = launch.program;
  const auto refuse = [&](std::string_view reason) {
    return Failure{Cause::untrusted,
                   say("{} was not run, since {}; --trust-source allows it", program, reason)};
  };
  // A config file can set the variables from which buildcheck works out defaults and fixes.
  const bool is_steered = other_untrusted_ && program.located_by != Supplier::user;
  if ((is_steered || program.located_by == Supplier::checkout) && may_be_in_checkout(program.path)) {
    // An activated virtual environment in the checkout is the user's own choice.
    const auto users_own = find_program(program.path.name(), Variables::inherited_from(*host_));
    if (!users_own || users_own->path != program.path) return refuse("the checkout supplies it");
  }
  if ((program.named_by == Supplier::checkout || (is_steered && !launch.usual_name.empty())) &&
      !Pattern(replace_all(os().program_file, "{}", launch.usual_name)).matches(program.path.name())) {
    return refuse("the checkout names it, and it is not named like the tool that it stands for");
  }
  return std::nullopt;
}

bool Probes::is_suspect(const Setting& setting) const {
  return !trusts_checkout_ && setting.origin.supplier == Supplier::checkout;
}

Words Probes::withheld_variables(const Variables& variables) const {
  Words withheld;
  const std::string separator(1, machine().platform.list_separator());
  for (const auto& assignment : variables.changes()) {
    const std::string name = cut(assignment, '=').first;
    const auto setting = variables.find(name);
    if (!setting || !is_suspect(*setting)) continue;
    const auto is_withheld = [&](const std::string& entry) { return may_reach_checkout(path(entry)); };
    if (has(other_variables(), name) ||
        (has(folder_variables(), name) && std::ranges::any_of(split(setting->value, separator), is_withheld)))
      withheld.push_back(name);
  }
  return withheld;
}

std::map<std::string, std::string> Probes::environment_for(const Variables& variables) const {
  std::map<std::string, std::string> environment;
  const std::string separator(1, machine().platform.list_separator());
  Words lists = folder_variables();
  append(lists, os().compiler_search_variables);
  for (const auto& name : lists) {
    const auto setting = variables.find(name);
    if (!setting) continue;
    Words folders;
    for (const auto& entry : split(setting->value, separator)) {
      const bool has_placeholder = contains(entry, "$");
      if (is_suspect(*setting) && (may_reach_checkout(path(entry)) || has_placeholder)) continue;
      // Python imports whatever it finds, so it is kept out of the checkout whoever set the variable.
      if (name == "PYTHONPATH" && !trusts_checkout_ && (may_be_in_checkout(path(entry)) || has_placeholder))
        continue;
      folders.push_back(path(entry).text());
    }
    if (!folders.empty()) environment[name] = join(folders, separator);
  }
  for (const auto& name : other_variables()) {
    const auto setting = variables.find(name);
    if (setting && !is_suspect(*setting)) environment[name] = setting->value;
  }
  return environment;
}

Result<RunOutput> Probes::run(const Launch& launch, const Variables& variables) const {
  if (const auto refused = refusal(launch)) return *refused;
  RunRequest request{
      .steps = {{launch.program.text()}},
      .environment = launch.environment,
      .files = launch.files,
      .input = launch.input,
      .inherits_environment = launch.inherits_environment,
      .caching = launch.caching,
      .probe = {launch.probe, launch.program.text(), launch.inputs, environment_for(variables)},
      .is_shortcut = launch.is_shortcut,
      .read_in_errors = launch.read_in_errors};
  append(request.steps[0], launch.arguments);
  if (!launch.then_run.empty()) request.steps.push_back({say("{}/{}", scratch, launch.then_run)});
  request.environment.insert(request.probe.variables.begin(), request.probe.variables.end());
  request.environment.merge(base_environment(*this));
  return host_->run(request);
}

}  // namespace buildcheck
