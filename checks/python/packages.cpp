#include "buildcheck/check.hpp"
#include "buildcheck/resolve/python.hpp"

namespace buildcheck {
namespace {

Finding judge(const Build& build) {
  const Python python = selected_python(build).value();
  Finding finding{.evidence = {say("the interpreter is {}", python.program)}};
  Words names;
  Words faults;
  Words requirements;
  for (const auto& package : build.needs.python.packages) {
    names.push_back(package.name);
    const auto version = python.package_version(package.name);
    if (!python.has_package(package.name)) {
      faults.push_back("no " + package.name);
      finding.status = std::max(finding.status, package.status);
      if (finding.symptom.empty()) finding.symptom = say("No module named '{}'", package.name);
    } else if (version && !package.version.takes(*version)) {
      faults.push_back(say("{} {} in place of {}", package.name, *version, package.version));
      finding.status = std::max(finding.status, Status::warn);
    } else {
      continue;
    }
    requirements.push_back(package.name + package.version.text());
  }
  finding.required = join(names, ", ");
  finding.summary = say("Python {} has {}", python.minor(), in_prose(faults.empty() ? names : faults));
  if (faults.empty()) return finding;
  finding.candidates = other_pythons(build);
  if (!python.has_package("pip")) finding.fixes = install(build, "First install pip", {"pip"});
  finding.fixes.push_back(pip_install(python, requirements));
  return finding;
}

}  // namespace

Check python_packages() {
  return {
      .id = "python.packages",
      .question = "Does the interpreter have the needed packages, at allowed versions?",
      .method =
          "Lists what the interpreter can import, without importing any of it. A version outside the "
          "release's "
          "range is a warning.",
      .prerequisites = {"python.version"},
      .applies =
          [](const Build& build) { return uses_host_python(build) && !build.needs.python.packages.empty(); },
      .run = judge};
}

}  // namespace buildcheck
