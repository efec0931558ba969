#include "host/cache_folder.hpp"

#include <fcntl.h>
#include <linux/capability.h>
#include <sched.h>
#include <sys/personality.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/utsname.h>

#include "host/filesystem.hpp"
#include "host/posix/descriptor.hpp"
#include "host/posix/mount_watch.hpp"

namespace buildcheck {
namespace {

std::string absolute_folder_in(const char* variable) {
  const char* const value = std::getenv(variable);
  return value != nullptr && value[0] == '/' ? value : "";
}

bool is_own_folder(const std::string& folder, struct stat& status) {
  return ::stat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == ::geteuid();
}

/// Under sudo, HOME may be another user's, who could not remove what root leaves there.
void make_folder_in_own(const std::string& folder) {
  struct stat parent {};
  if (is_own_folder(folder.substr(0, folder.rfind('/') + 1), parent)) ::mkdir(folder.c_str(), S_IRWXU);
}

/// What decides which files a program may read.
std::string credentials() {
  std::vector<gid_t> groups(std::max(::getgroups(0, nullptr), 0));
  groups.resize(std::max(::getgroups(static_cast<int>(groups.size()), groups.data()), 0));
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> capabilities{};
  ::syscall(SYS_capget, &header, capabilities.data());
  std::string text = say(" {} {} {}", ::geteuid(), ::getegid(), capabilities[0].effective);
  for (const gid_t group : groups) text += ' ' + std::to_string(group);
  return text;
}

/// What `setarch`, `nice` and `taskset` change.
std::string scheduling() {
  constexpr unsigned long only_asks = 0xFFFFFFFF;
  std::string text = say(" {} {}", ::personality(only_asks), ::getpriority(PRIO_PROCESS, 0));
  cpu_set_t cpus{};
  ::sched_getaffinity(0, sizeof cpus, &cpus);
  for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) text += CPU_ISSET(cpu, &cpus) ? say(" {}", cpu) : "";
  return text;
}

/// A tool passes over what is absent, but may stop at any other fault, such as a loop of links.
Stamp stamp_of_failure(int error) { return {error == ENOENT ? "" : say("error {}", error)}; }

Stamp stamp_from(const struct stat& status, const std::string& path) {
  // No program can set the time of the last change, as any can that of the last write.
  const auto changed =
      std::chrono::seconds(status.st_ctim.tv_sec) + std::chrono::nanoseconds(status.st_ctim.tv_nsec);
  Stamp stamp{say("{} {} {} {}", status.st_dev, status.st_ino, status.st_size, changed.count()),
              std::chrono::system_clock::time_point(changed)};
  if (S_ISDIR(status.st_mode)) {
    // Only the kernel knows all that decides who may use it, such as an access control list.
    const auto may = [&](int use) { return ::faccessat(AT_FDCWD, path.c_str(), use, 0) == 0 ? 1 : 0; };
    stamp.identity = say("{} {} {} {} {} {}", status.st_dev, status.st_ino, status.st_mode, status.st_uid,
                         status.st_gid, may(R_OK | X_OK) == 1 ? "rx" : say("{}{}", may(R_OK), may(X_OK)));
  } else if (status.st_nlink > 1 && (status.st_mode & S_IXUSR) != 0) {
    // A program looks for its files beside itself, so it matters under which of its names it was started.
    FileError ignored;
    stamp.text += fs::canonical(path, ignored).string();
  }
  return stamp;
}

}  // namespace

Stamp stamp_of(const std::string& path) {
  // Nothing that rests on it is found or kept.
  if (!is_responsive(path)) return {"no answer", std::chrono::system_clock::now() + std::chrono::hours(1)};
  struct stat status {};
  if (::lstat(path.c_str(), &status) != 0) return stamp_of_failure(errno);
  if (!S_ISLNK(status.st_mode)) return stamp_from(status, path);
  // A program may ask where a link leads, so the link counts as well as what it leads to.
  const Stamp link = stamp_from(status, path);
  Stamp behind = ::stat(path.c_str(), &status) == 0 ? stamp_from(status, path) : stamp_of_failure(errno);
  behind.text += ' ' + link.text;
  if (!behind.identity.empty()) behind.identity += ' ' + link.text;
  behind.changed_at = std::max(behind.changed_at, link.changed_at);
  return behind;
}

std::string circumstances_of_programs() {
  const mode_t mask = ::umask(0);
  ::umask(mask);
  std::string limits = ' ' + std::to_string(mask);
  for (const auto resource :
       {RLIMIT_AS, RLIMIT_CPU, RLIMIT_DATA, RLIMIT_FSIZE, RLIMIT_NOFILE, RLIMIT_NPROC, RLIMIT_STACK}) {
    rlimit limit{};
    ::getrlimit(resource, &limit);
    limits += ' ' + std::to_string(limit.rlim_cur);
  }
  utsname kernel{};
  ::uname(&kernel);
  // Every program gets /dev/null for its input.
  return say("{}{}{} {} {} {} {}", limits, credentials(), scheduling(), ::access("/dev/null", R_OK | W_OK),
             kernel.release, kernel.version, kernel.machine);
}

std::string private_cache_folder() {
  std::string parent = absolute_folder_in("XDG_CACHE_HOME");
  if (const std::string home = absolute_folder_in("HOME"); parent.empty() && !home.empty())
    parent = home + "/.cache";
  if (parent.empty() || !is_responsive(parent)) return "";
  const std::string folder = parent + "/buildcheck";
  make_folder_in_own(parent);
  make_folder_in_own(folder);
  struct stat status {};
  return is_own_folder(folder, status) && (status.st_mode & (S_IWGRP | S_IWOTH)) == 0 ? folder : "";
}

bool is_machine_code(const std::string& program) {
  const Descriptor file(::open(program.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  std::string start(4, ' ');
  return file.is_open() && ::read(file.number(), start.data(), start.size()) > 0 && start == "\177ELF";
}

}  // namespace buildcheck
