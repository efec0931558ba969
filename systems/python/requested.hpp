#pragma once

#include "buildcheck/target/project.hpp"
#include "systems/python/command.hpp"

namespace buildcheck {

/// One thing that pip is asked to install.
struct Requested {
  enum class Source { index, address, folder, wheel, bad_line };

  Source source = Source::index;
  /// The package's plain name, or the folder. For a line that pip refuses: "requirements.txt:3".
  std::string name;
  /// Set if it is pinned.
  std::string version;
  Words extras;
};

/// "flash-attn" for "Flash_Attn".
std::string plain_package_name(const std::string& name);

Requested read_requested(const std::string& requirement);

/// Those of the command, and of its requirements files and theirs, with the versions that its constraints
/// pin.
std::vector<Requested> all_requested(const PipCommand& command, const Probes& probes);

/// Is it a folder that is not there, or has nothing in it that pip could build?
bool is_no_package(const Requested& requested, const Probes& probes);

/// The one whose build is judged: a folder, else a package that one of the projects knows.
std::optional<Requested> judged_among(const std::vector<Requested>& requested,
                                      const std::vector<Project>& projects);

}  // namespace buildcheck
