#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/xattr.h>

#include <cstdlib>

#include "host/filesystem.hpp"
#include "host/posix/mount_watch.hpp"
#include "host/scratch_space.hpp"

namespace buildcheck {

fs::path native_path(const std::string& text) { return text; }

std::string make_private_folder() {
  const char* const chosen = std::getenv("TMPDIR");
  for (const char* parent : {chosen, "/tmp", "/var/tmp", "/dev/shm"}) {
    struct statvfs volume {};
    if (parent == nullptr || !is_responsive(parent) || ::statvfs(parent, &volume) != 0) continue;
    // Enough for the test compiles that run side by side.
    constexpr std::uint64_t least_room = std::uint64_t{32} << 20U;
    const bool is_full = volume.f_blocks > 0 && volume.f_bavail * volume.f_frsize < least_room;
    if ((volume.f_flag & ST_NOEXEC) != 0 || is_full) continue;
    FileError error;
    std::string root = (fs::canonical(parent, error) / "buildcheck-XXXXXX").string();
    if (error || ::mkdtemp(root.data()) == nullptr) continue;
    // A default access control list of the parent's would decide who may use what is made in it.
    ::removexattr(root.c_str(), "system.posix_acl_default");
    ::chmod(root.c_str(), S_IRWXU);
    return root;
  }
  return "";
}

}  // namespace buildcheck
