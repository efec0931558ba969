#pragma once

#include <chrono>

#include "engine/registry.hpp"

namespace buildcheck {

enum class SkipReason { prerequisite, deselected, scope, untrusted, not_recorded, not_yet_asked };

struct Waived {
  /// What it would have had.
  Status status;
  std::string reason;
};

struct Outcome {
  std::string id;
  Finding finding;
  std::optional<SkipReason> skipped_because;
  std::chrono::milliseconds duration{};
  std::optional<Waived> waived;
};
using Outcomes = std::vector<Outcome>;

Outcome skipped(const std::string& id, SkipReason reason, const std::string& summary);

/// Is told when work on a check starts and ends, from any thread.
using Progress = std::function<void(const std::string& id, bool is_running)>;

/// Runs those of the checks that apply, and their prerequisites, side by side. The order is the registry's.
Outcomes evaluate(const Build& build, const Registry& registry, const Words& ids,
                  const Progress& progress = {});

}  // namespace buildcheck
