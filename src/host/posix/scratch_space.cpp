#include "host/posix/scratch_space.hpp"

#include <sys/statvfs.h>

#include <boost/filesystem/operations.hpp>
#include <cstdlib>
#include <fstream>

namespace buildcheck {
namespace {

namespace fs = boost::filesystem;

/// Test programs run from the folder, so a `noexec` mount will not do.
std::string make_root() {
  const char* const chosen = std::getenv("TMPDIR");
  for (const char* parent : {chosen, "/tmp", "/var/tmp", "/dev/shm"}) {
    struct statvfs volume {};
    if (parent == nullptr || ::statvfs(parent, &volume) != 0) continue;
    if ((volume.f_flag & ST_NOEXEC) != 0 || (volume.f_blocks > 0 && volume.f_bavail == 0)) continue;
    boost::system::error_code error;
    std::string root = (fs::canonical(parent, error) / "buildcheck-XXXXXX").string();
    if (!error && ::mkdtemp(root.data()) != nullptr) return root;
  }
  return "";
}

}  // namespace

Result<std::string> ScratchSpace::make_folder(const std::map<std::string, std::string>& files) {
  const std::scoped_lock lock(mutex_);
  if (root_.empty() && !closed_) root_ = make_root();
  if (root_.empty()) {
    return Failure{Cause::unreadable,
                   "no temporary folder can be written and executed in: set TMPDIR to one"};
  }
  const std::string folder = say("{}/{}", root_, ++folders_made_);
  boost::system::error_code error;
  bool written = fs::create_directory(folder, error);
  for (const auto& [name, content] : files) {
    written = written && std::ofstream(say("{}/{}", folder, name), std::ios::binary) << content << std::flush;
  }
  if (!written)
    return Failure{Cause::unreadable, say("cannot write in {}", fs::path(root_).parent_path().string())};
  return folder;
}

void ScratchSpace::remove_folder(const std::string& folder) {
  boost::system::error_code ignored;
  fs::remove_all(folder, ignored);
}

void ScratchSpace::close() {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  if (!root_.empty()) remove_folder(std::exchange(root_, ""));
}

}  // namespace buildcheck
