#pragma once

#include <chrono>
#include <set>

#include "buildcheck/host/host.hpp"

namespace buildcheck {

/// Every path that a run's programs handed to the kernel, whether or not it exists. Each is absolute.
struct FileUses {
  std::set<std::string> looked_up;
  /// Folders whose entries were read.
  std::set<std::string> listed;
  std::set<std::string> started;
  /// Those that were written, made, removed or locked, or asked for what no stamp holds, such as free space.
  std::set<std::string> handled;
  std::chrono::system_clock::time_point started_at = std::chrono::system_clock::now();
  /// How often a program had to wait for its path to be noted.
  std::int64_t calls = 0;
  /// The processes that did not end by themselves, as when they were killed for lack of memory.
  std::set<std::uint32_t> unfinished;
  bool has_failed_start = false;
  /// False if some could not be seen.
  bool is_whole = true;
};

/// Can this system show them? Each operating system has its own answer.
bool can_watch_files();

/// A script or a shim may not, since it can change its mind without changing.
bool may_take_part(const std::string& program, const Caching& caching, Host& host);

/// The paths that the run's answer rests on. A folder ends in "/" if its entries matter too. Nothing if the
/// answer is not to be cached. `scratch_root` holds the run's own folder.
std::optional<Words> dependencies_in(const FileUses& uses, const Caching& caching,
                                     const std::string& scratch_root, Host& host);

}  // namespace buildcheck
