#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

using CompilerSelected = Builder;

TEST_F(CompilerSelected, SaysWhichAndWhy) {
  EXPECT_THAT(check("compiler.selected"), is("pass", "/usr/bin/clang, from CC in .tf_configure.bazelrc:2"));
  EXPECT_THAT(check("compiler.selected", "--repo_env=CC=gcc"), is("pass", "GCC 14.2.0"));
}

TEST_F(CompilerSelected, AnExportedCompilerLosesToTheRcFile) {
  host.set_variable("CC", "gcc");
  EXPECT_THAT(check("compiler.selected"),
              AllOf(is("warn", "not the gcc"), offers_tried("--repo_env=CC=/usr/bin/gcc")));
}

TEST_F(CompilerSelected, AMissingOneIsOneFailureAndAnotherIsOffered) {
  host.remove("/usr/bin/clang");
  EXPECT_THAT(check("compiler.selected"),
              AllOf(is("fail", "does not exist"), offers_tried("CC=/usr/bin/gcc"), Not(offers("install"))));
  EXPECT_THAT(ids_with({"fail", "warn", "error"}), ElementsAre("compiler.selected"));
  EXPECT_THAT(check("known.cstdint"), is("skip", "compiler.selected"));
}

TEST_F(CompilerSelected, WithNoClangForConfigureGccIsJudged) {
  host.remove("/usr/bin/clang");
  host.remove(".tf_configure.bazelrc");
  EXPECT_THAT(check("compiler.selected"),
              AllOf(is("warn", "GCC 14.2.0"), offers_tried("export TF_NEED_CLANG=0")));
}

TEST_F(CompilerSelected, ADownloadedOneIsNotAskedOfTheHost) {
  check_out("2.21.0");
  add_rc("build --repo_env USE_HERMETIC_CC_TOOLCHAIN=1");
  host.remove("/usr/bin/clang");
  host.remove("/usr/bin/gcc");
  EXPECT_THAT(check("compiler.selected"), is("note", "downloads Clang 18"));
  EXPECT_THAT(ids_with({"warn", "fail", "error", "skip"}), IsEmpty());
  EXPECT_THAT(check("compiler.flags", "--copt=-march=znver5"), is("warn", "Clang 19.1"));
}

}  // namespace
}  // namespace buildcheck::testing
