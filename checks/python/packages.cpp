#include "buildcheck/check.hpp"
#include "buildcheck/probe/requirements.hpp"
#include "buildcheck/resolve/python.hpp"

namespace buildcheck::checks::python_packages {
namespace {

const Signature no_module{.symptom = "No module named '…'",
                          .reason = "The build's Python lacks a package",
                          .advice = "Install it with that interpreter: python -m pip install",
                          .variants = {"ImportError: No module named"},
                          .is_vague = true};
const Signature not_configured{.symptom = "python module … is not found",
                               .reason = "The build's Python lacks a package that the configure step needs",
                               .advice = "Install the requirements file and PyYAML with that interpreter",
                               .variants = {"tensor codegen failed", "Found Python Protobuf",
                                            "Is numpy installed?", "invalid command 'bdist_wheel'"}};
const Signature old_setuptools{.symptom = "'install_requires' must be a string or list of strings",
                               .reason = "setuptools is too old to read the requirements",
                               .advice = "Upgrade setuptools"};
const Signature bad_line{.symptom = "Invalid requirement",
                         .reason = "pip cannot read a line of the requirements file",
                         .advice = "Correct the line, or restore the file",
                         .is_vague = true};

struct Wanted {
  std::vector<PythonPackage> packages;
  /// Of the requirements file.
  std::vector<Finding> faults;
};

/// The tables' packages, with the checkout's requirements file in place of those that it lists.
Wanted wanted_by(const Build& build, const Python& python) {
  const PythonNeeds& needs = build.needs.python;
  Wanted wanted{needs.packages};
  if (needs.requirements_file.empty() || !build.subject.checkout) return wanted;
  const Path file = *build.subject.checkout / needs.requirements_file;
  const Requirements requirements = read_requirements(build.probes, file, python.version).value();

  std::erase_if(wanted.packages, [](const PythonPackage& package) { return package.is_listed; });
  for (const auto& requirement : requirements.wanted) {
    const auto known = std::ranges::find(wanted.packages, lowercase(requirement.name), &PythonPackage::name);
    const Status status = known == wanted.packages.end() ? needs.requirements_status : known->status;
    if (known != wanted.packages.end() && requirement.version.empty()) continue;
    if (known != wanted.packages.end() && known->version.empty()) wanted.packages.erase(known);
    wanted.packages.push_back({requirement.name, requirement.version, status});
  }
  std::erase_if(wanted.packages, [](const PythonPackage& package) { return package.status == Status::pass; });
  for (const int line : requirements.broken_lines) {
    wanted.faults.push_back(
        {.status = Status::fail,
         .summary = say("{}:{} is not a requirement that pip can read", needs.requirements_file, line),
         .basis = Basis::checkout,
         .symptom = bad_line.symptom,
         .fixes = {{"Correct the line, or restore the file",
                    {ManualStep{{"git", "-C", build.subject.checkout->text(), "checkout", "--",
                                 needs.requirements_file}}}}}});
  }
  return wanted;
}

Finding judge_packages(const Build& build, const Python& python, const std::vector<PythonPackage>& packages) {
  Finding finding{.evidence = {say("the interpreter is {}", python.program)}};
  Words names;
  Words faults;
  Words requirements;
  for (const auto& package : packages) {
    add_once(names, package.name);
    const auto version = python.package_version(package.name);
    if (!python.has_package(package.name)) {
      add_once(faults, "no " + package.name);
      if (package.status > finding.status) finding.symptom = no_module.with(package.name);
      finding.status = std::max(finding.status, package.status);
    } else if (version && !package.version.takes(*version)) {
      faults.push_back(say("{} {} in place of {}", package.name, *version, package.version));
      finding.status = std::max(finding.status, Status::warn);
    } else {
      continue;
    }
    add_once(requirements, package.name + package.version.for_pip());
  }
  finding.required = join(names, ", ");
  finding.summary = say("Python {} has {}", python.minor(), in_prose(faults.empty() ? names : faults));
  if (faults.empty()) return finding;
  if (finding.status == Status::fail) finding.candidates = other_pythons(build);
  if (!python.has_package("pip")) finding.fixes = install(build, "First install pip", {"pip"});
  finding.fixes.emplace_back(pip_install(python, requirements)).is_additional = true;
  return finding;
}

Finding judge(const Build& build) {
  const Python python = selected_python(build).value();
  Wanted wanted = wanted_by(build, python);
  wanted.faults.push_back(judge_packages(build, python, wanted.packages));
  return gravest(wanted.faults);
}

}  // namespace

Check check() {
  return {
      .id = "python.packages",
      .question = "Does the interpreter have the needed packages, at allowed versions?",
      .method =
          "Lists what the interpreter can import, without importing any of it, and compares that with the "
          "tables and the checkout's requirements file. It fails only for a missing package that the build "
          "itself imports.",
      .prerequisites = {"python.version"},
      .applies =
          [](const Build& build) { return uses_host_python(build) && !build.needs.python.packages.empty(); },
      .run = judge,
      .signatures = {no_module, not_configured, old_setuptools, bad_line}};
}

}  // namespace buildcheck::checks::python_packages
