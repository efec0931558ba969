#include <fcntl.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/sysinfo.h>
#include <sys/utsname.h>

#include <malloc.h>
#include <thread>

#include "host/cpu_registers.hpp"
#include "host/filesystem.hpp"
#include "host/native.hpp"
#include "host/posix/descriptor.hpp"
#include "host/posix/mount_watch.hpp"
#include "host/posix/process_runner.hpp"

namespace buildcheck {
namespace {

Failure file_failure(const Path& path, int error = errno) {
  if (error == ENOENT || error == ENOTDIR) return {Cause::absent, say("{} does not exist", path)};
  const bool is_a_fault = has(std::array{EIO, ESTALE, ETIMEDOUT, EMFILE, ENFILE, ENOMEM}, error);
  return {is_a_fault ? Cause::faulty : Cause::unreadable,
          say("{} cannot be read: {}", path, std::generic_category().message(error))};
}

int cpus_in_affinity_mask() {
  std::array<cpu_set_t, 8> mask{};  // one set holds only 1,024 CPUs
  if (::sched_getaffinity(0, sizeof mask, mask.data()) == 0) return CPU_COUNT_S(sizeof mask, mask.data());
  return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

Machine describe_machine() {
  // In a virtual machine, each CPUID instruction is slow.
  static const CpuRegisters cpu = read_cpu_registers();
  utsname system{};
  ::uname(&system);
  struct sysinfo memory {};
  ::sysinfo(&memory);
  rlimit open_files{};
  ::getrlimit(RLIMIT_NOFILE, &open_files);
  const auto bounded = [](rlim_t limit) {
    return static_cast<std::int64_t>(std::min<rlim_t>(limit, INT32_MAX));
  };
  FileError error;
  const fs::path working_folder = fs::current_path(error);
  if (error) throw UsageError(say("the working directory cannot be read: {}", error.message()));
  return {.platform = {os_named(lowercase(system.sysname)).value(), system.machine},
          .name = system.nodename,
          .is_root = ::geteuid() == 0,
          .working_folder = Path(working_folder.string(), Dialect::posix),
          .cpu = cpu,
          .usable_cpus = cpus_in_affinity_mask(),
          .open_files_soft_limit = bounded(open_files.rlim_cur),
          .open_files_hard_limit = bounded(open_files.rlim_max),
          .memory_bytes = static_cast<std::int64_t>(memory.totalram * memory.mem_unit),
          .swap_bytes = static_cast<std::int64_t>(memory.totalswap * memory.mem_unit)};
}

Result<FileInfo> inspect_path(const Path& path) {
  const std::string name = path.text();
  struct stat status {};
  if (::stat(name.c_str(), &status) != 0) return file_failure(path);
  FileError error;
  const fs::path real = fs::canonical(name, error);
  const FileKind not_regular = S_ISDIR(status.st_mode) ? FileKind::folder : FileKind::other;
  return FileInfo{.kind = S_ISREG(status.st_mode) ? FileKind::regular : not_regular,
                  .real_path = error ? path : Path(real.string(), Dialect::posix),
                  .executable = S_ISREG(status.st_mode) && ::access(name.c_str(), X_OK) == 0,
                  .writable = ::access(name.c_str(), W_OK) == 0,
                  .readable = ::access(name.c_str(), R_OK) == 0,
                  .is_private = (status.st_mode & (S_ISDIR(status.st_mode) ? S_IXOTH : S_IROTH)) == 0};
}

Result<Words> list_folder(const Path& folder) {
  FileError error;
  Words names;
  for (fs::directory_iterator entry(folder.text(), error), end; !error && entry != end;
       entry.increment(error)) {
    names.push_back(entry->path().filename().string());
  }
  if (error) return file_failure(folder, error.value());
  std::ranges::sort(names);
  return names;
}

Result<Volume> measure_volume(const Path& folder) {
  struct statvfs status {};
  if (::statvfs(folder.text().c_str(), &status) != 0) return file_failure(folder);
  return Volume{.free_bytes = static_cast<std::int64_t>(status.f_bavail * status.f_frsize),
                .allows_programs = (status.f_flag & ST_NOEXEC) == 0};
}

std::optional<Failure> read_file_pieces(const Path& file, const std::function<bool(std::string_view)>& take) {
  // Opening a pipe blocks, and opening a device may do anything.
  struct stat status {};
  if (::stat(file.text().c_str(), &status) != 0) return file_failure(file);
  if (!S_ISREG(status.st_mode)) return Failure{Cause::unreadable, say("{} is not a regular file", file)};
  const Descriptor input(::open(file.text().c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (!input.is_open()) return file_failure(file);
  // Not on the stack, which a ulimit may keep small.
  std::vector<char> buffer(65536);
  while (true) {
    const auto size = ::read(input.number(), buffer.data(), buffer.size());
    if (size < 0 && errno == EINTR) continue;
    if (size < 0) return file_failure(file);
    if (size == 0 || !take(std::string_view(buffer.data(), static_cast<std::size_t>(size))))
      return std::nullopt;
  }
}

class NativeHost final : public LocalHost {
 public:
  using LocalHost::LocalHost;

  const Machine& machine() override { return machine_; }

  std::optional<std::string> variable(const std::string& name) override {
    const char* const value = std::getenv(name.c_str());
    return value == nullptr ? std::nullopt : std::optional<std::string>(value);
  }

  Result<FileInfo> inspect(const Path& path) override {
    return within_timeout<FileInfo>(path.text(), [path] { return inspect_path(path); });
  }

  Result<Words> list(const Path& folder) override {
    return within_timeout<Words>(folder.text(), [folder] { return list_folder(folder); });
  }

  Result<Volume> volume(const Path& folder) override {
    return within_timeout<Volume>(folder.text(), [folder] { return measure_volume(folder); });
  }

  Result<std::string> registry_value(const std::string& key, const std::string& /*name*/) override {
    return no_registry(key);
  }
  Result<Words> registry_keys(const std::string& key) override { return no_registry(key); }

 private:
  static Failure no_registry(const std::string& key) {
    return {Cause::absent, say("{} exists only on Windows", key)};
  }

  std::optional<Failure> read_pieces(const Path& file, const TakePiece& take) override {
    const std::string mount = slow_mount_of(file.text());
    if (mount.empty()) return read_file_pieces(file, take);
    // A reader that was given up on must no longer call `take`.
    struct Reading {
      std::mutex mutex;
      bool is_wanted = true;
      std::optional<Failure> failure;
    };
    const auto reading = std::make_shared<Reading>();
    const auto timed_out = call_on_mount(mount, [reading, file, &take] {
      reading->failure = read_file_pieces(file, [&](std::string_view piece) {
        const std::scoped_lock lock(reading->mutex);
        return reading->is_wanted && take(piece);
      });
    });
    const std::scoped_lock lock(reading->mutex);
    reading->is_wanted = false;
    return timed_out ? timed_out : reading->failure;
  }

  Words own_environment() const override {
    Words entries;
    for (char** entry = environ; *entry != nullptr; ++entry) entries.emplace_back(*entry);
    return entries;
  }

  Result<RunOutput> run_program(const ProcessSpec& spec) override { return runner_.run(spec); }

  Machine machine_ = describe_machine();
  ProcessRunner runner_{[this] { remove_scratch_space(); }};
};

}  // namespace

std::unique_ptr<Host> make_native_host(std::chrono::milliseconds timeout, bool uses_cache) {
  // glibc reserves 64 MiB of addresses for each thread's heap, which soon reaches a limit that `ulimit -v`
  // sets.
  if (rlimit limit{}; ::getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
    ::mallopt(M_ARENA_MAX, 1);
  set_mount_timeout(timeout);
  auto host = std::make_unique<NativeHost>(timeout);
  if (uses_cache) host->use_cache();
  return host;
}

Result<std::string> read_input(const std::string& file, std::size_t most_bytes) {
  NativeHost host(std::chrono::milliseconds::zero());
  return host.read_up_to(host.machine().working_folder / file, most_bytes);
}

}  // namespace buildcheck
