#pragma once

#include "buildcheck/probe/probes.hpp"
#include "buildcheck/value/fix.hpp"

namespace buildcheck {

struct Distribution {
  /// "debian", or empty if the host does not say.
  std::string id;
  /// "debian 12".
  std::string release;
  std::string name;
  std::optional<PackageManager> package_manager;
};

Distribution read_distribution(const Probes& probes);
bool is_container(const Probes& probes);

struct Memory {
  /// The machine's, or the cgroup's limit if that is lower.
  std::int64_t bytes;
  std::int64_t swap_bytes;
  /// What gave `bytes`.
  std::string source;
  bool is_limited = false;
  std::int64_t machine_bytes = bytes;
};

Result<Memory> read_memory(const Probes& probes);

/// CPUs in the affinity mask, or the cgroup's quota if that is lower.
int count_cpus(const Probes& probes);
/// The same, with the hardware threads of one core counted once.
int count_physical_cores(const Probes& probes);

}  // namespace buildcheck
