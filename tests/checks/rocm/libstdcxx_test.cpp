#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

using RocmLibstdcxx = RocmBuilder;

TEST_F(RocmLibstdcxx, GpuCodeMustNotGetANewerOne) {
  EXPECT_THAT(check("rocm.libstdcxx"), is("pass"));
  host.add_program("/opt/rocm/llvm/bin/clang", clang({20, 0, 0}, 14));
  host.add_program("/usr/bin/gcc-13", gcc({13, 2, 0}));
  EXPECT_THAT(check("rocm.libstdcxx", "--repo_env=GCC_HOST_COMPILER_PATH=gcc-13"),
              is("warn", "libstdc++ 14, and linked with 13"));
}

}  // namespace
}  // namespace buildcheck::testing
