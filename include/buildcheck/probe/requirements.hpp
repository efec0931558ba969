#pragma once

#include "buildcheck/probe/python.hpp"

namespace buildcheck {

/// One line of a pip requirements file.
struct Requirement {
  std::string name;
  VersionRange version;
  /// As pip takes it: "numpy>=1.21".
  std::string text;
  int line = 0;
};

struct Requirements {
  /// Those whose markers hold for the interpreter and platform.
  std::vector<Requirement> wanted;
  /// Lines that pip would refuse.
  std::vector<int> broken_lines;
};

/// The lines of such a file, with those that end in a backslash joined, and without comments.
std::vector<std::pair<int, std::string>> numbered_requirement_lines(std::string_view text);

Requirements parse_requirements(std::string_view text, const Version& python, const Platform& platform);

/// The same for a file.
Result<Requirements> read_requirements(const Probes& probes, const Path& file, const Version& python);

}  // namespace buildcheck
