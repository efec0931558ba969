#include "buildcheck/resolve/python.hpp"

#include "buildcheck/resolve/fixes.hpp"

namespace buildcheck {

bool uses_host_python(const Build& build) {
  return !build.needs.python.is_hermetic && !build.needs.python.programs.empty();
}

Result<Python> selected_python(const Build& build) {
  const PythonNeeds& needs = build.needs.python;
  const auto chosen = needs.is_hermetic ? std::nullopt : build.setup.find_first(needs.variables);
  if (chosen) {
    const auto program = build.probes.find_program(chosen->second, build.setup);
    if (program) return ask_python(build.probes, program.value(), build.setup);
    return Failure{program.failure().cause, say("{} ({} in {})", program.failure().message, chosen->first,
                                                chosen->second.origin.place)};
  }
  for (const auto& name : needs.programs) {
    const auto program = build.probes.find_program(name, build.setup);
    if (program) return ask_python(build.probes, program.value(), build.setup);
  }
  return Failure{Cause::absent, say("{} is not on PATH", in_prose(needs.programs, "or"))};
}

Fix choose_python(const Build& build, const std::string& summary, const std::string& choice) {
  return {summary, option_edits(build, build.needs.python.select, choice)};
}

std::vector<Fix> other_pythons(const Build& build) {
  const auto installed = installed_pythons(build.probes, build.shell);
  const Words& versions = build.needs.python.versions;
  std::vector<Fix> candidates;
  for (auto version = versions.rbegin(); version != versions.rend(); ++version) {
    for (const auto& program : installed) {
      if (program.path.name() != "python" + *version) continue;
      candidates.push_back(
          choose_python(build, say("Build with the Python {} at {}", *version, program), program.text()));
    }
  }
  return candidates;
}

Fix pip_install(const Python& python, const Words& requirements) {
  Words command{python.program.text(), "-m", "pip", "install"};
  // A distribution's own Python takes packages only in the user's folder, and only when told so.
  if (python.is_externally_managed) append(command, {"--user", "--break-system-packages"});
  append(command, requirements);
  return {say("Install into Python {}", python.minor()), {ManualStep{command}}};
}

}  // namespace buildcheck
