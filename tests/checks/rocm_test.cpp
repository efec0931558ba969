#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

using RocmInstall = RocmBuilder;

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

using RocmVersion = RocmBuilder;

TEST_F(RocmVersion, AnUntestedPairWarns) {
  EXPECT_THAT(check("rocm.version"), is("pass", "7.1.0"));
  install_rocm("/opt/rocm", "10.1.0");
  EXPECT_THAT(check("rocm.version"), is("warn", "newer"));
  install_rocm("/opt/rocm", "6.4.1");
  install_rocm("/opt/rocm-7.2.0", "7.2.0");
  EXPECT_THAT(check("rocm.version"), AllOf(is("warn", "older"), offers_tried("ROCM_PATH=/opt/rocm-7.2.0")));
}

using RocmLibraries = RocmBuilder;

TEST_F(RocmLibraries, NamesThePackagesOfWhatIsMissing) {
  EXPECT_THAT(check("rocm.libraries"), is("pass"));
  host.remove("/opt/rocm/include/roctracer");
  host.remove("/opt/rocm/lib/libMIOpen.so");
  host.add_file("/opt/rocm/lib/libMIOpen.so.1");
  host.add_file("/opt/rocm/include/hipfft/hipfft-version.h", "#define hipfftVersionMajor 1\n");
  EXPECT_THAT(check("rocm.libraries"), AllOf(is("fail", "does not define hipfftVersionMinor"),
                                             offers("install -y miopen-hip-dev roctracer-dev hipfft-dev")));
}

TEST_F(RocmLibraries, AnOldReleaseCannotSeeTheNewLayout) {
  check_out("2.8.0");
  EXPECT_THAT(check("rocm.libraries", "--config=rocm"), is("fail", "layout of ROCm 5"));
}

TEST_F(RocmLibraries, TheCheckoutIncludesAHeaderThatHasMoved) {
  host.add_file("tensorflow/core/util/gpu_solvers.h",
                "#include \"rocm/include/hip/hip_complex.h\"\n#include \"rocm/include/rocblas.h\"\n");
  EXPECT_THAT(check("rocm.libraries"), is("warn", "rocm/include/rocblas.h"));
  host.add_file("/opt/rocm/include/rocblas.h");
  EXPECT_THAT(check("rocm.libraries"), is("pass"));
}

using RocmIncludeDirs = RocmBuilder;

TEST_F(RocmIncludeDirs, ClangsVersionMustBeListed) {
  EXPECT_THAT(check("rocm.include-dirs"), is("absent"));
  host.add_file("third_party/gpus/rocm_configure.bzl",
                "\n    inc_dirs.append(rocm_toolkit_path + \"/llvm/lib/clang/15.0.0/include\")\n");
  host.add_folder("/opt/rocm/llvm/lib/clang/16.0.0/include");
  EXPECT_THAT(check("rocm.include-dirs"),
              AllOf(is("fail", "Clang 16.0.0"), offers("2{p;s|/clang/[0-9.]*/|/clang/16.0.0/|}")));
  add_to_file("third_party/gpus/rocm_configure.bzl", "\"/llvm/lib/clang/16.0.0/include\"");
  EXPECT_THAT(check("rocm.include-dirs"), is("pass"));
}

using RocmLibstdcxx = RocmBuilder;

TEST_F(RocmLibstdcxx, GpuCodeMustNotGetANewerOne) {
  EXPECT_THAT(check("rocm.libstdcxx"), is("pass"));
  host.add_program("/opt/rocm/llvm/bin/clang", clang({20, 0, 0}, 14));
  host.add_program("/usr/bin/gcc-13", gcc({13, 2, 0}));
  EXPECT_THAT(check("rocm.libstdcxx", "--repo_env=GCC_HOST_COMPILER_PATH=gcc-13"),
              is("warn", "libstdc++ 14, and linked with 13"));
}

using RocmTargets = RocmBuilder;

TEST_F(RocmTargets, ComeFromTheEnumeratorIfNotNamed) {
  host.unset_variable("TF_ROCM_AMDGPU_TARGETS");
  EXPECT_THAT(check("rocm.targets"),
              AllOf(is("warn", "no GPU code"), offers_tried("TF_ROCM_AMDGPU_TARGETS=gfx1100")));
  host.add_program("/opt/rocm/bin/rocm_agent_enumerator", prints("gfx000\ngfx90a\ngfx90a\n"));
  EXPECT_THAT(check("rocm.targets"), is("pass", "built for gfx90a\n"));
}

TEST_F(RocmTargets, ABadListFailsAndIsMended) {
  host.set_variable("TF_ROCM_AMDGPU_TARGETS", "GFX90a; gfx1100");
  EXPECT_THAT(check("rocm.targets"),
              AllOf(is("fail"), offers_tried("TF_ROCM_AMDGPU_TARGETS=gfx90a,gfx1100")));
}

TEST_F(RocmTargets, UnsupportedWarnsAndUnknownToTheCompilerFails) {
  host.set_variable("TF_ROCM_AMDGPU_TARGETS", "gfx1031");
  EXPECT_THAT(check("rocm.targets"),
              AllOf(is("warn"), offers_tried("=gfx1030"), offers("HSA_OVERRIDE_GFX_VERSION=10.3.0")));
  host.add_file("third_party/xla/xla/stream_executor/device_description.h",
                "kSupportedGfxVersions[]{\n \"gfx1031\", // new\n};");
  EXPECT_THAT(check("rocm.targets"), is("pass"));
  FakeCompiler rocm_clang = clang({20, 0, 0}, 11);
  rocm_clang.rejects = {"--offload-arch=gfx9999"};
  host.add_program("/opt/rocm/llvm/bin/clang", rocm_clang);
  EXPECT_THAT(check("rocm.targets", "--repo_env=TF_ROCM_AMDGPU_TARGETS=gfx9999"),
              is("fail", "does not know gfx9999"));
}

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
