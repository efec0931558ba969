#include "host/posix/mount_watch.hpp"

#include <unistd.h>

#include <condition_variable>
#include <fstream>
#include <map>
#include <mutex>
#include <set>
#include <thread>

#include "buildcheck/value/pattern.hpp"

namespace buildcheck {
namespace {

std::set<std::string> read_slow_mounts() {
  static const Pattern slow_type(R"(nfs\d?|cifs|smb\w*|fuse(\..*)?|ceph|lustre|afs|gpfs|beegfs|autofs)");
  std::set<std::string> mounts;
  std::ifstream table("/proc/self/mounts");
  for (std::string line; std::getline(table, line);) {
    const Words fields = split(line);
    // If the root did not answer, buildcheck would not have started.
    if (fields.size() > 2 && fields[1] != "/" && slow_type.matches(fields[2]))
      mounts.insert(replace_all(fields[1], "\\040", " "));
  }
  return mounts;
}

struct Watch {
  const std::set<std::string> mounts = read_slow_mounts();
  std::mutex mutex;
  std::condition_variable changed;
  std::chrono::milliseconds timeout = std::chrono::seconds(20);
  std::set<std::string> dead;
  /// What each path links to, or "" if it is no link.
  std::map<std::string, std::string> links;
};

/// It is never destroyed, since a thread that was given up on may still wake.
Watch& watch() {
  static auto* const one = new Watch;
  return *one;
}

std::string link_at(const std::string& path) {
  const std::scoped_lock lock(watch().mutex);
  const auto [entry, is_new] = watch().links.try_emplace(path);
  if (is_new) {
    std::array<char, 4096> buffer;
    const auto size = ::readlink(path.c_str(), buffer.data(), buffer.size());
    if (size > 0) entry->second.assign(buffer.data(), static_cast<std::size_t>(size));
  }
  return entry->second;
}

}  // namespace

void set_mount_timeout(std::chrono::milliseconds timeout) {
  const std::scoped_lock lock(watch().mutex);
  watch().timeout = timeout;
}

std::string slow_mount_of(const std::string& path) {
  if (watch().mounts.empty()) return "";
  Words steps = split(path, "/");
  std::string reached;
  for (int links_left = 40; !steps.empty() && links_left > 0;) {
    const std::string step = steps.front();
    steps.erase(steps.begin());
    if (step == "..") reached.erase(std::min(reached.size(), reached.rfind('/')));
    if (step == "." || step == "..") continue;
    const std::string next = say("{}/{}", reached, step);
    if (watch().mounts.contains(next)) {
      // One mount may lie in another.
      const std::string whole = say("{}/{}/", next, join(steps, "/"));
      return *std::find_if(watch().mounts.rbegin(), watch().mounts.rend(),
                           [&](const std::string& mount) { return whole.starts_with(mount + '/'); });
    }
    const std::string target = link_at(next);
    if (target.empty()) {
      reached = next;
      continue;
    }
    --links_left;
    if (target.starts_with('/')) reached.clear();
    const Words inserted = split(target, "/");
    steps.insert(steps.begin(), inserted.begin(), inserted.end());
  }
  return "";
}

std::optional<Failure> call_on_mount(const std::string& mount, const std::function<void()>& call) {
  Watch& all = watch();
  const auto has_returned = std::make_shared<bool>(false);
  std::unique_lock lock(all.mutex);
  if (!all.dead.contains(mount)) {
    std::thread([call, has_returned] {
      call();
      const std::scoped_lock guard(watch().mutex);
      *has_returned = true;
      watch().changed.notify_all();
    }).detach();
    all.changed.wait_for(lock, all.timeout, [&] { return *has_returned || all.dead.contains(mount); });
  }
  if (*has_returned) return std::nullopt;
  all.dead.insert(mount);
  all.changed.notify_all();
  const double seconds = std::chrono::duration<double>(all.timeout).count();
  return Failure{Cause::faulty,
                 say("the mount {} timed out: it gave no answer in {} s", mount, with_one_decimal(seconds))};
}

bool is_responsive(const std::string& path) {
  const std::string mount = slow_mount_of(path);
  return mount.empty() ||
         !call_on_mount(mount, [path] { static_cast<void>(::access(path.c_str(), F_OK) == 0); });
}

}  // namespace buildcheck
