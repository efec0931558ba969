#include <sys/statvfs.h>

#include <cstdlib>

#include "host/filesystem.hpp"
#include "host/scratch_space.hpp"

namespace buildcheck {

fs::path native_path(const std::string& text) { return text; }

std::string make_private_folder() {
  const char* const chosen = std::getenv("TMPDIR");
  for (const char* parent : {chosen, "/tmp", "/var/tmp", "/dev/shm"}) {
    struct statvfs volume {};
    if (parent == nullptr || ::statvfs(parent, &volume) != 0) continue;
    if ((volume.f_flag & ST_NOEXEC) != 0 || (volume.f_blocks > 0 && volume.f_bavail == 0)) continue;
    FileError error;
    std::string root = (fs::canonical(parent, error) / "buildcheck-XXXXXX").string();
    if (!error && ::mkdtemp(root.data()) != nullptr) return root;
  }
  return "";
}

}  // namespace buildcheck
