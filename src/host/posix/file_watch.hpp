#pragma once

#include <functional>
#include <thread>

#include "host/file_uses.hpp"
#include "host/posix/descriptor.hpp"

namespace buildcheck {

/// Notes each path that a program and its children use. The kernel holds every such call until it has been
/// noted, through seccomp_unotify(2), which needs no rights and works beside a debugger. A program that turns
/// to a server, or becomes one, is killed.
class FileWatch {
 public:
  /// `uses` may be read once the watch is gone.
  explicit FileWatch(FileUses& uses);
  FileWatch(const FileWatch&) = delete;
  FileWatch& operator=(const FileWatch&) = delete;
  /// From then on, such a call fails in a program that is still running.
  ~FileWatch();

  /// Calls `launch` so that the program which it starts is watched. It lets any exception through.
  void start(const std::function<void()>& launch);

 private:
  void serve(int listener_number);

  FileUses& uses_;
  Descriptor stop_;
  std::jthread server_;
};

}  // namespace buildcheck
