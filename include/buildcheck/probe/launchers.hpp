#pragma once

#include "buildcheck/probe/probes.hpp"

namespace buildcheck {

bool is_script(Host& host, const Program& program);

/// Those of the first match outside a comment line. Empty if there is none, or if the program is no script.
Words groups_in_script(Host& host, const Program& program, const ExtractKey& key, const Pattern& pattern);

/// Bazelisk downloads a Bazel even to answer --version.
bool is_bazelisk(Host& host, const Program& program);

/// Is it named like ccache, or another program that must be told which compiler to run?
bool is_compiler_launcher(const Path& program);

/// What a script gets that resolves a compiler's links: the launcher, if they lead to one. Any other file
/// there is the same compiler, so its name is kept.
Path behind_links(const Probes& probes, const Path& compiler);

/// With the settings that stop a launcher behind a shim before it downloads: Bazelisk, rustup or Corepack.
Launch without_downloads(Launch launch);

}  // namespace buildcheck
