#pragma once

#include "buildcheck/resolve/build.hpp"
#include "host/recording_host.hpp"

namespace buildcheck {

/// For a snapshot of this build, which must outlive it. It keeps no build file's text, unless
/// `keeps_sources`.
Censor censor_for(const Build& build, bool keeps_sources = false);

}  // namespace buildcheck
