#pragma once

#include "buildcheck/probe/probes.hpp"
#include "buildcheck/value/version.hpp"

namespace buildcheck {

/// The numbers that a header `#define`s under these names, in order, as one version.
Result<Version> read_version_macros(const Probes& probes, const Path& header, const Words& macros);

/// The same, in text that is already at hand. On failure the message is the first name that is missing.
Result<Version> version_macros_in(std::string_view text, const Words& macros);

}  // namespace buildcheck
