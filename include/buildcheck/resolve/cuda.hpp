#pragma once

#include "buildcheck/probe/cuda.hpp"
#include "buildcheck/resolve/build.hpp"

namespace buildcheck {

bool uses_cuda(const Build& build);

/// Does the build use this host's toolkit, and not one that it downloads?
bool uses_host_cuda(const Build& build);

/// The folders that a target file's places stand for, in order, and who named each.
std::vector<Setting> expand_places(const Build& build, const Words& places);

/// The first of the toolkit's places that holds an nvcc.
std::optional<Setting> find_cuda_root(const Build& build);

/// The first root and folder that hold a file whose name matches the glob.
std::optional<Path> find_under(const Probes& probes, const std::vector<Setting>& roots, const Words& folders,
                               const std::string& glob);

struct CudaToolkit {
  Setting root;
  /// A CMake build may take it from another toolkit than `root`.
  Program nvcc;
  /// nvcc's.
  Version version;
};
Result<CudaToolkit> selected_cuda(const Build& build);

/// The release of the toolkit that is found, or that will be downloaded.
std::optional<Version> cuda_version(const Build& build);

/// Folders on this host that hold a toolkit.
std::vector<Path> installed_cudas(const Build& build);

Fix use_toolkit(const Build& build, const Path& root);

/// A candidate for each toolkit on this host.
std::vector<Fix> other_toolkits(const Build& build);

/// The compiler that nvcc hands host code to, or the Clang that compiles all CUDA code.
Result<Compiler> selected_cuda_compiler(const Build& build);

/// Nothing if this build cannot give nvcc that compiler.
std::optional<Fix> use_cuda_compiler(const Build& build, const Program& program);

/// The flags for nvcc that the build is given.
Words nvcc_flags(const Build& build);

}  // namespace buildcheck
