#include "host/cpu_registers.hpp"

#include <libcpuid.h>

#ifdef _MSC_VER
#include <intrin.h>
#elif !defined(__x86_64__)
#include <sys/auxv.h>
#endif

namespace buildcheck {

#if defined(__x86_64__) || defined(_M_X64)
namespace {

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
  cpu_raw_data_t raw{};
  if (cpuid_get_raw_data(&raw) != 0) return {};
  CpuRegisters cpu{.code_name = code_name_of(raw)};
  for (const std::uint32_t leaf : {0U, 1U, 7U}) {
    if (leaf <= raw.basic_cpuid[0][0]) cpu.cpuid[{leaf, 0}] = std::to_array(raw.basic_cpuid[leaf]);
  }
  for (const std::uint32_t leaf : {1U, 2U, 3U, 4U}) {
    if (extended + leaf <= raw.ext_cpuid[0][0])
      cpu.cpuid[{extended + leaf, 0}] = std::to_array(raw.ext_cpuid[leaf]);
  }
  // The raw data leaves this subleaf out.
  if (cpu.cpuid.contains({7, 0}) && cpu.cpuid[{7, 0}][0] >= 1) {
    cpu.cpuid[{7, 1}] = {7, 0, 1, 0};
    cpu_exec_cpuid_ext(cpu.cpuid[{7, 1}].data());
  }

  // Without OSXSAVE, xgetbv is an illegal instruction.
  constexpr std::uint32_t osxsave = 1U << 27U;
  if ((cpu.cpuid[{1, 0}][2] & osxsave) != 0) cpu.xcr0 = saved_register_states();
  return cpu;
}
#else
CpuRegisters read_cpu_registers() { return {.hwcap = ::getauxval(AT_HWCAP)}; }
#endif

std::string code_name_of(cpu_raw_data_t raw) {
  const auto name = [&] {
    cpu_id_t identity{};
    return cpu_identify(&raw, &identity) == 0 ? std::string(identity.cpu_codename) : "";
  };
  // libcpuid gives a CPU that it does not know the name of the nearest one that it does. Version 0.6.2 knows
  // all of AMD's up to Zen 2, and no family after Zen 4's. Otherwise the name counts only if it rests on the
  // model.
  std::uint32_t& signature = raw.basic_cpuid[1][0];
  const std::uint32_t extended_family = signature >> 20U & 0xFFU;
  constexpr std::uint32_t zen_2 = 0x8;
  constexpr std::uint32_t zen_4 = 0xA;
  const bool is_amd = raw.basic_cpuid[0][1] == 0x68747541;  // "Auth"
  if (extended_family > zen_4) return "";
  const std::string given = name();
  if (extended_family > 0 && extended_family <= zen_2 && is_amd) return given;
  constexpr std::uint32_t highest_extended_model = 0xF0000;
  signature |= highest_extended_model;
  return name() == given ? "" : given;
}

}  // namespace buildcheck
