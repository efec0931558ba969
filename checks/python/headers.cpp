#include "buildcheck/check.hpp"
#include "buildcheck/host/extract.hpp"
#include "buildcheck/probe/header.hpp"
#include "buildcheck/resolve/python.hpp"

namespace buildcheck::checks::python_headers {
namespace {

const Signature no_headers{
    .symptom = "Python.h: No such file or directory",
    .reason = "The interpreter's headers are missing, or the compiler is not given them",
    .advice = "Install Python's development package",
    .variants = {"'Python.h' file not found", "Cannot open include file: 'Python.h'"}};
const Signature no_library{.symptom = "Could NOT find PythonLibs",
                           .reason = "The interpreter's library is missing",
                           .advice = "Install Python's development package",
                           .variants = {"Python libraries not found"}};

const Signature no_cross_headers{
    .symptom = "/pyconfig.h: No such file or directory",
    .reason = "Python's headers for the machine that the code is compiled for are missing",
    .advice = "Install libpython3-dev for that architecture"};

Finding lacks(const Build& build, const Python& python, const std::string& what, const std::string& symptom) {
  return {.status = Status::fail,
          .summary = say("Python {} lacks its {}", python.minor(), what),
          .evidence = {say("the interpreter is {}", python.program)},
          .symptom = symptom,
          .candidates = other_pythons(build),
          .fixes = install(build, "Install its development files", {"python-headers@" + python.minor()},
                           python.program.path)};
}

/// What a variable gives in place of the interpreter's own path.
Finding misled(const Build& build, Status status, const std::string& variable, const std::string& fault,
               const Path& own) {
  const Setting given = build.setup.find(variable).value();
  return {.status = status,
          .summary = say("{} in {} is {}, which {}", variable, given.origin.place, given, fault),
          .fixes = {{"Give the interpreter's own", {setup_variable(build, variable, own.text())}}}};
}

Finding judge_headers(const Build& build, const Python& python) {
  const std::string& variable = build.needs.python.include_variable;
  const auto given = build.setup.find(variable);
  const Path header = (given ? build.probes.path(given->value) : python.include_folder) / "Python.h";
  if (build.probes.host().inspect(header).is(Cause::absent)) {
    return given ? misled(build, Status::fail, variable, "holds no Python.h", python.include_folder)
                 : lacks(build, python, say("headers: {} is missing", header), no_headers.symptom);
  }
  const auto version = given ? read_version_macros(build.probes, header.parent() / "patchlevel.h",
                                                   {"PY_MAJOR_VERSION", "PY_MINOR_VERSION"})
                             : Failure{};
  if (version && version.value() != python.version.shortened(2)) {
    return misled(build, Status::warn, variable,
                  say("is of Python {}, while the interpreter is {}", version.value(), python.minor()),
                  python.include_folder);
  }
  return {.summary = say("Python {} has its headers", python.minor()), .found = header.text()};
}

std::optional<Finding> library_fault(const Build& build, const Python& python) {
  const std::string& variable = build.needs.python.library_variable;
  const auto own = find_python_library(build.probes, python);
  const auto given = build.setup.find(variable);
  if (variable.empty() || (own && !given)) return std::nullopt;
  if (!given) return lacks(build, python, say("library, libpython{}", python.minor()), no_library.symptom);
  const Path file = build.probes.path(given->value);
  const Path advised = own.value_or(python.prefix / say("lib/libpython{}.so", python.minor()));
  if (!build.probes.exists(file)) return misled(build, Status::fail, variable, "does not exist", advised);
  if (build.probes.is_folder(file))
    return misled(build, Status::warn, variable, "is a folder, and not the library", advised);
  return std::nullopt;
}

/// Debian's pyconfig.h only includes the one for the machine that the code is compiled for.
std::optional<Finding> cross_fault(const Build& build, const Python& python) {
  const std::string& triplet = build.needs.python.cross_triplet;
  if (triplet.empty()) return std::nullopt;
  const Probes probes = build.probes.for_new_question("Python's headers for another machine");
  const std::string header = say("{}/python{}/pyconfig.h", triplet, python.minor());
  const bool is_included =
      file_holds(probes.host(), python.include_folder / "pyconfig.h", {"python.includes", {header}},
                 Pattern(Pattern::escape(say("<{}>", header))));
  if (!is_included || probes.exists(python.include_folder.parent() / header)) return std::nullopt;
  const std::string architecture = triplet.starts_with("aarch64") ? "arm64" : "armhf";
  return Finding{
      .status = Status::fail,
      .summary = say("Python {} lacks its headers for {}: {} is missing", python.minor(), architecture,
                     python.include_folder.parent() / header),
      .symptom = no_cross_headers.symptom,
      .fixes = {{"Install them for that architecture. On Ubuntu, add ports.ubuntu.com to apt's sources first",
                 {ManualStep{{"dpkg", "--add-architecture", architecture}, true},
                  ManualStep{{"apt-get", "update"}, true},
                  Install{PackageManager::apt, {say("libpython{}-dev:{}", python.minor(), architecture)}}}}}};
}

Finding judge(const Build& build) {
  const Python python = selected_python(build).value();
  const Finding headers = judge_headers(build, python);
  if (headers.status != Status::pass) return headers;
  return library_fault(build, python).value_or(cross_fault(build, python).value_or(headers));
}

}  // namespace

Check check() {
  return {.id = "python.headers",
          .question = "Are the interpreter's Python.h and library there?",
          .method = "Looks in the folders that the interpreter itself names, or that the build is given.",
          .prerequisites = {"python.version"},
          .applies =
              [](const Build& build) {
                return uses_host_python(build) && !build.needs.python.is_hermetic &&
                       build.needs.python.needs_headers;
              },
          .run = judge,
          .signatures = {no_headers, no_library, no_cross_headers}};
}

}  // namespace buildcheck::checks::python_headers
