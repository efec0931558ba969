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

using SystemOpenFiles = Builder;

TEST_F(SystemOpenFiles, OnlyTheHardLimitBindsBazel) {
  EXPECT_THAT(check("system.open-files"), is("pass"));
  host.edit_machine().open_files_hard_limit = 1024;
  EXPECT_THAT(check("system.open-files"), AllOf(is("warn"), offers("sudo prlimit --pid $$ --nofile=4096")));
}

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
