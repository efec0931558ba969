#pragma once

#include <mutex>

#include "buildcheck/host/host.hpp"

namespace buildcheck {

/// A new temporary folder from which programs can be run, or an empty string. Each operating system has its
/// own.
std::string make_private_folder();

/// One private temporary folder, made on first use, with a subfolder for each run.
class ScratchSpace {
 public:
  ScratchSpace() = default;
  ScratchSpace(const ScratchSpace&) = delete;
  ScratchSpace& operator=(const ScratchSpace&) = delete;
  ~ScratchSpace() { close(); }

  Result<std::string> make_folder(const std::map<std::string, std::string>& files);
  /// Empty until a folder has been made.
  std::string root();
  static void remove_folder(const std::string& folder);
  /// Removes everything, and makes no more folders.
  void close();

 private:
  std::mutex mutex_;
  std::string root_;
  int folders_made_ = 0;
  bool closed_ = false;
};

}  // namespace buildcheck
