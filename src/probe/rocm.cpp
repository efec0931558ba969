#include "buildcheck/probe/rocm.hpp"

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

std::optional<Path> find_rocm_library(const Probes& probes, const Rocm& rocm, const std::string& name) {
  // Before ROCm 5.2 each component had a folder of its own.
  const std::string component =
      lowercase(name.starts_with("amdhip") || name == "hip_hcc" ? "hip" : replace_all(name, "64", ""));
  Words paths;
  for (const auto& folder :
       Words{"lib", "lib64", "lib64/stubs", "lib/x86_64-linux-gnu", ".", component + "/lib"}) {
    paths.push_back(say("{}/lib{}.so", folder, name));
  }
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
    const auto version = Version::parse(probes.host().read(*file).value_or(""));
    if (version) return RocmVersion{*version, *file};
  }
  return Failure{Cause::absent,
                 say("{} gives its version in neither rocm_version.h nor .info/version", rocm)};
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
  std::vector<Path> roots;
  for (const auto& place : places) {
    if (probes.is_program(place / "bin/hipcc") && !probes.may_be_in_checkout(place))
      add_once(roots, probes.real(place));
  }
  return roots;
}

}  // namespace buildcheck
