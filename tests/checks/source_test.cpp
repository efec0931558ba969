#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

using SourceRelease = Builder;

TEST_F(SourceRelease, IsReadFromTheCheckout) {
  target = "tensorflow@2.20";
  EXPECT_THAT(check("source.release"), is("pass", "tensorflow/tf_version.bzl:1 says 2.20.0"));
}

TEST_F(SourceRelease, IsReadFromFilesWithWindowsLineEndsAndAMark) {
  check_out("2.18.0");
  host.add_file("tensorflow/core/public/version.h",
                "\xEF\xBB\xBF#define TF_MAJOR_VERSION 2\r\n#define TF_MINOR_VERSION 18\r\n#define "
                "TF_PATCH_VERSION 1\r\n");
  EXPECT_EQ(check("source.release").found, "2.18.1");
}

TEST_F(SourceRelease, BeatsTheOneThatIsNamed) {
  target = "tensorflow@2.18";
  EXPECT_THAT(check("source.release"),
              AllOf(is("warn", "not 2.18"), offers("git -C /src/tf checkout v2.18.0")));
  EXPECT_EQ(report().release, "2.20.0");
}

TEST_F(SourceRelease, NewerThanTheTablesIsJudgedByItsFiles) {
  check_out("2.25.0");
  host.add_file(".bazelversion", "8.5.0\n");
  host.add_program("/usr/bin/bazel", prints("bazel 8.5.0\n"));
  EXPECT_THAT(check("source.release"), is("warn", "as 2.21, the nearest known release"));
  EXPECT_THAT(ids_with({"fail", "error"}), IsEmpty());
}

TEST_F(SourceRelease, SaysWhenItIsOnlyAssumed) {
  host.remove("tensorflow/tf_version.bzl");
  EXPECT_THAT(check("source.release"), is("warn", "do not say which release"));
  host.remove("configure.py");
  target = "tensorflow";
  EXPECT_THAT(check("source.release"), is("note", "the default, TensorFlow 2.20"));
}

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

using SourceSubmodules = Builder;

TEST_F(SourceSubmodules, FindsEmptyAndDanglingOnes) {
  EXPECT_THAT(check("source.submodules"), is("absent"));
  host.add_file(".git/modules/a/HEAD");
  host.add_file(".gitmodules", "[submodule \"a\"]\r\n\tpath = deps/a\r\n");
  host.add_file("deps/a/.git", "gitdir: ../../.git/modules/a\n");
  EXPECT_THAT(check("source.submodules"), AllOf(is("warn", "deps/a is empty"), offers("submodule update")));
  host.add_file("deps/a/README");
  EXPECT_THAT(check("source.submodules"), is("pass"));
  host.remove(".git/modules");
  EXPECT_THAT(check("source.submodules"), is("warn", "git folder that is gone"));
}

using SourcePath = Builder;

TEST_F(SourcePath, ASpaceInTheCheckoutFailsOnlyWhereBazelRefusesIt) {
  EXPECT_THAT(check("source.path"), is("pass"));
  for (const char* file : {"configure.py", "tensorflow/BUILD"})
    host.add_file(say("/src/my work/tf/{}", file));
  host.edit_machine().working_folder = host.path("/src/my work/tf");
  target = "tensorflow@2.18";
  EXPECT_THAT(check("source.path"),
              AllOf(is("fail", "space"), offers("mv -T '/src/my work/tf' /src/tensorflow")));
  target = "tensorflow@2.20";
  EXPECT_THAT(check("source.path"), is("warn", "space"));
}

TEST_F(SourcePath, ASpaceInTheHomeReachesTheOutput) {
  host.set_variable("HOME", "/home/ada l");
  EXPECT_THAT(
      check("source.path"),
      AllOf(is("warn", "output"), offers_tried("bazel --output_user_root=/var/tmp/tensorflow-output build")));
}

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
