#include "buildcheck/check.hpp"
#include "buildcheck/resolve/rocm.hpp"
#include "buildcheck/resolve/toolchain.hpp"

namespace buildcheck::checks::rocm_libstdcxx {
namespace {

const Signature mixed{.symptom = "undefined reference to 'std::__throw_bad_array_new_length()'",
                      .reason = "Some code was compiled against a newer libstdc++ than it is linked with",
                      .advice = "Have hipcc and the host compiler use the same GCC",
                      .variants = {"undefined symbol: std::__throw_bad_array_new_length()"}};

Finding judge(const Build& build) {
  const auto clang = find_rocm_clang(build.probes, selected_rocm(build), build.steps);
  const auto device = clang ? identify(build.probes, clang.value()) : clang.failure();
  const CompilerIdentity host = identify(build.probes, selected_compiler(build).value()).value();
  if (is_missing_or_broken(device) || !device->libstdcxx() || !host.libstdcxx()) {
    return {.status = Status::note,
            .summary = "Which libstdc++ GPU code is compiled against could not be compared with the host's"};
  }
  const int for_device = device->libstdcxx()->part(0);
  const int for_host = host.libstdcxx()->part(0);
  Finding finding{
      .summary = say("GPU code is compiled against libstdc++ {}, and linked with {}", for_device, for_host),
      .found = std::to_string(for_host),
      .required = say(">={}", for_device),
      .evidence = {say("ROCm's Clang takes it from {}", device->chosen_gcc.value_or(Path{})),
                   "the host compiler is " + describe_compiler(build)}};
  if (for_device <= for_host) return finding;
  finding.status = Status::warn;
  finding.summary += ", which may lack symbols that it needs";
  finding.symptom = mixed.symptom;
  finding.candidates = other_compilers(build);
  finding.fixes =
      install(build, say("Install GCC {}, and build with that", for_device), {say("gcc@{}", for_device)});
  return finding;
}

}  // namespace

Check check() {
  return {.id = "rocm.libstdcxx",
          .question = "Is GPU code compiled against a newer libstdc++ than the one that it is linked with?",
          .method = "Asks ROCm's Clang and the host compiler which GCC installation each takes it from.",
          .prerequisites = {"compiler.selected", "rocm.install"},
          .applies =
              [](const Build& build) {
                return uses_host_rocm(build) && uses_host_compiler(build) &&
                       has(build.needs.rocm.programs, "llvm/bin/clang");
              },
          .run = judge,
          .signatures = {mixed}};
}

}  // namespace buildcheck::checks::rocm_libstdcxx
