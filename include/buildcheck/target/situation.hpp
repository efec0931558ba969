#pragma once

#include <functional>

#include "buildcheck/probe/probes.hpp"
#include "buildcheck/value/version.hpp"

namespace buildcheck {

/// All that the conditions in a target file can ask about.
struct Situation {
  const Probes& probes;
  Version release;
  /// Empty for a CPU build.
  std::string accelerator;
  std::string variant;
  const Variables& variables;
  /// Is "--name=value" in effect?
  std::function<bool(const std::string&)> has_option = [](const std::string&) { return false; };
  Words labels;
  /// "tool" or "script", and for pip's commands also "pip" and perhaps "isolated".
  Words command_kinds;
  /// Its words, with a space between.
  std::string command;
};

}  // namespace buildcheck
