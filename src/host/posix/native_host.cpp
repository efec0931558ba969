#include <fcntl.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/utsname.h>

#include <boost/filesystem/directory.hpp>
#include <boost/filesystem/operations.hpp>
#include <thread>

#include "host/cpu_registers.hpp"
#include "host/native.hpp"
#include "host/posix/descriptor.hpp"
#include "host/posix/process_runner.hpp"
#include "host/posix/scratch_space.hpp"

namespace buildcheck {
namespace {

namespace fs = boost::filesystem;

Failure file_failure(const Path& path, int error = errno) {
  if (error == ENOENT || error == ENOTDIR) return {Cause::absent, say("{} does not exist", path)};
  return {Cause::unreadable, say("{} cannot be read: {}", path, std::generic_category().message(error))};
}

/// Hands `take` the file piece by piece, until it returns false.
template <class Take>
std::optional<Failure> read_pieces(const Path& file, Take take) {
  // Opening a pipe blocks, and opening a device may do anything.
  struct stat status {};
  if (::stat(file.text().c_str(), &status) != 0) return file_failure(file);
  if (!S_ISREG(status.st_mode)) return Failure{Cause::unreadable, say("{} is not a regular file", file)};
  const Descriptor input(::open(file.text().c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (!input.is_open()) return file_failure(file);
  std::array<char, 65536> buffer;
  while (true) {
    const auto size = ::read(input.number(), buffer.data(), buffer.size());
    if (size < 0 && errno == EINTR) continue;
    if (size < 0) return file_failure(file);
    if (size == 0 || !take(std::string_view(buffer.data(), static_cast<std::size_t>(size))))
      return std::nullopt;
  }
}

int cpus_in_affinity_mask() {
  std::array<cpu_set_t, 8> mask{};  // one set holds only 1,024 CPUs
  if (::sched_getaffinity(0, sizeof mask, mask.data()) == 0) return CPU_COUNT_S(sizeof mask, mask.data());
  return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

Machine describe_machine() {
  utsname system{};
  ::uname(&system);
  rlimit open_files{};
  ::getrlimit(RLIMIT_NOFILE, &open_files);
  const auto bounded = [](rlim_t limit) {
    return static_cast<std::int64_t>(std::min<rlim_t>(limit, INT32_MAX));
  };
  boost::system::error_code error;
  const fs::path working_folder = fs::current_path(error);
  if (error) throw UsageError(say("the working directory cannot be read: {}", error.message()));
  return {.platform = {lowercase(system.sysname), system.machine},
          .name = system.nodename,
          .is_root = ::geteuid() == 0,
          .working_folder = Path(working_folder.string(), Dialect::posix),
          .cpu = read_cpu_registers(),
          .usable_cpus = cpus_in_affinity_mask(),
          .open_files_soft_limit = bounded(open_files.rlim_cur),
          .open_files_hard_limit = bounded(open_files.rlim_max)};
}

class NativeHost final : public Host {
 public:
  explicit NativeHost(std::chrono::milliseconds timeout) : timeout_(timeout) {}

  const Machine& machine() override { return machine_; }

  std::optional<std::string> variable(const std::string& name) override {
    const char* const value = std::getenv(name.c_str());
    return value == nullptr ? std::nullopt : std::optional<std::string>(value);
  }

  Result<FileInfo> inspect(const Path& path) override {
    const std::string name = path.text();
    struct stat status {};
    if (::stat(name.c_str(), &status) != 0) return file_failure(path);
    boost::system::error_code error;
    const fs::path real = fs::canonical(name, error);
    const FileKind not_regular = S_ISDIR(status.st_mode) ? FileKind::folder : FileKind::other;
    return FileInfo{.kind = S_ISREG(status.st_mode) ? FileKind::regular : not_regular,
                    .real_path = error ? path : Path(real.string(), Dialect::posix),
                    .executable = S_ISREG(status.st_mode) && ::access(name.c_str(), X_OK) == 0,
                    .writable = ::access(name.c_str(), W_OK) == 0,
                    .readable = ::access(name.c_str(), R_OK) == 0};
  }

  Result<std::string> read(const Path& file) override {
    std::string content;
    const auto failure = read_pieces(file, [&](std::string_view piece) {
      content += piece;
      return content.size() <= largest_file;
    });
    if (failure) return *failure;
    if (content.size() > largest_file)
      return Failure{Cause::unreadable, say("{} is larger than 4 MiB", file)};
    return content;
  }

  Result<bool> search(const Path& file, const std::string& text) override {
    std::string window;
    std::size_t searched = 0;
    bool found = false;
    const auto failure = read_pieces(file, [&](std::string_view piece) {
      window.erase(0, window.size() - std::min(window.size(), text.size())).append(piece);
      searched += piece.size();
      found = contains(window, text);
      return !found && searched < longest_search;
    });
    if (failure) return *failure;
    return found;
  }

  Result<Words> list(const Path& folder) override {
    boost::system::error_code error;
    Words names;
    for (fs::directory_iterator entry(folder.text(), error), end; !error && entry != end;
         entry.increment(error)) {
      names.push_back(entry->path().filename().string());
    }
    if (error) return file_failure(folder, error.value());
    std::ranges::sort(names);
    return names;
  }

  Result<Volume> volume(const Path& folder) override {
    struct statvfs status {};
    if (::statvfs(folder.text().c_str(), &status) != 0) return file_failure(folder);
    return Volume{.free_bytes = static_cast<std::int64_t>(status.f_bavail * status.f_frsize),
                  .allows_programs = (status.f_flag & ST_NOEXEC) == 0};
  }

  Result<RunOutput> run(const RunRequest& request) override {
    const auto folder = scratch_.make_folder(request.files);
    if (!folder) return folder.failure();
    auto result = run_in(folder.value(), request);
    ScratchSpace::remove_folder(folder.value());
    return result;
  }

 private:
  Result<RunOutput> run_in(const std::string& folder, const RunRequest& request) {
    const auto expanded = [&](const std::string& text) { return replace_all(text, scratch, folder); };
    const auto masked = [&](const std::string& text) { return replace_all(text, folder, scratch); };
    ProcessSpec spec{.folder = folder, .timeout = timeout_};
    for (const auto& [name, value] : request.environment)
      spec.environment.push_back(name + '=' + expanded(value));

    RunOutput output;
    for (std::size_t step = 0; step < request.steps.size() && output.succeeded(); ++step) {
      spec.command.clear();
      for (const auto& word : request.steps[step]) spec.command.push_back(expanded(word));
      const auto result = runner_.run(spec);
      if (!result) return Failure{result.failure().cause, masked(result.failure().message)};
      output = {step, result->exit_code, result->signal, masked(result->out), masked(result->err)};
    }
    return output;
  }

  Machine machine_ = describe_machine();
  std::chrono::milliseconds timeout_;
  ScratchSpace scratch_;
  ProcessRunner runner_{[this] { scratch_.close(); }};
};

}  // namespace

std::unique_ptr<Host> make_native_host(std::chrono::milliseconds timeout) {
  return std::make_unique<NativeHost>(timeout);
}

}  // namespace buildcheck
