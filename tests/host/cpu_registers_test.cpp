#include "host/cpu_registers.hpp"

#include <libcpuid.h>

#include <cstring>

#include "buildcheck/probe/cpu.hpp"
#include "support/builder.hpp"
#include "support/real_machine.hpp"

namespace buildcheck::testing {
namespace {

/// `vendor` is in the order of the registers: EBX, ECX, EDX.
std::string code_name_for(const char* vendor, std::uint32_t signature, const std::string& brand) {
  cpu_raw_data_t raw{};
  raw.basic_cpuid[0][0] = 1;
  std::memcpy(&raw.basic_cpuid[0][1], vendor, 3 * sizeof(std::uint32_t));
  raw.basic_cpuid[1][0] = signature;
  raw.ext_cpuid[0][0] = 0x80000004;
  std::memcpy(&raw.ext_cpuid[2], brand.data(), brand.size());
  return code_name_of(raw);
}

TEST(CodeName, IsGivenForACpuThatLibcpuidKnows) {
  EXPECT_THAT(code_name_for("AuthcAMDenti", 0x870F10, "AMD Ryzen 9 3900X 12-Core Processor"),
              HasSubstr("Matisse"));
}

TEST(CodeName, IsNotGuessed) {
  // libcpuid 0.6.2 calls this Zen 5 Rembrandt, which has the same model in an older family.
  EXPECT_EQ(code_name_for("AuthcAMDenti", 0xB40F40, "AMD Ryzen 9 9950X 16-Core Processor"), "");
  // And this Genoa Milan.
  EXPECT_EQ(code_name_for("AuthcAMDenti", 0xA10F11, "AMD EPYC 9654 96-Core Processor"), "");
  EXPECT_EQ(code_name_for("GenuntelineI", 0xE06E1, "Intel(R) Xeon(R) Processor"), "");
}

TEST(CpuRegisters, AgreeWithTheKernel) {
  const Words usable = decode_cpu({.cpu = read_cpu_registers()}).usable;
  const Words flags = split(read_file("/proc/cpuinfo"));
  for (const std::string feature : {"avx", "avx2", "fma", "avx512f", "avx512bw"})
    EXPECT_EQ(has(usable, feature), has(flags, feature)) << feature;
}

}  // namespace
}  // namespace buildcheck::testing
