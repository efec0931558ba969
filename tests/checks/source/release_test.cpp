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

}  // namespace
}  // namespace buildcheck::testing
