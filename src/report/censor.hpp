#pragma once

#include "buildcheck/resolve/build.hpp"
#include "host/recording_host.hpp"

namespace buildcheck {

/// For a snapshot of this build, which must outlive it. Of files that may hold secrets it keeps only what is
/// read, each thing on its own line.
Censor censor_for(const Build& build);

}  // namespace buildcheck
