#include "buildcheck/probe/rocm.hpp"

#include "buildcheck/host/extract.hpp"
#include "buildcheck/probe/header.hpp"

namespace buildcheck {

std::optional<Path> find_in_rocm(const Probes& probes, const Rocm& rocm, const Words& paths) {
  for (const auto& relative : paths) {
    if (rocm.llvm && relative.starts_with("llvm/")) {
      const Path file = *rocm.llvm / cut(relative, '/').second;
      if (probes.exists(file)) return file;
    }
    for (const auto& root : rocm.roots) {
      if (probes.exists(root / relative)) return root / relative;
    }
  }
  return std::nullopt;
}

Words rocm_library_paths(const std::string& folder, const std::string& name) {
  Words paths;
  for (const char* inner : {"lib/", "lib64/", "lib64/stubs/", "lib/x86_64-linux-gnu/", ""})
    paths.push_back(say("{}{}lib{}.so", folder == "." ? "" : folder + '/', inner, name));
  return paths;
}

std::optional<Path> find_rocm_library(const Probes& probes, const Rocm& rocm, const std::string& name) {
  // Before ROCm 5.2 each component had a folder of its own.
  const std::string component =
      lowercase(name.starts_with("amdhip") || name == "hip_hcc" ? "hip" : replace_all(name, "64", ""));
  Words paths = rocm_library_paths(".", name);
  paths.push_back(say("{}/lib/lib{}.so", component, name));
  return find_in_rocm(probes, rocm, paths);
}

Result<Program> find_rocm_program(const Probes& probes, const Rocm& rocm, const std::string& path) {
  const Path file = find_in_rocm(probes, rocm, {path}).value_or(rocm.roots.front() / path);
  const auto found = probes.find_program(file.text(), Variables::none(probes.host()));
  if (!found) return found.failure();
  return Program{.path = file, .located_by = rocm.origin.supplier};
}

Result<Compiler> find_rocm_clang(const Probes& probes, const Rocm& rocm, const Variables& variables) {
  const auto program = rocm.compiler ? probes.find_program(*rocm.compiler, variables)
                                     : find_rocm_program(probes, rocm, "llvm/bin/clang");
  if (!program) return program.failure();
  return Compiler{program.value(), variables};
}

Result<RunOutput> run_rocm_program(const Probes& probes, const Rocm& rocm, const std::string& path,
                                   const Words& arguments, const Variables& variables) {
  const auto program = find_rocm_program(probes, rocm, path);
  if (!program) return program.failure();
  auto output = probes.run({.probe = "rocm." + program->path.name(),
                            .inputs = arguments,
                            .program = program.value(),
                            .arguments = arguments},
                           variables);
  if (output && !output->succeeded()) return failure_of(program.value(), output.value());
  return output;
}

Result<RocmVersion> read_rocm_version(const Probes& probes, const Rocm& rocm) {
  if (const auto header =
          find_in_rocm(probes, rocm, {"include/rocm-core/rocm_version.h", "include/rocm_version.h"})) {
    const auto version = read_version_macros(
        probes, *header, {"ROCM_VERSION_MAJOR", "ROCM_VERSION_MINOR", "ROCM_VERSION_PATCH"});
    if (version) return RocmVersion{version.value(), *header};
  }
  if (const auto file =
          find_in_rocm(probes, rocm, {".info/version", ".info/version-dev", ".info/version-libs"})) {
    const auto first_line = [](const std::string& text) { return Words{cut(trim(text), '\n').first}; };
    const auto version = Version::parse(
        join(extract_from<Words>(probes.host(), *file, {"rocm.version"}, first_line).value_or({})));
    if (version) return RocmVersion{*version, *file};
  }
  // A distribution or conda may have neither. HIP is numbered like the ROCm that it comes with, but for its
  // last part.
  const Probes lenient = probes.for_new_question("the version of HIP");
  if (const auto header = find_in_rocm(lenient, rocm, {"include/hip/hip_version.h"})) {
    const auto version = read_version_macros(lenient, *header, {"HIP_VERSION_MAJOR", "HIP_VERSION_MINOR"});
    if (version) return RocmVersion{version.value(), *header};
  }
  static const Pattern runtime(R"(libamdhip64\.so\.(\d{1,2}\.\d{1,2})\..+)");
  for (const auto& file : lenient.matching(rocm.roots.front() / "lib", runtime))
    return RocmVersion{Version::parse(runtime.find(file.name()).value().groups[0]).value(), file};
  return Failure{Cause::absent,
                 say("{} has neither rocm_version.h nor HIP, so its version is not known", rocm)};
}

Result<Words> enumerate_gfx_targets(const Probes& probes, const Rocm& rocm, const Variables& variables) {
  const auto output = run_rocm_program(probes, rocm, "bin/rocm_agent_enumerator", {}, variables);
  if (!output) return output.failure();
  Words targets;
  for (const auto& line : lines(output->out)) {
    if (line != "gfx000") add_once(targets, line);
  }
  return targets;
}

std::string gfx_name_of(const Version& version) {
  const auto hex_digit = [](int number) {
    return std::string_view("0123456789abcdef").substr(number % 16, 1);
  };
  return say("gfx{}{}{}", version.part(0), hex_digit(version.part(1)), hex_digit(version.part(2)));
}

Words installed_amd_gpus(const Probes& probes) {
  static const Pattern node_name(R"(\d+)");
  static const Pattern target_line(R"(^gfx_target_version ([1-9]\d{4,6})$)");
  Words gpus;
  for (const auto& node : probes.matching(probes.path("/sys/class/kfd/kfd/topology/nodes"), node_name)) {
    const auto found = target_line.find(probes.host().read(node / "properties").value_or(""));
    if (!found) continue;
    const auto number = static_cast<int>(to_integer(found->groups[0]).value());
    add_once(gpus, gfx_name_of({number / 10000, number / 100 % 100, number % 100}));
  }
  return gpus;
}

bool holds_rocm(const Probes& probes, const Rocm& rocm) {
  return find_in_rocm(probes.for_new_question("which parts of ROCm are there"), rocm,
                      split("bin/hipcc include/hip .info include/rocm-core lib/libamdhip64.so"))
      .has_value();
}

RocmLayout layout_of(const Probes& probes, const Rocm& rocm) {
  const Probes lenient = probes.for_new_question("who installed ROCm");
  const Path& root = rocm.roots.front();
  if (root == probes.path("/usr")) return RocmLayout::distribution;
  if (root.name() == pip_rocm_folder) return RocmLayout::pip;
  return lenient.is_folder(root / "conda-meta") ? RocmLayout::conda : RocmLayout::amd;
}

Result<RunOutput> list_hip_headers(const Probes& probes, const Compiler& driver) {
  return probes.run({.probe = "hip.headers",
                     .program = driver.program,
                     .usual_name = "hipcc",
                     .arguments = {"-M", "--offload-arch=gfx900", "--cuda-host-only", "-x", "hip", "test.cc"},
                     .files = {{"test.cc", "#include <hip/hip_runtime.h>\n"}}},
                    driver.variables);
}

Result<RunOutput> compile_hip_kernel(const Probes& probes, const Compiler& driver, const Words& targets) {
  constexpr const char* kernel =
      "#include <hip/hip_runtime.h>\n__global__ void kernel(float* out) { *out = sqrtf(*out); }\n";
  Launch launch{.probe = "hip.kernel",
                .inputs = targets,
                .program = driver.program,
                .usual_name = R"(hipcc|(amd)?clang(\+\+)?(-\d+)?)",
                .arguments = {"-std=c++17", "-c", "test.hip", "-o", "test.o"},
                .files = {{"test.hip", kernel}}};
  for (const auto& target : targets) launch.arguments.push_back("--offload-arch=" + target);
  for (const char* name : {"HIP_DEVICE_LIB_PATH", "DEVICE_LIB_PATH"}) {
    const auto folder = driver.variables.find(name);
    if (!folder || (folder->origin.supplier == Supplier::checkout && !probes.trusts_checkout() &&
                    probes.may_reach_checkout(probes.path(folder->value))))
      continue;
    launch.environment[name] = folder->value;
    launch.inputs.push_back(folder->value);
  }
  return probes.run(launch, driver.variables);
}

std::vector<Path> installed_rocms(const Probes& probes, const Variables& variables, const Path& near) {
  std::vector<Path> places{probes.path("/opt/rocm"), near / "core", near.parent()};
  if (const auto hipcc = probes.find_program("hipcc", variables)) {
    places.insert(places.begin(), probes.real(hipcc->path).parent().parent());
  }
  static const Pattern rocm_name(R"((rocm|core)(-[\d.]+)?)");
  for (const auto& parent : {near.parent(), probes.path("/opt"), probes.path("/opt/rocm")}) {
    auto versions = probes.matching(parent, rocm_name);
    places.insert(places.end(), versions.rbegin(), versions.rend());
  }
  for (const char* name : {"ROCM_PATH", "ROCM_HOME", "HIP_PATH", "CONDA_PREFIX"}) {
    if (const auto setting = variables.find(name)) places.push_back(probes.path(setting->value));
  }
  places.push_back(probes.path("/usr"));
  std::vector<Path> roots;
  for (const auto& place : places) {
    if (holds_rocm(probes, {.roots = {place}}) && !probes.may_be_in_checkout(place))
      add_once(roots, probes.real(place));
  }
  return roots;
}

}  // namespace buildcheck
