#pragma once

#include <chrono>
#include <functional>
#include <memory>

#include "buildcheck/value/result.hpp"

namespace buildcheck {

// A call on a network or FUSE mount may never return. So it is made in a thread of its own, which is given up
// on after the time limit. From then on the mount counts as dead, and no call waits for it again.

void set_mount_timeout(std::chrono::milliseconds timeout);

/// The network or FUSE mount that the path leads to, also by links, or "" if it is local. It touches none of
/// them.
std::string slow_mount_of(const std::string& path);

/// Nothing if `call` returned in time. It may outlive its caller, so it must own all that it uses.
std::optional<Failure> call_on_mount(const std::string& mount, const std::function<void()>& call);

/// `ask` must own all that it uses.
template <class Value, class Ask>
Result<Value> within_timeout(const std::string& path, const Ask& ask) {
  const std::string mount = slow_mount_of(path);
  if (mount.empty()) return ask();
  const auto answer = std::make_shared<std::optional<Result<Value>>>();
  if (const auto failure = call_on_mount(mount, [answer, ask] { *answer = ask(); })) return *failure;
  return **answer;
}

/// Does the file system say in time whether the path exists?
bool is_responsive(const std::string& path);

}  // namespace buildcheck
