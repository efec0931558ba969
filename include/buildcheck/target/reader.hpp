#pragma once

#include "buildcheck/target/needs.hpp"

namespace buildcheck {

/// C++ for what a project needs and no general key can say. A target file names its readers. They run after
/// its rows, so what they find wins. A reader parses the checkout's files, and never runs them.
struct Reader {
  /// The variables, options and files that it reads or sets, and that the rows do not mention.
  Words mentions;

  // Each may be left out. The first two run before the build system has read its options.
  void (*read_script)(const Situation&, ScriptNeeds&) = nullptr;
  void (*read_configure_script)(const Situation&, ConfigureNeeds&) = nullptr;
  void (*read_needs)(const Situation&, Needs&) = nullptr;
  /// Adds each fault that it may find in any situation, so that `explain` knows the symptoms.
  void (*add_every_fault)(Needs&) = nullptr;
};

/// By name. The list is in readers/registry.cpp.
const std::map<std::string, Reader>& all_readers();

}  // namespace buildcheck
