// The instruction sets for which TensorFlow's XNNPACK compiles kernels, whatever the CPU.
// https://github.com/google/XNNPACK, BUILD.bazel and CMakeLists.txt
#include "buildcheck/target/reader.hpp"

namespace buildcheck::readers::tensorflow_xnnpack {
namespace {

// Without its prefix, an older assembler takes this one for AVX-512.
const InstructionSet avxvnni{"avxvnni", "{vex} vpdpbusd %ymm0, %ymm1, %ymm2"};
const InstructionSet amx_int8{"amx-int8", "tdpbssd %tmm0, %tmm1, %tmm2"};
const InstructionSet avx512fp16{"avx512fp16", "vaddph %zmm0, %zmm1, %zmm2"};
const InstructionSet avx512bf16{"avx512bf16", "vdpbf16ps %zmm0, %zmm1, %zmm2"};
const InstructionSet avxvnniint8{"avxvnniint8", "vpdpbssd %ymm0, %ymm1, %ymm2"};

InstructionSet with_switch(InstructionSet set, const std::string& name) {
  set.disable_with = say("--define=xnn_enable_{}=false", name);
  return set;
}

std::vector<InstructionSet> sets_under_bazel(const Situation& situation) {
  std::vector<InstructionSet> sets{with_switch(avxvnni, "avxvnni"), with_switch(amx_int8, "avx512amx")};
  // The XNNPACK of 2.17 has no switch for this one. https://github.com/tensorflow/tensorflow/issues/77950
  if (situation.is_release("2.17")) {
    sets.push_back(avx512fp16);
    return sets;
  }
  append(sets, {with_switch(avx512fp16, "avx512fp16"), with_switch(avx512bf16, "avx512bf16"),
                with_switch(avxvnniint8, "avxvnniint8")});
  // 2.19 builds the last: https://github.com/tensorflow/tensorflow/issues/93520. Before it, only the rc file
  // shows that a checkout's XNNPACK is that new.
  if (situation.is_release("<2.19") && !situation.checkout_holds(".bazelrc", "xnn_enable_avxvnniint8"))
    sets.back().status = Status::warn;
  return sets;
}

/// The CMake files ask the compiler's version, but not the assembler's.
/// https://github.com/tensorflow/tensorflow/issues/92945
std::vector<InstructionSet> sets_under_cmake(const Situation& situation) {
  if (situation.has_option("-DTFLITE_ENABLE_XNNPACK=OFF")) return {};
  std::vector<InstructionSet> sets;
  if (situation.is_release(">=2.18")) sets.push_back(avx512bf16);
  sets.emplace_back(amx_int8).status = Status::warn;
  for (auto& set : sets) set.follows_compiler = true;
  return sets;
}

void read_needs(const Situation& situation, Needs& needs) {
  if (situation.is_release("<2.17") || situation.probes.machine().platform.arch != "x86_64") return;
  needs.compiler.instruction_sets =
      situation.variant == "lite-cmake" ? sets_under_cmake(situation) : sets_under_bazel(situation);
}

}  // namespace

Reader reader() { return {.mentions = {"-DTFLITE_ENABLE_XNNPACK"}, .read_needs = read_needs}; }

}  // namespace buildcheck::readers::tensorflow_xnnpack
