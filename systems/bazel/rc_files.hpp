#pragma once

#include "systems/bazel/invocation.hpp"

namespace buildcheck {

inline constexpr std::size_t deepest_import = 32;
inline constexpr std::size_t most_options = 100'000;

struct RcContents {
  /// The words of all lines, by the line's head: "build", "build:cuda", "startup".
  std::map<std::string, std::vector<Setting>> words;
  std::vector<Path> files;
  std::vector<CommandFault> faults;
};

/// Reads the rc files that these startup options leave in force, in Bazel's order, with their imports.
RcContents read_rc_files(const Probes& probes, const Variables& shell, const Options& startup,
                         const RcStandIns& stand_ins);

}  // namespace buildcheck
