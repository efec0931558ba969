#include <cstdint>
#include <cstdlib>

#include "fuzz/targets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const name = std::getenv("BUILDCHECK_FUZZ");
  static const auto& target = buildcheck::testing::fuzz_targets().at(name == nullptr ? "" : name);
  target({data, data + size});
  return 0;
}
