#pragma once

#include "engine/evaluate.hpp"

namespace buildcheck {

struct Waiver {
  /// Over ids.
  std::string glob;
  std::string reason;
  std::string place;
};

/// Turns each waived failure or warning into a note. An error cannot be waived.
void apply_waivers(const std::vector<Waiver>& waivers, Outcomes& outcomes);

/// Warns of a waiver that matches none of the ids.
Check waiver_check(const std::vector<Waiver>& waivers, const Words& ids);

}  // namespace buildcheck
