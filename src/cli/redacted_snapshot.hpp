#pragma once

#include "cli/judging.hpp"
#include "report/names.hpp"

namespace buildcheck {

/// The snapshot without the user's and the host's names. `recorded` is what `work` made of it with them.
std::string redacted_json(const Snapshot& snapshot, const Names& names, const Context& context,
                          const Work& work, const Plan& recorded);

}  // namespace buildcheck
