#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

using SystemMemory = Builder;

TEST_F(SystemMemory, GivesTheJobCountThatFits) {
  EXPECT_THAT(check("system.memory", "-j 16"), is("pass"));
  EXPECT_THAT(check("system.memory", "-j 64"), AllOf(is("warn"), offers_tried("--jobs=17")));
  EXPECT_THAT(check("system.memory", "--jobs=HOST_CPUS*8"), is("warn", "32 jobs"));
  EXPECT_THAT(check("system.memory", "-j 64 --local_resources=cpu=8"), is("pass"));
  EXPECT_THAT(check("system.memory", "-j 500 --remote_executor=grpc://farm"), is("pass"));
}

TEST_F(SystemMemory, AContainersLimitBindsTheDefaultJobs) {
  host.edit_machine().usable_cpus = 16;
  host.add_file("/sys/fs/cgroup/memory.max", "17179869184\n");
  EXPECT_THAT(check("system.memory"), AllOf(is("warn", "limited to 16 GiB"), offers("--jobs=8")));
}

TEST_F(SystemMemory, ASmallMachineNeedsSwapEvenForOneJob) {
  set_memory(4);
  EXPECT_THAT(check("system.memory", "-j 1"), AllOf(is("warn"), offers("sudo swapon")));
  set_memory(4, 8);
  EXPECT_THAT(check("system.memory", "-j 1"), is("pass"));
}

TEST_F(SystemMemory, WithNoProcItCannotTell) {
  host.remove("/proc");
  EXPECT_THAT(check("system.memory"), is("error", "/proc/meminfo"));
}

}  // namespace
}  // namespace buildcheck::testing
