#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

class RocmDevice : public RocmBuilder {
 protected:
  void plug_in(int version) {
    host.add_device("/dev/kfd");
    host.add_device("/dev/dri/renderD128");
    host.add_file("/sys/class/kfd/kfd/topology/nodes/1/properties", say("gfx_target_version {}\n", version));
  }
};

TEST_F(RocmDevice, NoneIsANoteAndNoAccessAWarning) {
  EXPECT_THAT(check("rocm.device"), is("note"));
  plug_in(110000);
  EXPECT_THAT(check("rocm.device"), is("pass", "gfx1100"));
  host.forbid_writing("/dev/kfd");
  EXPECT_THAT(check("rocm.device"), AllOf(is("warn"), offers("sudo usermod")));
}

TEST_F(RocmDevice, TheOverrideCounts) {
  plug_in(110003);
  EXPECT_THAT(check("rocm.device"), is("warn", "will not run on the gfx1103"));
  host.set_variable("HSA_OVERRIDE_GFX_VERSION", "11.0.0");
  EXPECT_THAT(check("rocm.device"), is("pass"));
  plug_in(120001);
  EXPECT_THAT(check("rocm.device"),
              AllOf(is("warn", "page faults"), offers("unset HSA_OVERRIDE_GFX_VERSION")));
  host.set_variable("HSA_OVERRIDE_GFX_VERSION", "gfx1100");
  EXPECT_THAT(check("rocm.device"), is("warn", "three numbers"));
}

}  // namespace
}  // namespace buildcheck::testing
