#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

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

}  // namespace
}  // namespace buildcheck::testing
