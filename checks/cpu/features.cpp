#include "buildcheck/check.hpp"
#include "buildcheck/probe/cpu.hpp"

namespace buildcheck::checks::cpu_features {
namespace {

Finding judge(const Build& build) {
  const Cpu cpu = decode_cpu(build.probes.machine());
  Words best;
  for (const char* name : {"avx2", "fma", "avx512f", "amx-tile", "neon", "sve"}) {
    if (has(cpu.usable, name)) best.emplace_back(name);
  }
  if (best.empty() && !cpu.usable.empty()) best.emplace_back(has(cpu.usable, "avx") ? "avx" : "without avx");

  Finding finding{
      .summary = say("{} can use {}", cpu.brand.empty() ? "This CPU" : cpu.brand,
                     cpu.usable.empty() ? "only its architecture's base instructions" : join(cpu.usable)),
      .brief = "cpu " + join(best),
      .found = join(cpu.usable)};
  if (!cpu.code_name.empty()) finding.evidence.emplace_back("its code name is " + cpu.code_name);
  if (!cpu.disabled.empty()) {
    finding.evidence.emplace_back(
        say("the CPU has {}, but the operating system has not enabled them", join(cpu.disabled)));
  }
  return finding;
}

}  // namespace

Check check() {
  return {.id = "cpu.features",
          .question = "Which of SSE4, AVX, AVX2, FMA, AVX-512, AMX, NEON and SVE are usable?",
          .method =
              "Has libcpuid decode CPUID, and counts a feature only if the operating system saves its "
              "registers. On Arm "
              "it reads the kernel's capability bits.",
          .concern = Concern::machine,
          .run = judge};
}

}  // namespace buildcheck::checks::cpu_features
