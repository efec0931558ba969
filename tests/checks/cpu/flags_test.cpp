#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

using CpuChecks = Builder;

TEST_F(CpuChecks, FeaturesThatTheSystemDisablesAreNotUsable) {
  EXPECT_THAT(check("cpu.features").found, HasSubstr("avx2 fma"));
  host.edit_machine().cpu.xcr0 = 0;
  EXPECT_THAT(check("cpu.features"), is("pass", "has not enabled"));
  EXPECT_THAT(check("cpu.features").found, Not(HasSubstr("avx")));
}

TEST_F(CpuChecks, FlagsFailOnlyIfTheToolsGetThem) {
  EXPECT_THAT(check("cpu.flags", "--copt=-mavx2 --host_copt=-mavx2"), is("pass"));
  use_cpu(false);
  EXPECT_THAT(check("cpu.flags", "--copt=-mavx2"), is("warn", "the result needs"));
  EXPECT_THAT(check("cpu.flags", "--host_copt=-msse4.2 --host_copt=-march=haswell"),
              AllOf(is("fail", "avx2"), offers_tried("remove --host_copt=-march=haswell\n")));
  EXPECT_THAT(check("cpu.flags", "--host_copt=-march=haswell --host_copt=-march=native"), is("pass"));
}

TEST_F(CpuChecks, FlagsAreJudgedByTheTableWithNoCompiler) {
  host.remove("/usr/bin/clang");
  const Seen seen = check("cpu.flags", "--host_copt=-march=x86-64-v4");
  EXPECT_THAT(seen, is("fail", "avx512f"));
  EXPECT_EQ(seen.basis, "table");
}

TEST_F(CpuChecks, BeforeBazel6TheToolsMayShareTheResultsFlags) {
  check_out("2.8.0");
  EXPECT_THAT(check("cpu.flags", "--copt=-mavx512f --distinct_host_configuration=false"), is("fail"));
}

}  // namespace
}  // namespace buildcheck::testing
