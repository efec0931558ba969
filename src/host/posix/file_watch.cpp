#include "host/posix/file_watch.hpp"

#include <fcntl.h>
#include <linux/seccomp.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <sys/xattr.h>

#include <climits>
#include <csignal>
#include <fstream>
#include <future>

#include "host/filesystem.hpp"
#include "host/posix/elf_loader.hpp"
#include "host/posix/watched_calls.hpp"

namespace buildcheck {
namespace {

/// Holds for this thread, and for what it starts. Gives the descriptor to listen on, or -1.
int install(std::vector<sock_filter> filter) {
  const sock_fprog program{static_cast<std::uint16_t>(filter.size()), filter.data()};
  if (::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) return -1;
  // Without the second flag, older kernels take a filter for a sandbox, and slow its programs down.
  return static_cast<int>(::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                                    SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW,
                                    &program));
}

bool let_go_on(int listener, std::uint64_t call) {
  seccomp_notif_resp reply{.id = call, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
  return ::ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &reply) == 0;
}

std::optional<std::string> text_in_process(pid_t process, std::uint64_t address) {
  std::array<char, PATH_MAX> buffer;
  // Nearly every path fits the first. A read ends early at the end of the process's memory.
  for (const std::size_t size : {std::size_t{256}, buffer.size()}) {
    const iovec here{buffer.data(), size};
    const iovec there{reinterpret_cast<void*>(address), size};  // NOLINT(performance-no-int-to-ptr)
    const std::string_view text(buffer.data(),
                                std::max<ssize_t>(::process_vm_readv(process, &here, 1, &there, 1, 0), 0));
    if (const std::size_t end = text.find('\0'); end != std::string_view::npos)
      return std::string(text.substr(0, end));
  }
  return std::nullopt;
}

std::string target_of(const std::string& link) {
  FileError ignored;
  return fs::read_symlink(link, ignored).string();
}

/// Empty if the call names none, and nothing if it cannot be read.
std::optional<std::string> path_in(const seccomp_notif& notice, const WatchedCall& call) {
  const std::uint64_t address =
      call.use == Use::lists || call.use == Use::locks ? 0 : notice.data.args[call.takes_folder ? 1 : 0];
  auto path = address == 0 ? "" : text_in_process(static_cast<pid_t>(notice.pid), address);
  if (!path || path->starts_with('/') ||
      (path->empty() && (call.use == Use::looks_up || call.use == Use::opens)))
    return path;
  const int descriptor = call.takes_folder ? static_cast<int>(notice.data.args[0]) : AT_FDCWD;
  const std::string folder =
      target_of(descriptor == AT_FDCWD ? say("/proc/{}/cwd", notice.pid)
                                       : say("/proc/{}/fd/{}", notice.pid, descriptor));
  if (!folder.starts_with('/')) return std::nullopt;
  return path->empty() ? folder : say("{}/{}", folder, *path);
}

/// The kernel opens some files by itself, such as an emulator for a program of another machine's.
void note_mapped_files(std::uint32_t process, FileUses& uses) {
  std::ifstream maps(say("/proc/{}/maps", process));
  for (std::string line; std::getline(maps, line);) {
    if (const std::size_t start = line.find('/'); start != std::string::npos)
      uses.looked_up.insert(line.substr(start));
  }
}

/// Other than for the C library's look-up of a user.
bool asks_a_server(const seccomp_notif& notice) {
  const std::string socket =
      text_in_process(static_cast<pid_t>(notice.pid), notice.data.args[1] + offsetof(sockaddr_un, sun_path))
          .value_or("");
  return std::ranges::none_of(std::array{"/var/run/nscd/", "/run/systemd/userdb/", "/var/lib/sss/"},
                              [&](const char* folder) { return socket.starts_with(folder); });
}

bool does_more_than_read(const seccomp_notif& notice, const WatchedCall& call) {
  if (call.use != Use::opens) return call.use == Use::handles || call.use == Use::locks;
  return (notice.data.args[call.takes_folder ? 2 : 1] & (O_WRONLY | O_RDWR | O_CREAT)) != 0;
}

/// Under the watch, such a program would run with the rights of whoever starts it.
bool has_rights_of_its_own(const std::string& program) {
  struct stat status {};
  return ::stat(program.c_str(), &status) == 0 &&
         ((status.st_mode & (S_ISUID | S_ISGID)) != 0 ||
          ::getxattr(program.c_str(), "security.capability", nullptr, 0) > 0);
}

class Notes {
 public:
  explicit Notes(FileUses& uses) : uses_(uses) {}

  void take(const seccomp_notif& notice) {
    ++uses_.calls;
    const auto call = std::ranges::find(watched_calls(), notice.data.nr, &WatchedCall::number);
    if (notice.data.arch != own_architecture() || call == watched_calls().end()) return give_up(notice);
    if (call->use == Use::serves || (call->use == Use::connects && asks_a_server(notice)))
      return give_up(notice);
    note_end_of_start(notice.pid);
    if (call->use == Use::ends) uses_.unfinished.erase(notice.pid);
    if (call->use == Use::connects || call->use == Use::ends) return;
    const auto path = path_in(notice, *call);
    if (!path) uses_.is_whole = false;
    if (!path || path->empty()) return;
    (call->use == Use::lists ? uses_.listed : uses_.looked_up).insert(*path);
    if (does_more_than_read(notice, *call)) uses_.handled.insert(*path);
    if (call->use == Use::starts) {
      if (group_ == 0) group_ = static_cast<pid_t>(notice.pid);
      if (has_rights_of_its_own(*path)) return give_up(notice);
      // The kernel looks for it by itself, and a search of PATH goes on if it is absent.
      if (uses_.started.insert(*path).second) {
        if (const auto loader = loader_of(*path)) uses_.looked_up.insert(*loader);
      }
      starting_[notice.pid] = *path;
      uses_.unfinished.insert(notice.pid);
    }
  }

 private:
  /// A program that could not be started, as when it is being written, may start the next time.
  void note_end_of_start(std::uint32_t process) {
    const auto started = starting_.extract(process);
    if (!started) return;
    note_mapped_files(process, uses_);
    FileError ignored;
    const std::string& program = started.mapped();
    if (fs::is_regular_file(program, ignored) && ::access(program.c_str(), X_OK) == 0 &&
        !fs::equivalent(program, say("/proc/{}/exe", process), ignored))
      uses_.has_failed_start = true;
  }

  /// What a server reads cannot be seen, and one that outlived the watch could open no file again. So the run
  /// is ended before it comes to that.
  void give_up(const seccomp_notif& notice) {
    uses_.is_whole = false;
    if (group_ == 0) return;
    ::kill(static_cast<pid_t>(notice.pid), SIGKILL);
    ::kill(-group_, SIGKILL);
  }

  FileUses& uses_;
  /// The first program leads a process group of its own.
  pid_t group_ = 0;
  /// The processes whose last call was to start a program, and that program.
  std::map<std::uint32_t, std::string> starting_;
};

}  // namespace

bool can_watch_files() {
  const auto try_it = [] {
    const Descriptor listener(install({{BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW}}));
    // Before Linux 5.5, it is the kind of reply that is refused, and not the call that it is for.
    return listener.is_open() && !let_go_on(listener.number(), 0) && errno == ENOENT;
  };
  try {
    static const bool can = own_architecture() != 0 &&
                            target_of("/proc/self") == std::to_string(::getpid()) &&
                            std::async(std::launch::async, try_it).get();
    return can;
  } catch (const std::system_error&) {
    // There is no room for another thread.
    return false;
  }
}

FileWatch::FileWatch(FileUses& uses) : uses_(uses), stop_(::eventfd(0, EFD_CLOEXEC)) {}

FileWatch::~FileWatch() { ::eventfd_write(stop_.number(), 1); }

void FileWatch::start(const std::function<void()>& launch) {
  // The server is started from here, or its own calls would wait for itself.
  std::promise<int> listener;
  const auto opened = listener.get_future().share();
  bool has_launched = false;
  const auto watched_launch = [&] {
    has_launched = true;
    listener.set_value(stop_.is_open() ? install(watching_filter()) : -1);
    launch();
  };
  try {
    server_ = std::jthread([this, opened] { serve(opened.get()); });
    std::async(std::launch::async, watched_launch).get();
  } catch (const std::system_error&) {
    if (has_launched) throw;
    // There is no room for another thread, so it runs unwatched.
    if (!server_.joinable()) uses_.is_whole = false;
    listener.set_value(-1);
    launch();
  }
}

void FileWatch::serve(int listener_number) {
  const Descriptor listener(listener_number);
  if (!listener.is_open()) {
    uses_.is_whole = false;
    return;
  }
  // From Linux 6.6, the two sides can take turns on one core, which is several times quicker.
  constexpr unsigned long set_flags = SECCOMP_IOW(4, std::uint64_t);
  constexpr unsigned long wakes_in_turn = 1;
  ::ioctl(listener.number(), set_flags, wakes_in_turn);
  Notes notes(uses_);
  for (;;) {
    std::array<pollfd, 2> waited{{{listener.number(), POLLIN, 0}, {stop_.number(), POLLIN, 0}}};
    if (::poll(waited.data(), waited.size(), -1) < 0 && errno == EINTR) continue;
    if (waited[1].revents != 0 || (waited[0].revents & POLLIN) == 0) return;
    seccomp_notif notice{};
    if (::ioctl(listener.number(), SECCOMP_IOCTL_NOTIF_RECV, &notice) != 0) continue;
    notes.take(notice);
    let_go_on(listener.number(), notice.id);
  }
}

}  // namespace buildcheck
