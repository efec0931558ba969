#include "support/fake_cuda.hpp"

#include "buildcheck/probe/cuda_releases.hpp"

namespace buildcheck::testing {
namespace {

RunOutput run_nvcc(const FakeToolkit& toolkit, const Words& arguments) {
  const Version& version = toolkit.version;
  if (has(arguments, "--version")) {
    return {.out = say("nvcc: NVIDIA (R) Cuda compiler driver\nCuda compilation tools, release {}, V{}\n",
                       version.shortened(2), version)};
  }
  if (has(arguments, "--list-gpu-arch")) {
    if (version < Version{11})
      return {.exit_code = 1, .err = "nvcc fatal   : Unknown option '--list-gpu-arch'\n"};
    RunOutput output;
    for (const int number : known_architectures(version)) output.out.insert(0, say("compute_{}\n", number));
    return output;
  }
  for (const auto& [compiler, error] : toolkit.errors) {
    const bool is_waived = error == unsupported_gcc && has(arguments, "-allow-unsupported-compiler");
    if (has(arguments, compiler) && !is_waived) return {.exit_code = 1, .err = error + '\n'};
  }
  return {};
}

}  // namespace

void install_cuda(MemoryHost& host, const std::string& root, const FakeToolkit& toolkit) {
  host.add_program(root + "/bin/nvcc" + host.machine().platform.rules().program_suffix,
                   [toolkit](const RunRequest& request) { return run_nvcc(toolkit, request.steps[0]); });
  const Version& version = toolkit.version;
  host.add_file(root + "/include/cuda.h",
                say("#define CUDA_VERSION {}\n", version.part(0) * 1000 + version.part(1) * 10));
  host.add_file(root + "/include/crt/host_config.h",
                "#if (__GRCO_CLANG_COMPILER__ == 1) && (__clang_major__ > 17)\n#if __GNUC__ > 13\n#if "
                "(__clang_major__ >= 19) || (__clang_major__ < 3)\n");
  for (const auto& name :
       split("cuda_runtime cupti cublas_v2 cublas_api curand cusolverDn cusolver_common cusparse cufft"))
    host.add_file(say("{}/include/{}.h", root, name));
  for (const auto& name : split("cudart cublas cusolver curand cufft cusparse"))
    host.add_file(say("{}/lib64/lib{}.so", root, name));
}

void install_cudnn(MemoryHost& host, const std::string& include_folder, const std::string& library,
                   const Version& version) {
  host.remove(include_folder + "/cudnn_version.h");
  host.add_file(include_folder + "/cudnn.h");
  host.add_file(include_folder + (version < Version{8} ? "/cudnn.h" : "/cudnn_version.h"),
                say("#define CUDNN_MAJOR {}\n#define CUDNN_MINOR {}\n#define CUDNN_PATCHLEVEL {}\n",
                    version.part(0), version.part(1), version.part(2)));
  host.add_file(library);
}

void install_nccl(MemoryHost& host, const std::string& root, const Version& version) {
  host.add_file(root + "/include/nccl.h",
                say("#define NCCL_MAJOR {}\n#define NCCL_MINOR {}\n#define NCCL_PATCH {}\n", version.part(0),
                    version.part(1), version.part(2)));
  host.add_file(root + "/lib/libnccl.so.2");
}

}  // namespace buildcheck::testing
