#pragma once

#include "buildcheck/probe/probes.hpp"

namespace buildcheck {

/// The text without comment lines, or nothing if the program is not a script.
std::optional<std::string> script_code(Host& host, const Program& program);

/// Bazelisk downloads a Bazel even to answer --version.
bool is_bazelisk(Host& host, const Program& program);

/// With the settings that stop a launcher behind a shim before it downloads: Bazelisk, rustup or Corepack.
Launch without_downloads(Launch launch);

}  // namespace buildcheck
