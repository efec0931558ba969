#pragma once

#include <chrono>

#include "buildcheck/value/text.hpp"

// What the cache needs of the operating system. Each has its own.

namespace buildcheck {

/// Changes whenever a file's content, or the list of a folder's entries, may have.
struct Stamp {
  /// Empty if there is no such entry. A link that leads nowhere is one.
  std::string text;
  std::chrono::system_clock::time_point changed_at;
  /// For a folder: which one it is, its owner and mode, and whether this user may use it. This stays the same
  /// when its entries change.
  std::string identity;
};

/// Of a link, it covers both the link and what it leads to.
Stamp stamp_of(const std::string& path);

/// Makes the folder if need be. Empty if there is none that only this user can write.
std::string private_cache_folder();

/// What a started program can learn other than from files and variables: its `ulimit` and `umask`, its user
/// and groups, and the kernel.
std::string circumstances_of_programs();

/// As opposed to a script.
bool is_machine_code(const std::string& program);

}  // namespace buildcheck
