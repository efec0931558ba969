#pragma once

#include "buildcheck/probe/compiler.hpp"
#include "buildcheck/probe/cuda_releases.hpp"

namespace buildcheck {

/// "12.6.85".
Result<Version> ask_nvcc_version(const Probes& probes, const Program& nvcc, const Variables& variables);

/// The folder that holds the real nvcc. A wrapper script, such as Debian's, is asked where that is.
Path nvcc_folder(const Probes& probes, const Program& nvcc, const Variables& variables);

/// The release in a cuda.h: "12.6".
Result<Version> read_cuda_header(const Probes& probes, const Path& header);

/// Architectures as numbers, such as 86. Asks nvcc, and takes the table's word for one too old to say.
std::vector<int> architectures_of(const Probes& probes, const Program& nvcc, const Variables& variables,
                                  const Version& cuda);

/// The newest major of "gcc" or "clang" that a toolkit's host_config.h lets through.
std::optional<int> read_host_compiler_limit(const Probes& probes, const Path& include_folder,
                                            std::string_view family);

/// The values of _MSC_VER that the toolkit takes, by its host_config.h or else by the tables.
VersionRange msvc_range_of(const Probes& probes, const Path& include_folder, const Version& cuda);

/// Compiles a kernel with nvcc.
Result<RunOutput> compile_with_nvcc(const Probes& probes, const Program& nvcc, const Variables& variables,
                                    const Words& arguments);

}  // namespace buildcheck
