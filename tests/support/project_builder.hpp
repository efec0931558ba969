#pragma once

#include "support/builder.hpp"

namespace buildcheck::testing {

/// A Debian host in memory with GCC 12, Clang 18, CMake 3.31, Ninja and Python 3.12, and an empty working
/// folder.
class ProjectBuilder : public Builder {
 protected:
  ProjectBuilder();

  void install_cmake(const std::string& version);
  /// A toolkit in /usr/local/cuda, on PATH, with cuDNN.
  void install_toolkit(const Version& version = {12, 8, 93});
  /// As nvidia-smi lists it: "Tesla T4, 570.86, 7.5".
  void plug_in(const std::string& gpu) { host.add_program("/usr/bin/nvidia-smi", prints(gpu + '\n')); }
  Words problems(const std::string& command = "") {
    return ids_with({"warn", "fail", "error", "skip"}, command);
  }
  /// What `buildcheck plan` prints for the command.
  std::string plan(const std::string& command = "");
};

}  // namespace buildcheck::testing
