#pragma once

#include "buildcheck/host/host.hpp"

namespace buildcheck {

// What the release that wrote format 1 asked. It describes stored files, so it never follows today's probes.

/// Each probe that the run answers. A test compile is also the answer to a site's check with the same code.
std::vector<ProbeKey> probes_in_format_1(const RunRequest& request);
Words checks_in_format_1();

}  // namespace buildcheck
