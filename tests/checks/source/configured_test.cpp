#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

using SourceConfigured = Builder;

TEST_F(SourceConfigured, PassesOnceTheScriptHasRun) {
  EXPECT_THAT(check("source.configured", "--config=opt"), is("pass"));
}

TEST_F(SourceConfigured, WarnsOnlyIfTheCommandNeedsIt) {
  host.remove(".tf_configure.bazelrc");
  EXPECT_THAT(check("source.configured"), is("note"));
  EXPECT_THAT(check("source.configured", "--config=opt"), AllOf(is("warn"), offers("./configure")));
  EXPECT_THAT(check("bazel.command", "--config=opt"), is("pass"));
}

TEST_F(SourceConfigured, TheDefaultAnswersFollowTheEnvironment) {
  host.remove(".tf_configure.bazelrc");
  host.add_program("/usr/lib/llvm-17/bin/clang", clang({17, 0, 6}));
  EXPECT_EQ(check("compiler.selected").found, "Clang 17.0.6");
  host.set_variable("TF_NEED_CLANG", "No");
  EXPECT_EQ(check("compiler.selected").found, "GCC 14.2.0");
  host.set_variable("CC_OPT_FLAGS", "-O3 -mavx512f");
  EXPECT_THAT(check("cpu.flags", "--config=opt"), AllOf(is("fail"), offers_tried("export CC_OPT_FLAGS=-O3")));
  host.set_variable("TF_NEED_ROCM", "1");
  EXPECT_EQ(report().target, "tensorflow-rocm");
}

}  // namespace
}  // namespace buildcheck::testing
