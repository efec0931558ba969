#pragma once

#include <linux/filter.h>

#include <cstdint>
#include <vector>

// The system calls that a FileWatch sees.
namespace buildcheck {

/// To handle a path is to change it, or to ask what no stamp holds.
enum class Use { looks_up, opens, lists, starts, connects, serves, handles, locks, ends };

struct WatchedCall {
  int number;
  /// Its first argument is a folder's descriptor, and any path is the second.
  bool takes_folder = false;
  Use use = Use::looks_up;
};

/// As seccomp numbers it, or 0 where no call can be watched.
std::uint32_t own_architecture();

const std::vector<WatchedCall>& watched_calls();

/// It stops a program at each of those calls, and at any of another architecture.
std::vector<sock_filter> watching_filter();

}  // namespace buildcheck
