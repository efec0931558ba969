#include <atomic>

#include "host/native.hpp"
#include "host/windows/process.hpp"
#include "host/windows/win32.hpp"

namespace buildcheck {
namespace {

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

/// In the form that lifts the limit of 260 characters, and takes no name for a device.
std::wstring long_name(const Path& path) {
  const std::string text = path.with_dots_folded().text();
  return widen(text.starts_with(R"(\\)") ? R"(\\?\UNC)" + text.substr(1) : R"(\\?\)" + text);
}

Handle open(const Path& path, DWORD access) {
  return own(::CreateFileW(long_name(path).c_str(), access, share_all, nullptr, OPEN_EXISTING,
                           FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

Failure file_failure(const Path& path, DWORD error = ::GetLastError()) {
  constexpr std::array<DWORD, 7> missing{ERROR_FILE_NOT_FOUND, ERROR_PATH_NOT_FOUND, ERROR_INVALID_NAME,
                                         ERROR_INVALID_DRIVE,  ERROR_NOT_READY,      ERROR_DIRECTORY,
                                         ERROR_BAD_NETPATH};
  if (has(missing, error)) return {Cause::absent, say("{} does not exist", path)};
  const bool is_a_fault =
      has(std::array<DWORD, 3>{ERROR_CRC, ERROR_IO_DEVICE, ERROR_NOT_ENOUGH_MEMORY}, error);
  return {is_a_fault ? Cause::faulty : Cause::unreadable,
          say("{} cannot be read: {}", path, error_text(error))};
}

/// Only links are resolved: a subst or mapped drive, which people make to shorten paths, keeps its letter.
Path real_path(const Path& path) {
  const Path folded = path.with_dots_folded();
  const auto is_link = [](const Path& step) {
    const DWORD attributes = ::GetFileAttributesW(long_name(step).c_str());
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0;
  };
  // A short name such as PROGRA~1 is another way to reach the same file.
  if (!contains(folded.text(), "~") && std::ranges::none_of(folded.and_ancestors(), is_link)) return folded;
  const Handle file = open(folded, 0);
  const std::string name = filled_text(
      [&](wchar_t* text, DWORD size) { return ::GetFinalPathNameByHandleW(file.get(), text, size, 0); });
  return name.empty()
             ? folded
             : Path(replace_all(replace_all(name, R"(\\?\UNC)", "\\"), R"(\\?\)", ""), Dialect::windows);
}

struct RegistryKey {
  HKEY root;
  std::wstring path;
};

RegistryKey parse_key(const std::string& key) {
  const auto [root, path] = cut(key, '\\');
  return {root == "HKLM" ? HKEY_LOCAL_MACHINE : HKEY_CURRENT_USER,
          widen(path)};  // NOLINT(performance-no-int-to-ptr)
}

Failure registry_failure(const std::string& key, LSTATUS status) {
  return {status == ERROR_FILE_NOT_FOUND ? Cause::absent : Cause::unreadable,
          say("{}: {}", key, error_text(static_cast<DWORD>(status)))};
}

class NativeHost final : public LocalHost {
 public:
  explicit NativeHost(std::chrono::milliseconds timeout) : LocalHost(timeout) {
    // No dialogue may wait for a click, over an empty drive or a missing DLL. Programs inherit this.
    ::SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
    current = this;
    ::SetConsoleCtrlHandler(on_interrupt, TRUE);
  }
  ~NativeHost() override {
    current = nullptr;
    ::SetConsoleCtrlHandler(on_interrupt, FALSE);
  }

  const Machine& machine() override { return machine_; }

  std::optional<std::string> variable(const std::string& name) override {
    const std::wstring wide = widen(name);
    if (::GetEnvironmentVariableW(wide.c_str(), nullptr, 0) == 0) return std::nullopt;
    return filled_text(
        [&](wchar_t* text, DWORD size) { return ::GetEnvironmentVariableW(wide.c_str(), text, size); });
  }

  Result<FileInfo> inspect(const Path& path) override {
    const DWORD attributes = ::GetFileAttributesW(long_name(path).c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES) return file_failure(path);
    const bool is_folder = (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
    const std::string name = lowercase(path.name());
    const auto ends_it = [&](const char* ending) { return name.ends_with(ending); };
    // Opening a file to write could lock it against its owner, so only a folder is tried.
    return FileInfo{
        .kind = is_folder ? FileKind::folder : FileKind::regular,
        .real_path = real_path(path),
        .executable = !is_folder && std::ranges::any_of(std::array{".exe", ".com", ".bat", ".cmd"}, ends_it),
        .writable = is_folder ? open(path, FILE_ADD_SUBDIRECTORY) != nullptr
                              : (attributes & FILE_ATTRIBUTE_READONLY) == 0};
  }

  Result<Words> list(const Path& folder) override {
    WIN32_FIND_DATAW entry{};
    Handle search = own(::FindFirstFileW(long_name(folder / "*").c_str(), &entry));
    if (!search) return file_failure(folder);
    Words names;
    do {
      if (const std::string name = narrow(entry.cFileName); name != "." && name != "..")
        names.push_back(name);
    } while (::FindNextFileW(search.get(), &entry) != 0);
    ::FindClose(search.release());
    std::ranges::sort(names);
    return names;
  }

  Result<Volume> volume(const Path& folder) override {
    ULARGE_INTEGER free{};
    if (::GetDiskFreeSpaceExW(widen(folder.text() + '\\').c_str(), &free, nullptr, nullptr) == 0)
      return file_failure(folder);
    return Volume{.free_bytes = static_cast<std::int64_t>(free.QuadPart)};
  }

  Result<std::string> registry_value(const std::string& key, const std::string& name) override {
    auto [root, path] = parse_key(key);
    const std::wstring wide_name = widen(name);
    DWORD number = 0;
    DWORD size = sizeof number;
    if (::RegGetValueW(root, path.c_str(), wide_name.c_str(), RRF_RT_REG_DWORD, nullptr, &number, &size) ==
        ERROR_SUCCESS)
      return std::to_string(number);
    std::array<wchar_t, 4096> text{};
    size = sizeof text;
    const LSTATUS status =
        ::RegGetValueW(root, path.c_str(), wide_name.c_str(), RRF_RT_REG_SZ, nullptr, text.data(), &size);
    if (status != ERROR_SUCCESS) return registry_failure(key, status);
    return narrow(text.data());
  }

  Result<Words> registry_keys(const std::string& key) override {
    auto [root, path] = parse_key(key);
    HKEY opened = nullptr;
    const LSTATUS status = ::RegOpenKeyExW(root, path.c_str(), 0, KEY_READ, &opened);
    if (status != ERROR_SUCCESS) return registry_failure(key, status);
    Words names;
    std::array<wchar_t, 256> name{};
    while (::RegEnumKeyW(opened, static_cast<DWORD>(names.size()), name.data(),
                         static_cast<DWORD>(name.size())) == ERROR_SUCCESS)
      names.push_back(narrow(name.data()));
    ::RegCloseKey(opened);
    std::ranges::sort(names);
    return names;
  }

 private:
  std::optional<Failure> read_pieces(const Path& file, const TakePiece& take) override {
    const Handle input = open(file, GENERIC_READ);
    if (!input) return file_failure(file);
    if (::GetFileType(input.get()) != FILE_TYPE_DISK)
      return Failure{Cause::unreadable, say("{} is not a regular file", file)};
    std::array<char, 65536> buffer;
    for (DWORD size = 0;
         ::ReadFile(input.get(), buffer.data(), static_cast<DWORD>(buffer.size()), &size, nullptr) != 0;) {
      if (size == 0 || !take({buffer.data(), size})) return std::nullopt;
    }
    return file_failure(file);
  }

  Words own_environment() const override {
    Words entries;
    wchar_t* const block = ::GetEnvironmentStringsW();
    for (const wchar_t* entry = block; *entry != L'\0'; entry += std::wstring_view(entry).size() + 1)
      entries.push_back(narrow(entry));
    ::FreeEnvironmentStringsW(block);
    return entries;
  }

  Result<RunOutput> run_program(const ProcessSpec& spec) override { return run_in_job(spec); }

  static BOOL WINAPI on_interrupt(DWORD /*event*/) {
    // The checks that are cut short must not get as far as a report.
    ::CloseHandle(::GetStdHandle(STD_OUTPUT_HANDLE));
    stop_all_jobs();
    if (NativeHost* const host = current) host->remove_scratch_space();
    return FALSE;
  }

  static inline std::atomic<NativeHost*> current;
  Machine machine_ = describe_machine();
};

}  // namespace

std::unique_ptr<Host> make_native_host(std::chrono::milliseconds timeout, bool uses_cache) {
  auto host = std::make_unique<NativeHost>(timeout);
  if (uses_cache) host->use_cache();
  return host;
}

Result<std::string> read_input(const std::string& file, std::size_t most_bytes) {
  NativeHost host(std::chrono::milliseconds::zero());
  return host.read_up_to(host.machine().working_folder / file, most_bytes);
}

}  // namespace buildcheck
