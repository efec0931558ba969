#include "buildcheck/check.hpp"
#include "buildcheck/resolve/python.hpp"

namespace buildcheck {
namespace {

Finding judge(const Build& build) {
  const Python python = selected_python(build).value();
  const Path header = python.include_folder / "Python.h";
  const auto info = build.probes.host().inspect(header);
  if (!info.is(Cause::absent))
    return {.summary = say("Python {} has its headers", python.minor()), .found = info->real_path.text()};
  return {.status = Status::fail,
          .summary = say("Python {} lacks its headers: {} is missing", python.minor(), header),
          .required = header.text(),
          .evidence = {say("the interpreter is {}", python.program)},
          .symptom = "Python.h: No such file or directory",
          .candidates = other_pythons(build),
          .fixes = install(build, "Install them", {"python-headers@" + python.minor()})};
}

}  // namespace

Check python_headers() {
  return {.id = "python.headers",
          .question = "Is the interpreter's Python.h there?",
          .method = "Looks in the include folder that the interpreter itself names.",
          .prerequisites = {"python.version"},
          .applies = uses_host_python,
          .run = judge};
}

}  // namespace buildcheck
