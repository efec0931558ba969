#include "buildcheck/check.hpp"
#include "buildcheck/resolve/python.hpp"

namespace buildcheck::checks::python_pip {
namespace {

Words install_step(const Build& build, const Python& python) {
  const std::string& file = build.needs.python.requirements_file;
  Words words{python.program.text(), "-m", "pip", "install"};
  append(words, file.empty()
                    ? Words{"wheel"}
                    : Words{"-r", (build.subject.checkout.value_or(build.probes.path(".")) / file).text()});
  return words;
}

Finding judge(const Build& build) {
  const Probes& probes = build.probes;
  const Python python = selected_python(build).value();
  const Fix use_module{"Install packages through the build's own interpreter, as in",
                       {ManualStep{install_step(build, python)}}};
  auto program = probes.find_program("pip", build.shell);
  if (!program) program = probes.find_program("pip3", build.shell);
  if (!program) return {.summary = "No pip is on PATH, so none can install into the wrong Python"};

  const auto pip = ask_pip(probes, program.value(), build.shell);
  if (pip.is(Cause::broken))
    return {.status = Status::warn, .summary = pip.failure().message, .fixes = {use_module}};
  const Path packages = probes.real(pip->folder.parent());
  const bool is_same = pip->python_minor == python.minor() &&
                       std::ranges::any_of(python.import_folders, [&](const Path& folder) {
                         return probes.real(folder) == packages;
                       });
  Finding finding{.summary = say("{} installs into the build's Python", program.value()),
                  .found = pip->python_minor,
                  .required = python.minor(),
                  .evidence = {say("{} lives in {}", program.value(), packages)}};
  if (is_same) return finding;
  finding.status = Status::warn;
  finding.summary = say("{} installs into another Python ({}) than the build's, {}", program.value(),
                        pip->python_minor, python.program);
  finding.fixes = {use_module};
  return finding;
}

}  // namespace

Check check() {
  return {
      .id = "python.pip",
      .question = "Does the pip on PATH install into the build's interpreter?",
      .method =
          "Asks pip where it lives, and compares that with the folders that the interpreter imports from.",
      .prerequisites = {"python.version"},
      .applies =
          [](const Build& build) {
            return uses_host_python(build) && !build.system().reading().is_run_by_its_python;
          },
      .run = judge};
}

}  // namespace buildcheck::checks::python_pip
