#include "buildcheck/probe/cpu.hpp"

#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

TEST(Cpu, Avx512IsReadOnAmdAndNeedsTheOperatingSystem) {
  Machine zen_4{.cpu = {{{{1, 0}, {0xA60F12, 0, 0x7ED8320B, 0}},
                         {{7, 0}, {1, 0xF1BF97A9, 0x405FDE, 0x10}},
                         {{7, 1}, {0x20, 0, 0, 0}}},
                        0x2E7}};
  EXPECT_THAT(decode_cpu(zen_4).usable,
              ::testing::IsSupersetOf({"avx2", "fma", "avx512f", "avx512vnni", "avx512bf16"}));
  EXPECT_THAT(decode_cpu(zen_4).usable, Not(Contains("avx512fp16")));
  zen_4.cpu.xcr0 = 0x7;
  EXPECT_THAT(decode_cpu(zen_4).usable, AllOf(Contains("avx2"), Not(Contains("avx512f"))));
  EXPECT_THAT(decode_cpu(zen_4).disabled, Contains("avx512f"));
}

TEST(Cpu, ArmFeaturesComeFromTheKernel) {
  EXPECT_THAT(decode_cpu({.platform = {.arch = "aarch64"}, .cpu = {.hwcap = 0x400003}}).usable,
              ElementsAre("neon", "sve"));
}

TEST(Cpu, FlagsImplyAndCancelFeatures) {
  EXPECT_THAT(features_of_flags({"-mavx2"}), Contains("sse4.2"));
  EXPECT_THAT(features_of_flags({"-mno-avx512f", "-march=znver4"}),
              AllOf(Contains("avx2"), Not(Contains("avx512bw"))));
  EXPECT_THAT(features_of_flags({"-march=znver4", "-march=nehalem"}), Not(Contains("avx")));
}

// The bits are from Intel's and AMD's manuals. They hold each version of libcpuid to the same answers.
TEST(Cpu, EachBitGivesItsFeatureAndNoOther) {
  constexpr std::uint32_t extended_1 = 0x80000001;
  using Place = std::tuple<std::uint32_t, std::uint32_t, char, unsigned>;
  const std::map<Place, std::string> features{
      {{1, 0, 'c', 0}, "sse3"},          {{1, 0, 'c', 9}, "ssse3"},
      {{1, 0, 'c', 12}, "fma"},          {{1, 0, 'c', 19}, "sse4.1"},
      {{1, 0, 'c', 20}, "sse4.2"},       {{1, 0, 'c', 23}, "popcnt"},
      {{1, 0, 'c', 28}, "avx"},          {{1, 0, 'c', 29}, "f16c"},
      {{7, 0, 'b', 3}, "bmi"},           {{7, 0, 'b', 5}, "avx2"},
      {{7, 0, 'b', 8}, "bmi2"},          {{7, 0, 'b', 16}, "avx512f"},
      {{7, 0, 'b', 17}, "avx512dq"},     {{7, 0, 'b', 27}, "avx512er"},
      {{7, 0, 'b', 28}, "avx512cd"},     {{7, 0, 'b', 30}, "avx512bw"},
      {{7, 0, 'b', 31}, "avx512vl"},     {{7, 0, 'c', 1}, "avx512vbmi"},
      {{7, 0, 'c', 11}, "avx512vnni"},   {{7, 0, 'd', 22}, "amx-bf16"},
      {{7, 0, 'd', 23}, "avx512fp16"},   {{7, 0, 'd', 24}, "amx-tile"},
      {{7, 0, 'd', 25}, "amx-int8"},     {{7, 1, 'a', 4}, "avxvnni"},
      {{7, 1, 'a', 5}, "avx512bf16"},    {{extended_1, 0, 'c', 6}, "sse4a"},
      {{extended_1, 0, 'c', 16}, "fma4"}};
  for (const auto& [leaf, subleaf] : {std::pair{1U, 0U}, {7U, 0U}, {7U, 1U}, {extended_1, 0U}}) {
    for (unsigned number = 0; number < 128; ++number) {
      Machine machine{.cpu = {.xcr0 = ~0ULL}};
      machine.cpu.cpuid[{leaf, subleaf}].at(number / 32) = 1U << number % 32;
      const auto feature = features.find({leaf, subleaf, 'a' + number / 32, number % 32});
      EXPECT_EQ(join(decode_cpu(machine).usable), feature == features.end() ? "" : feature->second)
          << leaf << ' ' << number;
    }
  }
}

}  // namespace
}  // namespace buildcheck::testing
