#include "buildcheck/probe/cuda.hpp"

#include "buildcheck/host/extract.hpp"
#include "buildcheck/probe/header.hpp"
#include "buildcheck/probe/launchers.hpp"

namespace buildcheck {
namespace {

Words groups_in_host_config(const Probes& probes, const Path& include_folder, const ExtractKey& key,
                            const Pattern& pattern) {
  const auto groups_in = [&](const char* name) {
    return groups_in_file(probes.host(), include_folder / name, key, pattern);
  };
  const auto found = groups_in("crt/host_config.h");
  return found ? found.value() : groups_in("host_config.h").value_or({});
}

Launch nvcc_launch(const std::string& probe, const Program& nvcc, const Words& arguments) {
  return {.probe = probe, .program = nvcc, .usual_name = "nvcc", .arguments = arguments, .caching = {"nvcc"}};
}

}  // namespace

Result<Version> ask_nvcc_version(const Probes& probes, const Program& nvcc, const Variables& variables) {
  const auto output = probes.run(nvcc_launch("nvcc.version", nvcc, {"--version"}), variables);
  if (!output) return output.failure();
  if (!output->succeeded()) return failure_of(nvcc, output.value());
  static const Pattern banner(R"(release \d+\.\d+, V([\d.]+))");
  const auto found = banner.find(output->out);
  if (const auto version = found ? Version::parse(found->groups[0]) : std::nullopt) return *version;
  return Failure{Cause::unparsable, say("{} --version printed no release", nvcc)};
}

Path nvcc_folder(const Probes& probes, const Program& nvcc, const Variables& variables) {
  if (!is_script(probes.host(), nvcc)) return nvcc.path.parent();
  // nvcc prints its settings before it objects to the file.
  Launch launch = nvcc_launch("nvcc.folder", nvcc, {"-v", "no-such-file"});
  launch.read_in_errors = "_HERE_=";
  const auto output = probes.run(launch, variables);
  static const Pattern here(R"(^#\$ _HERE_=(.+)$)");
  const auto found = output ? here.find(output->printed()) : std::nullopt;
  return found ? probes.path(found->groups[0]) : nvcc.path.parent();
}

Result<Version> read_cuda_header(const Probes& probes, const Path& header) {
  const auto number = read_version_macros(probes, header, {"CUDA_VERSION"});
  if (!number) return number.failure();
  return Version{number->part(0) / 1000, number->part(0) % 1000 / 10};
}

std::vector<int> architectures_of(const Probes& probes, const Program& nvcc, const Variables& variables,
                                  const Version& cuda) {
  const RunOutput output =
      probes.run(nvcc_launch("nvcc.architectures", nvcc, {"--list-gpu-arch"}), variables).value();
  static const Pattern line(R"(^compute_(\d{2,3})$)");
  std::vector<int> architectures;
  for (const auto& match : line.find_all(output.out))
    architectures.push_back(Version::parse(match.groups[0]).value().part(0));
  std::ranges::sort(architectures);
  return architectures.empty() ? known_architectures(cuda) : architectures;
}

VersionRange msvc_range_of(const Probes& probes, const Path& include_folder, const Version& cuda) {
  static const Pattern bounds(R"(^#if _MSC_VER < (\d{4}) \|\| _MSC_VER (>=?) (\d{4}))");
  const Words found = groups_in_host_config(probes, include_folder, {"cuda.msvc-range"}, bounds);
  if (!found.empty())
    return VersionRange::parse(say(">={},{}{}", found[0], found.at(1) == ">" ? "<=" : "<", found.at(2)))
        .value();
  static const std::map<Version, std::string_view> known{{{0}, "<=1900"},
                                                         {{9}, "<=1911"},
                                                         {{9, 2}, "<=1913"},
                                                         {{10}, "<=1919"},
                                                         {{10, 1}, "<=1929"},
                                                         {{11, 2}, ">=1910,<=1929"},
                                                         {{11, 6}, ">=1910,<=1939"},
                                                         {{12, 4}, ">=1910,<=1949"},
                                                         {{13}, ">=1920"}};
  return VersionRange::parse(std::prev(known.upper_bound(cuda))->second).value();
}

std::optional<int> read_host_compiler_limit(const Probes& probes, const Path& include_folder,
                                            std::string_view family) {
  // The header also has limits for other platforms' compilers, whose tests start otherwise.
  static const Pattern gcc(R"(^#if __GNUC__ > (\d+))");
  static const Pattern clang(R"(^#if \(__clang_major__ >= +(\d+)\))");
  const Words found = groups_in_host_config(
      probes, include_folder, {"cuda.compiler-limit", {std::string(family)}}, family == "gcc" ? gcc : clang);
  const auto number = found.empty() ? std::nullopt : Version::parse(found[0]);
  return number ? std::optional(number->part(0) - (family == "gcc" ? 0 : 1)) : std::nullopt;
}

Result<RunOutput> compile_with_nvcc(const Probes& probes, const Program& nvcc, const Variables& variables,
                                    const Words& arguments) {
  // nvcc includes the C library's <math.h> by itself. <functional> is where it clashes with libstdc++.
  constexpr const char* kernel =
      "#include <functional>\n__global__ void kernel(float* out) { *out = sqrtf(*out); }\n";
  Launch launch = nvcc_launch("nvcc.kernel", nvcc, arguments);
  append(launch.arguments, {"-c", "test.cu", "-o", "test.o"});
  launch.inputs = arguments;
  launch.files = {{"test.cu", kernel}};
  launch.caching = {toolchain_programs()};
  return probes.run(launch, variables);
}

}  // namespace buildcheck
