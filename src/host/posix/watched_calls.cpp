#include "host/posix/watched_calls.hpp"

#include <fcntl.h>
#include <linux/audit.h>
#include <linux/seccomp.h>
#include <sys/syscall.h>

#include <array>

#include "buildcheck/value/text.hpp"

namespace buildcheck {
namespace {

#ifdef __x86_64__
constexpr std::uint32_t architecture = AUDIT_ARCH_X86_64;
constexpr std::array<WatchedCall, 15> older_calls{{{SYS_open, false, Use::opens},
                                                   {SYS_stat},
                                                   {SYS_lstat},
                                                   {SYS_access},
                                                   {SYS_readlink},
                                                   {SYS_getdents, true, Use::lists},
                                                   {SYS_creat, false, Use::handles},
                                                   {SYS_mkdir, false, Use::handles},
                                                   {SYS_rmdir, false, Use::handles},
                                                   {SYS_unlink, false, Use::handles},
                                                   {SYS_rename, false, Use::handles},
                                                   {SYS_link, false, Use::handles},
                                                   {SYS_chmod, false, Use::handles},
                                                   {SYS_chown, false, Use::handles},
                                                   {SYS_mknod, false, Use::handles}}};
#elif defined(__aarch64__)
constexpr std::uint32_t architecture = AUDIT_ARCH_AARCH64;
constexpr std::array<WatchedCall, 0> older_calls{};
#else
constexpr std::uint32_t architecture = 0;
constexpr std::array<WatchedCall, 0> older_calls{};
#endif

}  // namespace

std::uint32_t own_architecture() { return architecture; }

const std::vector<WatchedCall>& watched_calls() {
  static const auto calls = [] {
    std::vector<WatchedCall> all(older_calls.begin(), older_calls.end());
    for (const int number :
         {SYS_openat2, SYS_newfstatat, SYS_statx, SYS_faccessat, SYS_faccessat2, SYS_readlinkat})
      all.push_back({number, true});
    for (const int number : {SYS_mkdirat, SYS_unlinkat, SYS_renameat, SYS_renameat2, SYS_linkat, SYS_fchmodat,
                             SYS_fchownat, SYS_mknodat, SYS_utimensat})
      all.push_back({number, true, Use::handles});
    for (const int number : {SYS_truncate, SYS_statfs, SYS_getxattr, SYS_lgetxattr, SYS_listxattr,
                             SYS_llistxattr, SYS_setxattr, SYS_lsetxattr})
      all.push_back({number, false, Use::handles});
    append(all, {{SYS_chdir},
                 {SYS_exit_group, false, Use::ends},
                 {SYS_openat, true, Use::opens},
                 {SYS_flock, true, Use::locks},
                 {SYS_getdents64, true, Use::lists},
                 {SYS_execve, false, Use::starts},
                 {SYS_execveat, true, Use::starts},
                 {SYS_connect, false, Use::connects},
                 {SYS_bind, false, Use::serves},
                 {SYS_setsid, false, Use::serves}});
    return all;
  }();
  return calls;
}

std::vector<sock_filter> watching_filter() {
  const auto load = [](std::uint32_t offset) { return sock_filter{BPF_LD | BPF_W | BPF_ABS, 0, 0, offset}; };
  const auto skip_unless = [](std::uint16_t test, std::uint32_t value, std::uint8_t skipped) {
    return sock_filter{static_cast<std::uint16_t>(BPF_JMP | test | BPF_K), 0, skipped, value};
  };
  constexpr sock_filter notify{BPF_RET | BPF_K, 0, 0, SECCOMP_RET_USER_NOTIF};
  constexpr sock_filter allow{BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW};
  constexpr std::uint32_t fourth_argument = offsetof(seccomp_data, args) + (3 * sizeof(std::uint64_t));
  std::vector<sock_filter> filter{load(offsetof(seccomp_data, arch)),
                                  {BPF_JMP | BPF_JEQ | BPF_K, 1, 0, architecture},
                                  notify,
                                  load(offsetof(seccomp_data, nr)),
                                  // glibc makes each fstat() this call, with no path.
                                  skip_unless(BPF_JEQ, SYS_newfstatat, 4),
                                  load(fourth_argument),
                                  skip_unless(BPF_JSET, AT_EMPTY_PATH, 1),
                                  allow,
                                  notify};
  for (const auto& call : watched_calls()) append(filter, {skip_unless(BPF_JEQ, call.number, 1), notify});
  filter.push_back(allow);
  return filter;
}

}  // namespace buildcheck
