#pragma once

#include "support/fake_tools.hpp"

namespace buildcheck::testing {

inline const std::string cuda = "/usr/local/cuda";

struct FakeToolkit {
  Version version{12, 6, 85};
  /// What nvcc prints for each host compiler that it cannot work with.
  std::map<std::string, std::string> errors;
};

inline const std::string unsupported_gcc =
    "crt/host_config.h:143:2: error: #error -- unsupported GNU version! gcc versions later than 13 are not "
    "supported!";

/// In the layout of NVIDIA's packages.
void install_cuda(MemoryHost& host, const std::string& root, const FakeToolkit& toolkit = {});
void install_cudnn(MemoryHost& host, const std::string& include_folder, const std::string& library,
                   const Version& version);
void install_nccl(MemoryHost& host, const std::string& root, const Version& version);

}  // namespace buildcheck::testing
