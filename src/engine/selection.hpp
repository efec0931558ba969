#pragma once

#include "engine/waivers.hpp"

namespace buildcheck {

struct Selection {
  /// Globs over ids.
  Words only;
  Words skip;
  /// Judge the software alone, as `--scope image` does.
  bool is_image = false;
  /// A warning blocks too.
  bool is_strict = false;
  std::vector<Waiver> waivers;
};

/// The ids that `only` and `skip` leave, with the prerequisites that `only` pulls in.
/// Throws UsageError for a glob that matches no id.
Words selected_ids(const Registry& registry, const Selection& selection);

/// The ids, and all that they need in turn.
Words with_prerequisites(const Registry& registry, Words ids);

}  // namespace buildcheck
