#include "support/fake_cuda.hpp"
#include "support/paddle_builder.hpp"

namespace buildcheck::testing {
namespace {

/// Sound for Paddle with CUDA 12.6, whose nvcc is on PATH.
class PaddleCuda : public PaddleBuilder {
 protected:
  PaddleCuda() {
    host.add_link(cuda, "cuda-12.6");
    install_cuda(host, cuda + "-12.6");
    install_cudnn(host, "/usr/include", "/usr/lib/x86_64-linux-gnu/libcudnn.so", {9, 5, 1});
    install_nccl(host, "/usr", {2, 23, 4});
    host.set_variable("PATH", cuda + "/bin:/usr/bin");
  }
  static std::string gpu(const std::string& options = "") {
    return "cmake -S . -B build -DWITH_GPU=ON -DCUDA_ARCH_NAME=Ampere " + options;
  }
  void add_gpu(const std::string& row) { host.add_program("/usr/bin/nvidia-smi", prints(row + '\n')); }
  void use_gcc_15() {
    install_gcc({12, 2, 0}, "-12");
    install_gcc({15, 1, 0});
    install_cuda(host, cuda + "-12.6",
                 {.errors = {{"/usr/bin/gcc", unsupported_gcc}, {"/usr/bin/g++", unsupported_gcc}}});
  }
};

TEST_F(PaddleCuda, ASoundHostNeedsNoGpu) {
  host.set_variable("CUDA_HOME", cuda);
  EXPECT_THAT(ids_with({"warn", "fail", "error", "skip"}, gpu()), IsEmpty());
  EXPECT_THAT(check("cuda.driver", gpu()), is("note", "No NVIDIA driver"));
  EXPECT_EQ(check("cuda.toolkit", gpu()).found, "12.6.85");
}

TEST_F(PaddleCuda, NoToolkitIsOneFailure) {
  host.remove(cuda + "-12.6");
  EXPECT_THAT(check("cuda.toolkit", gpu()), AllOf(is("fail", "no nvcc"), offers("cuda-toolkit-12-6")));
  EXPECT_THAT(ids_with({"fail", "error"}, gpu()), ElementsAre("cuda.toolkit"));
}

TEST_F(PaddleCuda, CmakeFindsTheToolkitButNotAnNvccThatIsOffPath) {
  host.set_variable("PATH", "/usr/bin");
  EXPECT_THAT(check("cuda.toolkit", gpu()),
              AllOf(is("fail", "nvcc is not on PATH"),
                    offers_tried("-DCMAKE_CUDA_COMPILER=/usr/local/cuda-12.6/bin/nvcc")));
}

TEST_F(PaddleCuda, AWrapperScriptLeadsToItsToolkit) {
  host.set_variable("PATH", "/usr/local/bin:/usr/bin");
  host.add_program(
      "/usr/local/bin/nvcc",
      [](const RunRequest&) {
        return RunOutput{.out = "Cuda compilation tools, release 12.6, V12.6.85\n",
                         .err = "#$ _HERE_=/usr/local/cuda-12.6/bin\n"};
      },
      "#!/bin/sh\n");
  EXPECT_THAT(check("cuda.toolkit", gpu()), is("pass", "in /usr/local/cuda-12.6"));
}

TEST_F(PaddleCuda, AToolkitThatIsOnlyUntestedIsStillOfferedForNone) {
  install_cuda(host, cuda + "-12.6", {{13, 0, 88}});
  EXPECT_THAT(check("cuda.toolkit", gpu("-DCUDA_TOOLKIT_ROOT_DIR=/gone")),
              AllOf(is("fail"), offers("/usr/local/cuda-12.6, which leaves only a warning"),
                    offers("apt-get"), Not(offers_tried("cuda"))));
}

TEST_F(PaddleCuda, AStaleVariableIsPassedOverAndALiveOneThatIsIgnoredIsNamed) {
  host.set_variable("CUDA_PATH", "/opt/gone");
  EXPECT_THAT(check("cuda.toolkit", gpu()), is("pass"));
  install_cuda(host, "/opt/cuda-11.8", {{11, 8, 89}});
  host.set_variable("CUDA_HOME", "/opt/cuda-11.8");
  EXPECT_THAT(check("cuda.toolkit", gpu()),
              AllOf(is("warn", "CUDA_HOME"), offers_tried("-DCUDA_TOOLKIT_ROOT_DIR=/opt/cuda-11.8")));
}

TEST_F(PaddleCuda, NvccAndTheHeadersMayComeFromTwoToolkits) {
  install_cuda(host, "/srv/cuda", {{11, 8, 89}});
  EXPECT_THAT(check("cuda.toolkit", gpu("-DCMAKE_CUDA_COMPILER=/srv/cuda/bin/nvcc")),
              AllOf(is("warn", "headers of 12.6"), offers_tried("-DCUDA_TOOLKIT_ROOT_DIR=/srv/cuda")));
}

TEST_F(PaddleCuda, ToolkitsOfOtherLayoutsAreOffered) {
  host.remove(cuda + "-12.6");
  host.set_variable("CONDA_PREFIX", "/home/ada/env");
  for (const char* root : {"/home/ada/env", "/opt/nvidia/hpc_sdk/Linux_x86_64/24.9/cuda/12.6",
                           "/usr/lib/python3.10/site-packages/nvidia/cu13"}) {
    install_cuda(host, root);
    EXPECT_THAT(check("cuda.toolkit", gpu()), offers_tried(say("-DCUDA_TOOLKIT_ROOT_DIR={} ", root)));
    host.remove(root);
  }
}

TEST_F(PaddleCuda, ItsVersionIsRefusedOrOnlyUntested) {
  install_cuda(host, cuda + "-12.6", {{9, 2, 148}});
  EXPECT_THAT(check("cuda.toolkit", gpu()), is("fail", "10.1 or later"));
  install_cuda(host, cuda + "-12.6", {{14, 0, 1}});
  EXPECT_THAT(check("cuda.toolkit", gpu()), is("warn", "newer"));
}

TEST_F(PaddleCuda, ATruncatedOrMissingHeaderIsNamedAndTheOtherChecksRun) {
  host.add_file(cuda + "-12.6/include/cuda.h", "#pragma once\n#define CUDA_VER");
  host.add_file("/usr/include/cudnn_version.h", "#define CUDNN_MAJOR 9\n");
  host.remove(cuda + "-12.6/include/cublas_v2.h");
  EXPECT_THAT(check("cuda.toolkit", gpu()),
              AllOf(is("fail", "cuda.h ends at line 2"), is("fail", "no cublas_v2.h")));
  EXPECT_THAT(check("cuda.cudnn", gpu()), is("fail", "cudnn_version.h ends at line 1"));
  EXPECT_THAT(check("cuda.host-compiler", gpu()), is("pass"));
}

TEST_F(PaddleCuda, NvccTakesTheGccOnPathWhateverCxxIs) {
  use_gcc_15();
  EXPECT_THAT(check("cuda.host-compiler", gpu("-DCMAKE_CXX_COMPILER=g++-12")),
              AllOf(is("fail", "up to 13"), offers_tried("-DCMAKE_CUDA_HOST_COMPILER=/usr/bin/g++-12")));
  host.add_link(cuda + "-12.6/bin/gcc", "/usr/bin/gcc-12");
  EXPECT_THAT(check("cuda.host-compiler", gpu("-DCUDA_TOOLKIT_ROOT_DIR=/usr/local/cuda")),
              is("pass", "GCC 12"));
}

TEST_F(PaddleCuda, EachWayToNameTheHostCompiler) {
  use_gcc_15();
  for (const auto& [name, value] : {std::pair{"CUDAHOSTCXX", "g++-12"},
                                    {"NVCC_CCBIN", "/usr/bin/g++-12"},
                                    {"NVCC_PREPEND_FLAGS", "-O2 -ccbin /usr/bin/g++-12"},
                                    {"CUDAFLAGS", "-allow-unsupported-compiler"}}) {
    host.set_variable(name, value);
    EXPECT_THAT(check("cuda.host-compiler", gpu()), is("pass")) << name;
    host.unset_variable(name);
  }
  host.set_variable("CUDAHOSTCXX", "g++");
  EXPECT_THAT(check("cuda.host-compiler", gpu("-DCMAKE_CUDA_HOST_COMPILER=g++-12")),
              AllOf(is("fail"), offers_tried("export CUDAHOSTCXX=/usr/bin/g++-12")));
}

TEST_F(PaddleCuda, ATreeThatOverwritesTheFlagsLosesTheWaiver) {
  use_gcc_15();
  add_to_file("CMakeLists.txt", "set(CMAKE_CUDA_FLAGS \"--cudart shared\")\n");
  EXPECT_THAT(check("cuda.host-compiler", gpu("-DCMAKE_CUDA_FLAGS=-allow-unsupported-compiler")), is("fail"));
}

TEST_F(PaddleCuda, AClashWithGlibcIsNotBlamedOnTheCompiler) {
  install_cuda(host, cuda + "-12.6",
               {.errors = {{"/usr/bin/gcc",
                            "mathcalls.h(79): error: exception specification is incompatible with that of "
                            "previous function \"cospi\""}}});
  EXPECT_THAT(check("cuda.host-compiler", gpu()),
              AllOf(is("fail", "whatever the compiler"), offers("cuda-toolkit-13-1")));
}

TEST_F(PaddleCuda, ArchitecturesAreThoseThatNvccLists) {
  EXPECT_THAT(check("cuda.architectures", gpu("-DCUDA_ARCH_NAME=Manual -DCUDA_ARCH_BIN=6.1;86(80)")),
              is("pass"));
  EXPECT_THAT(check("cuda.architectures", gpu("-DCUDA_ARCH_NAME=Manual -DCUDA_ARCH_BIN=80,120")),
              AllOf(is("fail", "for 120"), offers_tried("-DCUDA_ARCH_BIN=80,90")));
  EXPECT_THAT(check("cuda.architectures", gpu("-DCUDA_ARCH_NAME=ampere")),
              AllOf(is("fail"), offers_tried("-DCUDA_ARCH_NAME=Ampere")));
  EXPECT_THAT(check("cmake.command", gpu("-DCUDA_ARCH_BIN=89")),
              AllOf(is("warn", "ignored"), offers_tried("=Manual")));
  install_cuda(host, cuda + "-12.6", {{10, 2, 89}});
  EXPECT_THAT(check("cuda.architectures", gpu()), is("fail", "80 and 86"));
}

TEST_F(PaddleCuda, OneNumberIsReplacedByAnother) {
  EXPECT_THAT(check("cuda.architectures", gpu("-DCUDA_ARCH_NAME=Manual -DCUDA_ARCH_BIN=120")),
              offers_tried("-DCUDA_ARCH_BIN=90"));
}

TEST_F(PaddleCuda, CudnnAmongAnotherToolkitsHeadersIsNeitherOfferedNorTaken) {
  host.remove("/usr/include/cudnn.h");
  install_cuda(host, "/opt/cuda-13.0", {{13, 0, 88}});
  install_cudnn(host, "/opt/cuda-13.0/include", "/opt/cuda-13.0/lib64/libcudnn.so", {9, 19, 0});
  EXPECT_THAT(check("cuda.cudnn", gpu()), AllOf(is("fail"), Not(offers("cuda-13.0"))));
  EXPECT_THAT(check("cuda.cudnn", gpu("-DCUDNN_ROOT=/opt/cuda-13.0")), is("fail", "headers of CUDA 13.0"));
}

TEST_F(PaddleCuda, AConfiguredFolderKeepsItsHostCompiler) {
  use_gcc_15();
  host.add_file("build/CMakeCache.txt", "CMAKE_CUDA_COMPILER:FILEPATH=/usr/local/cuda/bin/nvcc\n");
  EXPECT_THAT(check("cuda.host-compiler", gpu()), offers_tried("rm -rf /src/paddle/build/CMakeCache.txt"));
  EXPECT_THAT(check("cmake.cache", gpu("-DCMAKE_CUDA_HOST_COMPILER=g++-12")), is("warn", "is ignored"));
}

TEST_F(PaddleCuda, FlagsMayFollowNvccInItsVariable) {
  use_gcc_15();
  host.set_variable("CUDACXX", "/usr/local/cuda/bin/nvcc -allow-unsupported-compiler");
  EXPECT_THAT(check("cuda.host-compiler", gpu()), is("pass"));
}

TEST_F(PaddleCuda, AutoTakesTheGpusOrElseEveryArchitectureThatTheTreeKnows) {
  const std::string automatic = gpu("-DCUDA_ARCH_NAME=Auto");
  EXPECT_THAT(check("cuda.architectures", automatic), is("note", "No GPU is found"));
  host.add_file(
      "cmake/cuda.cmake",
      "if(JETSON)\n set(archs12 \"87\")\nelse()\n set(paddle_known_gpu_archs12 \"80 100\")\nendif()\n");
  EXPECT_THAT(check("cuda.architectures", automatic), is("fail", "for 100"));
  add_gpu("NVIDIA GeForce RTX 4090, 565.57.01, 8.9");
  EXPECT_THAT(check("cuda.architectures", automatic), is("pass", "89"));
}

TEST_F(PaddleCuda, CudnnFromPipIsMissedAndGoesIntoTheFix) {
  host.remove("/usr/include/cudnn.h");
  EXPECT_THAT(check("cuda.cudnn", gpu()), AllOf(is("fail", "no cudnn.h"), offers("libcudnn9-dev-cuda-12")));
  const std::string wheel_folder = "/usr/lib/python3.10/site-packages/nvidia/cudnn";
  install_cudnn(host, wheel_folder + "/include", wheel_folder + "/lib/libcudnn.so.9", {9, 5, 1});
  EXPECT_THAT(check("cuda.cudnn", gpu("-DCUDNN_ROOT=" + wheel_folder)),
              AllOf(is("fail", "no libcudnn.so"),
                    offers_tried(say("-DCUDNN_LIBRARY={}/lib/libcudnn.so.9", wheel_folder))));
}

TEST_F(PaddleCuda, CudnnMustSuitTheToolkitAndTheTree) {
  install_cudnn(host, "/usr/include", "/usr/lib/libcudnn.so", {7, 6, 5});
  EXPECT_THAT(check("cuda.cudnn", gpu()), is("warn", "cuDNN 7.6.5 was built for CUDA 8 to 10"));
  install_cudnn(host, "/usr/include", "/usr/lib/libcudnn.so", {8, 9, 7});
  EXPECT_THAT(check("cuda.cudnn", gpu()), is("pass", "8.9.7"));
  host.add_file("cmake/cudnn.cmake", "string(REGEX MATCH \"define CUDNN_MAJOR\")");
  EXPECT_THAT(check("cuda.cudnn", gpu()), is("fail", "cudnnGetConvolutionForwardAlgorithm"));
}

TEST_F(PaddleCuda, NcclIsNotSoughtInTheToolkit) {
  EXPECT_THAT(check("cuda.nccl", gpu()), is("pass", "2.23.4"));
  host.remove("/usr/include/nccl.h");
  install_nccl(host, cuda + "-12.6", {2, 23, 4});
  EXPECT_THAT(check("cuda.nccl", gpu()),
              AllOf(is("fail"), offers_tried("-DWITH_NCCL=OFF"),
                    offers_tried("-DNCCL_INCLUDE_DIR=/usr/local/cuda-12.6/include")));
}

TEST_F(PaddleCuda, AnOldDriverOrAnUnservedGpuOnlyWarns) {
  add_gpu("NVIDIA A10, 560.35.03, 8.6");
  EXPECT_THAT(check("cuda.driver", gpu()), is("pass", "NVIDIA A10"));
  add_gpu("NVIDIA A10, 535.183.01, 8.6");
  EXPECT_THAT(check("cuda.driver", gpu()), is("warn", "but not PTX"));
  add_gpu("NVIDIA A10, 470.82.01, [N/A]");
  EXPECT_THAT(check("cuda.driver", gpu()), is("warn", "will not run here"));
  add_gpu("NVIDIA H100 80GB HBM3, 580.82.07, 9.0");
  EXPECT_THAT(check("cuda.driver", gpu()),
              AllOf(is("warn", "architecture 90"), offers_tried("-DCUDA_ARCH_BIN=80,86,90")));
}

TEST_F(PaddleCuda, EachWayThatNvidiaSmiFails) {
  const auto with = [&](const MemoryHost::Behaviour& behaviour) {
    host.add_program("/usr/bin/nvidia-smi", behaviour);
    return check("cuda.driver", gpu());
  };
  const auto not_loaded =
      fails_with("NVIDIA-SMI has failed because it couldn't communicate with the NVIDIA driver.", 9);
  EXPECT_THAT(with(not_loaded), is("note"));
  host.add_file("/sys/bus/pci/devices/0000:01:00.0/vendor", "0x10de\n");
  EXPECT_THAT(with(not_loaded), AllOf(is("warn"), offers("modprobe nvidia")));
  EXPECT_THAT(with(fails_with("Failed to initialize NVML: Driver/library version mismatch", 18)),
              AllOf(is("warn"), offers("reboot")));
  EXPECT_THAT(with(fails_with("Failed to initialize NVML: Unknown Error", 255)),
              AllOf(is("warn"), offers("--gpus all")));
  EXPECT_THAT(with(fails_with("No devices were found", 6)), is("note"));
  EXPECT_THAT(with(hangs()), is("error", "timed out"));
  EXPECT_THAT(with([](const RunRequest& request) {
                return contains(join(request.steps[0]), "compute_cap")
                           ? RunOutput{.exit_code = 2,
                                       .out = "Field \"compute_cap\" is not a valid field to query.\n"}
                           : RunOutput{.out = "Tesla V100-SXM2-16GB, 470.82.01\n"};
              }),
              is("warn", "Driver 470.82"));
}

TEST_F(PaddleCuda, TheKernelsFilesServeWithoutNvidiaSmi) {
  host.add_file("/proc/driver/nvidia/gpus/0000:01:00.0/information", "Model: \t\t NVIDIA L4\nIRQ: 16\n");
  for (const char* line : {"NVIDIA UNIX x86_64 Kernel Module  580.82.07  Tue Mar  5",
                           "NVIDIA UNIX Open Kernel Module for x86_64  580.82.07  Release Build"}) {
    host.add_file("/proc/driver/nvidia/version",
                  say("NVRM version: {}\nGCC version:  gcc version 12.2.0 (Debian)\n", line));
    EXPECT_THAT(check("cuda.driver", gpu()),
                is("pass", "Driver 580.82.7 can run the result on the NVIDIA L4"));
  }
}

TEST_F(PaddleCuda, UnderWslTheDriverIsWindowsOwn) {
  host.add_file("/proc/sys/kernel/osrelease", "5.15.153.1-microsoft-standard-WSL2\n");
  host.add_program("/usr/lib/wsl/lib/nvidia-smi", prints("NVIDIA GeForce RTX 3060, 560.70, 8.6\n"));
  EXPECT_THAT(check("cuda.driver", gpu()),
              AllOf(is("warn", "560.76"), offers("in Windows"), Not(offers("apt-get"))));
}

TEST_F(PaddleCuda, FlagsThatNvccIsNotGivenAreNamedAsNotJudged) {
  const auto report = [&] { return cli(split("-- " + gpu())).out; };
  host.set_variable("NVCC_APPEND_FLAGS", "-allow-unsupported-compiler");
  EXPECT_THAT(report(), Not(HasSubstr("the flags for nvcc")));
  host.set_variable("NVCC_APPEND_FLAGS", "-allow-unsupported-compiler --no-such");
  EXPECT_THAT(report(), HasSubstr("the flags for nvcc"));
}

}  // namespace
}  // namespace buildcheck::testing
