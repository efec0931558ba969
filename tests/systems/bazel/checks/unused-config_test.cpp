#include "support/builder.hpp"
#include "systems/bazel/system.hpp"

namespace buildcheck::testing {
namespace {

using BazelUnusedConfig = Builder;

TEST_F(BazelUnusedConfig, NotesOnlyFlagsThatTune) {
  EXPECT_THAT(check("bazel.unused-config"), is("pass"));
  add_rc("build:opt --copt=-march=native");
  EXPECT_THAT(check("bazel.unused-config"), AllOf(is("note", "-march=native"), offers("--config=opt")));
  EXPECT_THAT(check("bazel.unused-config", "--config=opt"), is("pass"));
}

}  // namespace
}  // namespace buildcheck::testing
