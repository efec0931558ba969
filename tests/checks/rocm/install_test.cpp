#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

using RocmInstall = RocmBuilder;
/// Arch Linux with GCC 15, a configured Clang 18 that borrows its libstdc++, and ROCm.
class RocmOnArch : public RocmBuilder {
 protected:
  RocmOnArch() {
    host.add_file("/etc/os-release", "PRETTY_NAME=\"Arch Linux\"\nID=arch\n");
    host.add_program("/usr/bin/gcc", gcc({15, 2, 1}));
    host.add_program("/usr/lib/llvm18/bin/clang", clang({18, 1, 8}, 15));
    host.add_program("/usr/bin/clang", clang({21, 1, 0}, 15));
    add_to_file(".tf_configure.bazelrc",
                "build --action_env CLANG_COMPILER_PATH=/usr/lib/llvm18/bin/clang "
                "--repo_env=CC=/usr/lib/llvm18/bin/clang\n"
                "build:opt --copt=-march=native\n");
  }
};

TEST_F(RocmInstall, NoneIsOneFailureAndOneElsewhereIsOffered) {
  EXPECT_THAT(check("rocm.install"), is("pass"));
  host.remove("/opt/rocm");
  EXPECT_THAT(ids_with({"fail", "warn", "error"}), ElementsAre("rocm.install"));
  EXPECT_THAT(check("rocm.libraries"), is("skip", "rocm.install"));
  install_rocm("/opt/rocm-7.1.0");
  EXPECT_THAT(check("rocm.install"), AllOf(is("fail"), offers_tried("--repo_env=ROCM_PATH=/opt/rocm-7.1.0")));
}

TEST_F(RocmInstall, BrokenProgramsLeaveTheLibrariesToBeJudged) {
  host.add_program("/opt/rocm/llvm/bin/clang", FakeCompiler{"clang", {20, 0, 0}, {12}, {12}});
  EXPECT_THAT(check("rocm.install"), AllOf(is("fail", "no C++ headers"), offers("libstdc++-12-dev")));
  host.add_program("/opt/rocm/bin/hipcc", fails_with("Can't locate File/Basename.pm"));
  EXPECT_THAT(check("rocm.install"), is("fail", "Basename.pm"));
  host.remove("/opt/rocm/llvm");
  EXPECT_THAT(check("rocm.install"), AllOf(is("fail", "llvm/bin/clang"), offers("rocm-llvm")));
  EXPECT_THAT(check("rocm.libraries"), is("pass"));
}

TEST_F(RocmInstall, ADownloadedOneIsNotAskedOfTheHost) {
  host.remove("/opt/rocm");
  EXPECT_THAT(
      ids_with({"fail", "warn", "error", "skip"}, "--repo_env=OS=ubuntu_22.04 --repo_env=ROCM_VERSION=6.2.0"),
      IsEmpty());
  EXPECT_THAT(check("rocm.install", "--repo_env=ROCM_VERSION=6.2.0"), is("fail"));
}

TEST_F(RocmInstall, MayBeSpreadOverSeveralFolders) {
  host.remove("/opt/rocm/lib/librccl.so");
  host.add_file("/opt/rccl/lib64/librccl.so");
  EXPECT_THAT(check("rocm.libraries", "--repo_env=TF_ROCM_MULTIPLE_PATHS=/opt/rocm:/opt/rccl"), is("pass"));
}

TEST_F(RocmOnArch, TheBuildSwapsInGccAndTheFixGoesBackToClang) {
  EXPECT_THAT(check("compiler.selected"),
              AllOf(is("warn", "GCC 15.2.1, not the clang"), offers_tried("--repo_env=TF_ROCM_CLANG=1")));
  EXPECT_THAT(check("known.ducc-overload"),
              AllOf(is("fail"), offers_tried("Clang 18.1.8 at /usr/lib/llvm18/bin/clang")));
  EXPECT_THAT(ids_with({"fail"}, "--action_env=TF_ROCM_CLANG=1"), ElementsAre("known.cstdint"));
}

TEST_F(RocmOnArch, EverySlipInTheCommandIsToldAtOnce) {
  const CliRun run =
      cli(split("--verbose -- bazel --copt=-march=znver4 -copt=-O3 --copt=-fprofile-generate "
                "--repo_env=WHEEL_NAME=tensorflow_cpu"));
  for (const char* told :
       {"lacks `build`", "--copt=-O3", "unused without --config=opt",
        "-march=znver4 needs GCC 12.3 or Clang 16", "mislabels", "slow, instrumented wheel",
        "--host_cxxopt=cstdint", "TF_ROCM_CLANG=1", "at any -std"}) {
    EXPECT_THAT(run.out, HasSubstr(told));
  }
}

}  // namespace
}  // namespace buildcheck::testing
