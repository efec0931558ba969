#include "fuzz/targets.hpp"
#include "support/real_machine.hpp"

namespace buildcheck::testing {
namespace {

TEST(Fuzz, NoKeptInputBreaksItsParser) {
  for (const auto& [name, target] : fuzz_targets()) {
    for (const auto& file :
         std::filesystem::directory_iterator(BUILDCHECK_REPOSITORY "/tests/fuzz/inputs/" + name))
      EXPECT_NO_THROW(target(read_file(file))) << file;
  }
}

}  // namespace
}  // namespace buildcheck::testing
