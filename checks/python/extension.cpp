#include "buildcheck/check.hpp"
#include "buildcheck/host/extract.hpp"
#include "buildcheck/resolve/cuda.hpp"
#include "buildcheck/resolve/python.hpp"
#include "buildcheck/resolve/toolchain.hpp"

namespace buildcheck::checks::python_extension {
namespace {

const Signature other_cuda{
    .symptom = "The detected CUDA version…mismatches the version that was used to compile",
    .reason =
        "nvcc has another major CUDA version than the one that the installed package, such as torch, was "
        "built with",
    .advice = "Use a toolkit of that release, or a build of the package for this one"};
const Signature no_cuda{
    .symptom = "CUDA_HOME environment variable is not set",
    .reason = "The package that is being extended was built without CUDA, or no toolkit is found",
    .advice = "Install its CUDA build, and set CUDA_HOME"};

const Signature too_new_compiler{.symptom = "is greater than the maximum required version by CUDA",
                                 .reason = "torch refuses the C++ compiler as too new for this CUDA",
                                 .advice = "Name an older one in CC and CXX"};

Signatures signatures_in(const Needs& needs) {
  const auto& too_new = needs.python.extension.too_new;
  return too_new ? signatures_of({*too_new}) : Signatures{};
}

/// pip would leave conda's record of the package behind, and conda would later put its own files back.
Fix reinstall(const Build& build, const Python& python, const std::string& name, const std::string& toolkit) {
  const std::string in_conda = name == "torch" ? "pytorch" : name;
  const Probes probes = build.probes.for_new_question("what conda has installed");
  const bool is_condas = is_in_conda(build, python.program.path) &&
                         !probes
                              .matching(probes.path(build.shell.text("CONDA_PREFIX")) / "conda-meta",
                                        Pattern(in_conda + R"(-\d.*)"))
                              .empty();
  if (is_condas && toolkit == "CUDA")
    return {"Install its build for CUDA, with conda", {Install{PackageManager::conda, {in_conda + "-gpu"}}}};
  Fix fix = pip_install(python, {"--force-reinstall", name});
  fix.summary =
      say("Install its build for {}, from the package index that its makers give for that", toolkit);
  if (is_condas)
    fix.edits.insert(fix.edits.begin(), ManualStep{{"conda", "remove", "--force", "-y", in_conda}});
  return fix;
}

Finding judge_toolkit(const Build& build, const Python& python, const ExtendedPackage& package) {
  const std::string& name = build.needs.python.extension.package;
  const auto& built_with = uses_cuda(build) ? package.cuda : package.rocm;
  const char* const toolkit = uses_cuda(build) ? "CUDA" : "ROCm";
  if (!built_with) {
    const Fix fix = reinstall(build, python, name, toolkit);
    return {.status = Status::fail,
            .summary = say("The installed {} was built without {}", name, toolkit),
            .symptom = uses_cuda(build) ? no_cuda.symptom : "",
            .fixes = {fix}};
  }
  const Version wanted = built_with->shortened(2);
  Finding finding{.summary = say("The installed {} was built with {} {}", name, toolkit, wanted),
                  .required = wanted.text()};
  const auto nvcc = uses_cuda(build) ? cuda_version(build) : std::nullopt;
  if (!nvcc) return finding;
  finding.found = nvcc->shortened(2).text();
  if (nvcc->shortened(2) == wanted) return finding;

  const bool is_refused = nvcc->part(0) != wanted.part(0);
  finding.status = is_refused ? Status::fail : Status::warn;
  finding.summary +=
      say(", and nvcc is of {}{}", finding.found, is_refused ? "" : ", which most often works");
  finding.symptom = is_refused ? other_cuda.symptom : "";
  finding.candidates = other_toolkits(build);
  finding.fixes = as_last_resort(install(build, say("Install CUDA {}", wanted), {say("cuda@{}", wanted)}));
  return finding;
}

/// torch holds the C++ compiler to bounds of its own, whichever compiler nvcc is given.
std::optional<Finding> refused_compiler(const Build& build, const ExtendedPackage& package) {
  const auto cuda = uses_cuda(build) && uses_host_compiler(build) ? cuda_version(build) : std::nullopt;
  const auto compiler = cuda ? selected_compiler(build) : Failure{};
  const auto identity = compiler ? identify(build.probes, compiler.value()) : compiler.failure();
  if (!identity) return std::nullopt;
  const Path file = package.file.parent() / "utils/cpp_extension.py";
  const Pattern bound(say(R"(^CUDA_{}_VERSIONS\b[^{}]*?['"]{}['"]: *\(.*\((\d+), *\d+\)\))",
                          identity->family == "gcc" ? "GCC" : "CLANG", "}",
                          Pattern::escape(cuda->shortened(2).text())));
  const Words found =
      groups_in_file(build.probes.for_new_question("the compilers that torch supports").host(), file,
                     {"torch.compiler-limit", {identity->family, cuda->shortened(2).text()}}, bound)
          .value_or({});
  if (found.empty() || identity->version < Version::parse(found[0])) return std::nullopt;
  return Finding{
      .status = Status::fail,
      .summary = say(
          "With CUDA {}, the installed torch accepts only a compiler before version {}, and the build has {}",
          cuda->shortened(2), found[0], identity.value()),
      .evidence = {say("{} says so", file)},
      .symptom = too_new_compiler.symptom,
      .candidates = other_compilers(build),
      .fixes = as_last_resort(install_compiler(build))};
}

Finding judge(const Build& build) {
  const ExtensionNeeds& needs = build.needs.python.extension;
  const auto package = extended_package(build);
  // That it is missing is for python.packages to fail.
  if (is_missing_or_broken(package))
    return {.status = Status::note,
            .summary = package.failure().message + ", so nothing could be compared with it"};

  const Python python = selected_python(build).value();
  std::vector<Finding> findings{judge_toolkit(build, python, package.value())};
  if (const auto refused = refused_compiler(build, package.value())) findings.push_back(*refused);
  const auto version = python.package_version(needs.package);
  if (needs.too_new && version && needs.too_new_versions.takes(*version)) {
    findings.push_back(obstacle_finding(build, *needs.too_new));
    findings.back().summary = say("{} {} is installed. {}", needs.package, *version, needs.too_new->problem);
  }
  Finding finding = gravest(findings);
  finding.brief = version ? say("{} {}", needs.package, *version) : "";
  finding.evidence.emplace_back(say("read {}", package->file));
  return finding;
}

}  // namespace

Check check() {
  return {
      .id = "python.extension",
      .question = "Was the installed package that this one extends built for the same toolkit?",
      .method =
          "Reads that package's own record of its build, without importing it, and compares that with nvcc. "
          "Another major release fails, and another minor warns.",
      .prerequisites = {"python.version"},
      .applies =
          [](const Build& build) {
            return !build.needs.python.extension.package.empty() && !build.accelerator.empty();
          },
      .run = judge,
      .signatures = {other_cuda, no_cuda, too_new_compiler},
      .signatures_in = signatures_in};
}

}  // namespace buildcheck::checks::python_extension
