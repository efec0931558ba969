#include "support/real_machine.hpp"

#include <fstream>
#include <sstream>

#include "host/native.hpp"

namespace buildcheck::testing {

namespace fs = std::filesystem;

TemporaryFolder::TemporaryFolder() {
  std::string name = (fs::temp_directory_path() / "buildcheck-test-XXXXXX").string();
  folder = fs::canonical(::mkdtemp(name.data()));
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(folder, ignored);
}

std::string TemporaryFolder::write(const std::string& name, const std::string& text) const {
  fs::create_directories((folder / name).parent_path());
  std::ofstream(folder / name, std::ios::binary) << text;
  if (text.starts_with("#!")) fs::permissions(folder / name, fs::perms::owner_all);
  return at(name);
}

RunOutput RealMachine::shell(const std::string& line) const {
  return make_native_host(std::chrono::minutes(5))
      ->run({.steps = {{"/bin/bash", "-c", say("cd '{}' || exit; {}", folder.string(), line)}},
             .environment = {{"PATH", "/usr/bin:/bin"}, {"HOME", folder.string()}}})
      .value();
}

bool RealMachine::dies(const std::string& pid_file) const {
  return shell(say("pid=$(cat {}) && for _ in $(seq 100); do grep -qs '^State:.[^Z]' /proc/$pid/status || "
                   "exit 0; sleep .05; done; exit 1",
                   pid_file))
      .succeeded();
}

std::string read_file(const fs::path& file) {
  std::ostringstream text;
  text << std::ifstream(file, std::ios::binary).rdbuf();
  return text.str();
}

}  // namespace buildcheck::testing
