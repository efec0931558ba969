#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

using SystemDisk = Builder;

TEST_F(SystemDisk, IsMeasuredAtTheOutputRoot) {
  EXPECT_THAT(check("system.disk"), is("pass"));
  host.mount("/home", {.free_bytes = 3 * gibibyte});
  EXPECT_THAT(check("system.disk"),
              AllOf(is("warn", "/home/ada/.cache/bazel"),
                    offers_tried("bazel --output_user_root=/src/tensorflow-output build")));
  add_rc("startup --output_base=/tmp/out");
  EXPECT_THAT(check("system.disk"), is("pass", "/tmp/out"));
}

TEST_F(SystemDisk, ReadOnlyAndNoexecFail) {
  host.forbid_writing("/home/ada");
  EXPECT_THAT(check("system.disk"), is("fail", "cannot be written"));
  host.add_folder("/home/ada");
  host.mount("/home", {.free_bytes = 99 * gibibyte, .allows_programs = false});
  EXPECT_THAT(check("system.disk"), is("fail", "noexec"));
}

TEST_F(SystemDisk, AFullTemporaryFolder) {
  host.mount("/tmp", {});
  EXPECT_THAT(check("system.disk"), AllOf(is("warn", "temporary"), offers_tried("export TMPDIR=")));
}

TEST_F(SystemDisk, CondasWrapperChoosesTheRoot) {
  host.add_program("/usr/bin/bazel", prints("bazel 7.4.1\n"),
                   "#!/bin/bash\nbazel-real --output_user_root ${PREFIX_DIR}/share/bazel $*\n");
  EXPECT_THAT(check("system.disk"), is("pass", "/usr/share/bazel"));
}

}  // namespace
}  // namespace buildcheck::testing
