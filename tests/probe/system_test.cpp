#include "buildcheck/probe/system.hpp"
#include "buildcheck/probe/rocm.hpp"
#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

using Probe = Builder;

TEST_F(Probe, LookupTellsMissingFromNotExecutable) {
  host.add_file("/usr/local/bin/gcc");
  const Build planned = build();
  EXPECT_EQ(planned.probes.find_program("gcc", planned.shell)->text(), "/usr/bin/gcc");
  EXPECT_TRUE(planned.probes.find_program("/usr/local/bin/gcc", planned.shell).is(Cause::broken));
  EXPECT_TRUE(planned.probes.find_program("/opt/gcc", planned.shell).is(Cause::absent));
}

TEST_F(Probe, CgroupV2LimitsOfAnAncestorBind) {
  host.add_file("/proc/self/cgroup", "0::/ci/job\n");
  host.add_file("/sys/fs/cgroup/ci/job/memory.max", "max\n");
  host.add_file("/sys/fs/cgroup/ci/memory.max", "8589934592\n");
  host.add_file("/sys/fs/cgroup/ci/job/cpu.max", "150000 100000\n");
  host.add_file("/sys/fs/cgroup/ci/cpu.max", "max 100000\n");
  EXPECT_EQ(read_memory(build().probes)->bytes, 8 * gibibyte);
  EXPECT_EQ(count_cpus(build().probes), 2);
}

TEST_F(Probe, CgroupV1MountedAtTheContainersOwnGroup) {
  host.add_file("/proc/self/cgroup", "4:memory:/docker/abc\n2:cpu,cpuacct:/docker/abc\n0::/\n");
  host.add_file(
      "/proc/self/mountinfo",
      "40 36 0:36 /docker/abc /sys/fs/cgroup/memory ro,relatime master:9 - cgroup cgroup rw,memory\n"
      "41 36 0:37 /docker/abc /sys/fs/cgroup/cpu,cpuacct ro - cgroup cgroup rw,cpu,cpuacct\n");
  host.add_file("/sys/fs/cgroup/memory/memory.limit_in_bytes", "4294967296\n");
  host.add_file("/sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "300000\n");
  host.add_file("/sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(read_memory(build().probes)->bytes, 4 * gibibyte);
  EXPECT_EQ(count_cpus(build().probes), 3);
  EXPECT_TRUE(is_container(build().probes));
}

TEST_F(Probe, CgroupV1WithNoLimitLeavesTheMachinesOwn) {
  host.add_file("/proc/self/cgroup", "4:memory:/\n1:cpu:/\n");
  host.add_file("/sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
  host.add_file("/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  host.add_file("/sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(read_memory(build().probes)->bytes, 32 * gibibyte);
  EXPECT_EQ(count_cpus(build().probes), 4);
}

TEST_F(Probe, GpusAreNamedWithAHexadecimalStepping) {
  host.add_file("/sys/class/kfd/kfd/topology/nodes/0/properties", "gfx_target_version 0\n");
  host.add_file("/sys/class/kfd/kfd/topology/nodes/1/properties", "simd_count 8\ngfx_target_version 90010\n");
  host.add_file("/sys/class/kfd/kfd/topology/nodes/2/properties", "gfx_target_version 110501\n");
  EXPECT_THAT(installed_amd_gpus(build().probes), ElementsAre("gfx90a", "gfx1151"));
}

}  // namespace
}  // namespace buildcheck::testing
