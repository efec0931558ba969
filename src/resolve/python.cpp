#include "buildcheck/resolve/python.hpp"

#include "buildcheck/host/extract.hpp"
#include "buildcheck/resolve/fixes.hpp"

namespace buildcheck {

namespace {

/// An interpreter whose name does not tell must be asked.
std::string minor_of(const Build& build, const Program& program) {
  if (build.os().names_pythons_by_version) return replace_all(program.path.name(), "python", "");
  const auto python = ask_python(build.probes, program, build.setup);
  return python ? python->minor() : "";
}

}  // namespace

bool uses_host_python(const Build& build) {
  const PythonNeeds& needs = build.needs.python;
  return !needs.programs.empty() && (!needs.is_hermetic || !needs.packer_variable.empty());
}

std::optional<Setting> requested_python(const Build& build) {
  // A CMake option that was never given is cached as OFF.
  const std::string& variable = build.needs.python.request_variable;
  return variable.empty() || build.has_option(variable + "=OFF") ? std::nullopt : build.setup.find(variable);
}

Result<Python> python_on_path(const Build& build) {
  if (const auto launcher = build.system().launching_python(build))
    return *launcher ? ask_python(build.probes, launcher->value(), build.shell) : launcher->failure();
  const PythonNeeds& needs = build.needs.python;
  const std::string requested = requested_python(build).value_or(needs.least_request).value;
  const std::string minor = Version::parse(requested).value_or(Version{3}).shortened(2).text();
  Words names;
  // A site's own check may ask for the Python of a build that needs none.
  for (const auto& name : needs.programs.empty() ? Words{"python3", "python"} : needs.programs) {
    names.push_back(replace_all(name, "{}", minor));
    const auto program = build.probes.find_program(names.back(), build.setup);
    if (program) return ask_python(build.probes, program.value(), build.setup);
  }
  return Failure{Cause::absent, say("{} is not on PATH", in_prose(names, "or"))};
}

Result<Python> selected_python(const Build& build) {
  const PythonNeeds& needs = build.needs.python;
  const auto chosen =
      build.setup.find_first(needs.is_hermetic ? Words{needs.packer_variable} : needs.variables);
  if (!chosen) return python_on_path(build);
  const auto program = build.probes.find_program(chosen->second, build.setup);
  if (program) return ask_python(build.probes, program.value(), build.setup);
  return Failure{program.failure().cause,
                 say("{} ({} in {})", program.failure().message, chosen->first, chosen->second.origin.place)};
}

Fix choose_python(const Build& build, const std::string& summary, const std::string& choice,
                  const std::string& minor) {
  if (const auto edit = build.system().launch_with_python(build, choice)) return {summary, {*edit}};
  Words options;
  for (const auto& option : build.needs.python.select)
    options.push_back(replace_all(option, "{minor}", minor));
  return {summary, option_edits(build, options, choice)};
}

std::vector<Fix> other_pythons(const Build& build) {
  if (build.needs.python.is_hermetic) return {};
  const auto installed = installed_pythons(build.probes, build.setup);
  Words versions = build.needs.python.versions;
  // The version that was asked for is tried first.
  const std::string requested = requested_python(build).value_or(Setting{}).value;
  if (std::erase(versions, requested) > 0) versions.push_back(requested);
  std::vector<Fix> candidates;
  for (auto version = versions.rbegin(); version != versions.rend(); ++version) {
    for (const auto& program : installed) {
      if (minor_of(build, program) != *version) continue;
      candidates.push_back(choose_python(build, say("Build with the Python {} at {}", *version, program),
                                         program.text(), *version));
    }
  }
  return candidates;
}

Result<ExtendedPackage> extended_package(const Build& build) {
  const ExtensionNeeds& needs = build.needs.python.extension;
  const auto python = selected_python(build);
  if (!python) return python.failure();
  const auto cuda_and_rocm = [&](const std::string& text) {
    Words releases;
    for (const auto& pattern : {needs.cuda, needs.rocm}) {
      const auto found = pattern ? pattern->find(text) : std::nullopt;
      releases.push_back(found ? found->groups[0] : "");
    }
    return releases;
  };
  for (const auto& folder : python->import_folders) {
    const Path file = folder / needs.file;
    const auto releases =
        extract_from<Words>(build.probes.host(), file, {"package.built-for"}, cuda_and_rocm);
    if (releases.is(Cause::absent)) continue;
    if (!releases) return releases.failure();
    return ExtendedPackage{file, Version::parse(releases->at(0)), Version::parse(releases->at(1))};
  }
  return Failure{Cause::absent, say("Python {} has no {}", python->minor(), needs.file)};
}

Fix pip_install(const Python& python, const Words& requirements) {
  Words command{python.program.text(), "-m", "pip", "install"};
  // A distribution's own Python takes packages only in the user's folder, and only when told so.
  if (python.is_externally_managed) append(command, {"--user", "--break-system-packages"});
  return {say("Install into Python {}", python.minor()),
          {Install{PackageManager::pip, requirements, command}}};
}

}  // namespace buildcheck
