#pragma once

#include "cli/arguments.hpp"
#include "report/report.hpp"

namespace buildcheck {

/// Also writes the snapshot, if one is asked for.
Report judge_host(const Arguments& arguments, Host& host, const Registry& registry, const Progress& progress);

/// Judges the snapshot's own target and command, unless the arguments give others.
Report judge_snapshot(const Arguments& arguments, const Registry& registry);

}  // namespace buildcheck
