#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

using TargetPlatform = RocmBuilder;

TEST_F(TargetPlatform, RocmNeedsX86AndARecentRelease) {
  EXPECT_THAT(check("target.platform"), is("pass"));
  host.edit_machine().platform.arch = "aarch64";
  EXPECT_THAT(check("target.platform"), is("fail", "x86-64"));
  host.edit_machine().platform.arch = "x86_64";
  host.remove("configure.py");
  target = "tensorflow-rocm@1.8";
  EXPECT_THAT(check("target.platform"), is("fail", "before 1.12"));
}

}  // namespace
}  // namespace buildcheck::testing
