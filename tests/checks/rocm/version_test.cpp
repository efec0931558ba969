#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

using RocmVersion = RocmBuilder;

TEST_F(RocmVersion, AnUntestedPairWarns) {
  EXPECT_THAT(check("rocm.version"), is("pass", "7.1.0"));
  install_rocm("/opt/rocm", "10.1.0");
  EXPECT_THAT(check("rocm.version"), is("warn", "newer"));
  install_rocm("/opt/rocm", "6.4.1");
  install_rocm("/opt/rocm-7.2.0", "7.2.0");
  EXPECT_THAT(check("rocm.version"), AllOf(is("warn", "older"), offers_tried("ROCM_PATH=/opt/rocm-7.2.0")));
}

}  // namespace
}  // namespace buildcheck::testing
