#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

using SystemTools = Builder;

TEST_F(SystemTools, PatchelfIsNeededOnlyForAWheel) {
  EXPECT_THAT(check("system.tools"), is("pass"));
  host.remove("/usr/bin/patchelf");
  EXPECT_THAT(check("system.tools"), AllOf(is("fail", "patchelf"), offers("apt-get install -y patchelf")));
  EXPECT_THAT(check("system.tools", "bazel build //tensorflow:libtensorflow.so"), is("pass"));
}

TEST_F(SystemTools, APrivateCopyIsNotEnoughForAStepThatGetsNoPath) {
  host.remove("/usr/bin/patchelf");
  host.add_program("/home/ada/bin/patchelf", prints(""));
  host.set_variable("PATH", "/home/ada/bin:/usr/bin");
  EXPECT_THAT(check("system.tools"), is("pass"));
  EXPECT_THAT(check("system.tools", "--incompatible_strict_action_env"),
              is("fail", "does not get your PATH"));
  host.add_file("tensorflow/tools/pip_package/utils/tf_wheel.bzl", "ctx.actions.run(\n)");
  EXPECT_THAT(check("system.tools"), AllOf(is("fail"), offers("ln -s /home/ada/bin/patchelf")));
}

}  // namespace
}  // namespace buildcheck::testing
