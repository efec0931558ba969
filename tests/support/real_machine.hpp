#pragma once

#include <gmock/gmock.h>

#include <filesystem>

#include "buildcheck/host/host.hpp"

namespace buildcheck::testing {

class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  std::string at(const std::string& name) const { return (folder / name).string(); }
  /// Returns the full path. Text that starts with "#!" is made executable.
  std::string write(const std::string& name, const std::string& text) const;

  std::filesystem::path folder;
};

/// For tests of real files and processes. Each has a folder of its own.
class RealMachine : public ::testing::Test, protected TemporaryFolder {
 protected:
  /// Runs a line of bash in the test's folder.
  RunOutput shell(const std::string& line) const;
  bool has_program(const std::string& name) const { return shell("command -v " + name).succeeded(); }
  /// Waits a moment for the process whose id is in the file to die.
  bool dies(const std::string& pid_file) const;
};

std::string read_file(const std::filesystem::path& file);

}  // namespace buildcheck::testing
