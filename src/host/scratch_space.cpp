#include "host/scratch_space.hpp"

#include <fstream>
#include <utility>

#include "host/filesystem.hpp"

namespace buildcheck {

Result<std::string> ScratchSpace::make_folder(const std::map<std::string, std::string>& files) {
  const std::scoped_lock lock(mutex_);
  if (root_.empty() && !closed_) root_ = make_private_folder();
  if (root_.empty())
    return Failure{Cause::unreadable,
                   "no temporary folder has room, and can be written and executed in: set TMPDIR, or on "
                   "Windows TMP, to one"};
  const std::string folder =
      say("{}{}{}", root_, std::string(1, static_cast<char>(fs::path::preferred_separator)), ++folders_made_);
  FileError error;
  bool written = fs::create_directory(native_path(folder), error);
  // The user's umask may take away the right to enter it.
  fs::permissions(native_path(folder), fs::perms::owner_all, error);
  for (const auto& [name, content] : files)
    written = written && std::ofstream(native_path(say("{}/{}", folder, name)).c_str(), std::ios::binary)
                             << content << std::flush;
  if (!written) return Failure{Cause::unreadable, "cannot write in the temporary folder"};
  return folder;
}

std::string ScratchSpace::root() {
  const std::scoped_lock lock(mutex_);
  return root_;
}

void ScratchSpace::remove_folder(const std::string& folder) {
  FileError ignored;
  fs::remove_all(native_path(folder), ignored);
}

void ScratchSpace::close() {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  if (!root_.empty()) remove_folder(std::exchange(root_, ""));
}

}  // namespace buildcheck
