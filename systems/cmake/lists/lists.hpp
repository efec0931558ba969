#pragma once

#include "buildcheck/resolve/build.hpp"
#include "systems/cmake/lists/tree.hpp"

namespace buildcheck {

/// What a project's lists demand of this host, with the planned options.
struct CmakeLists {
  bool are_read = false;
  listfile::Demands demands;
  /// Why some questions have no answer.
  std::string why_unasked = "only the project's own code could tell";
  /// A script adds options of its own, so nothing that the lists demand is certain.
  bool is_run_by_script = false;
  /// The files and folders that the lists have looked at.
  std::set<std::string> touched;
  /// A snapshot of an earlier release lacked one of their files.
  bool lacks_files = false;
  /// The build's cache entries that some list names.
  std::set<std::string> mentioned;
  /// The build's values that the lists choose by, as "mbedTLS" is in -DUSE_SSL=mbedTLS.
  std::set<std::string> chosen_values;
};

/// Follows the lists, and asks the host's CMake what they look for, until no question is left.
CmakeLists read_lists(const Build& build);

/// Puts the languages, the standard and the compilers that the lists choose in the place of the tables'.
void take_needs_from(const CmakeLists& lists, Build& build);

/// "cmake/Deps.cmake:12".
Origin origin_of(const Build& build, const listfile::Site& site);

}  // namespace buildcheck
