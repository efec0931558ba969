#include "host/cpu_registers.hpp"

#if defined(__x86_64__) && defined(BUILDCHECK_HAVE_LIBCPUID)
#include <libcpuid.h>
#elif defined(_M_X64) && defined(_MSC_VER)
#include <intrin.h>
#elif defined(__x86_64__)
#include <cpuid.h>
#else
#include <sys/auxv.h>
#endif

namespace buildcheck {

#if defined(__x86_64__) || defined(_M_X64)
namespace {

// Only libcpuid's raw registers are used: its own flags miss AVX-512 on AMD and ignore the operating system.
std::array<std::uint32_t, 4> cpuid(std::uint32_t leaf, std::uint32_t subleaf) {
  std::array<std::uint32_t, 4> registers{leaf, 0, subleaf, 0};
#ifdef BUILDCHECK_HAVE_LIBCPUID
  cpu_exec_cpuid_ext(registers.data());
#elif defined(_MSC_VER)
  __cpuidex(reinterpret_cast<int*>(registers.data()), static_cast<int>(leaf), static_cast<int>(subleaf));
#else
  __cpuid_count(leaf, subleaf, registers[0], registers[1], registers[2], registers[3]);
#endif
  return registers;
}

std::uint64_t saved_register_states() {
#ifdef _MSC_VER
  return _xgetbv(0);
#else
  std::uint32_t low = 0;
  std::uint32_t high = 0;
  asm volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
  return std::uint64_t{high} << 32U | low;
#endif
}

}  // namespace

CpuRegisters read_cpu_registers() {
  constexpr std::uint32_t extended = 0x80000000;
  CpuRegisters cpu;
  for (const std::uint32_t leaf : {0U, 1U, 7U, extended + 1, extended + 2, extended + 3, extended + 4}) {
    const std::uint32_t highest_leaf = cpuid(leaf & extended, 0)[0];
    if (leaf <= highest_leaf) cpu.cpuid[{leaf, 0}] = cpuid(leaf, 0);
  }
  if (cpu.cpuid.contains({7, 0}) && cpu.cpuid[{7, 0}][0] >= 1) cpu.cpuid[{7, 1}] = cpuid(7, 1);

  // Without OSXSAVE, xgetbv is an illegal instruction.
  constexpr std::uint32_t osxsave = 1U << 27U;
  if ((cpu.cpuid[{1, 0}][2] & osxsave) != 0) cpu.xcr0 = saved_register_states();
  return cpu;
}
#else
CpuRegisters read_cpu_registers() { return {.hwcap = ::getauxval(AT_HWCAP)}; }
#endif

}  // namespace buildcheck
