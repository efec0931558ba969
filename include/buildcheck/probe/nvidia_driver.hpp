#pragma once

#include "buildcheck/probe/probes.hpp"
#include "buildcheck/value/version.hpp"

namespace buildcheck {

struct NvidiaGpu {
  std::string name;
  /// 86 for 8.6. Nothing if the driver is too old to say.
  std::optional<int> capability;
};

struct NvidiaDriver {
  std::optional<Version> version;
  std::vector<NvidiaGpu> gpus;
  /// What nvidia-smi printed, if it failed.
  std::string trouble;
  /// As it is under WSL too.
  bool is_of_windows = false;
};

/// On the PCI bus, with or without a driver.
bool has_nvidia_card(const Probes& probes);

/// A Failure means that nvidia-smi did not end.
Result<NvidiaDriver> ask_nvidia_driver(const Probes& probes, const Variables& variables);

}  // namespace buildcheck
