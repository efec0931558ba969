#pragma once

#include "buildcheck/probe/probes.hpp"

namespace buildcheck {

/// Line 1 of a workspace's .bazelversion.
struct BazelPin {
  Setting version;
  /// The line as saved, which is what launchers read.
  std::string raw_line;
  /// "a byte order mark" or "UTF-16 encoding", either of which no launcher can read.
  std::string encoding_fault;
};

Result<BazelPin> read_bazel_pin(const Probes& probes, const Path& workspace);

enum class BazelKind { binary, wrapper, bazelisk };

struct BazelLauncher {
  Program program;
  BazelKind kind;
  /// What would run: a version, or for Bazelisk any label that it takes. Empty if a wrapper finds none.
  Setting version;
  /// Why a wrapper finds none.
  std::string complaint;
  /// The workspace's tools/bazel, if the launcher hands over to it.
  std::optional<Path> hands_over_to;
};

/// Which Bazel does this program start in a workspace with that pin? Bazelisk is never run, as it downloads.
Result<BazelLauncher> ask_bazel(const Probes& probes, const Program& program, const Variables& variables,
                                const std::optional<BazelPin>& pin);

/// The output root that a wrapper script imposes, as conda's does.
std::optional<Path> imposed_output_root(const Probes& probes, const Program& program);

/// Could the line be meant for a version, or for one of the other things that Bazelisk takes?
bool could_be_a_pin(const std::string& line);

}  // namespace buildcheck
