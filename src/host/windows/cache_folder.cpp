#include "host/cache_folder.hpp"

#include "host/file_uses.hpp"
#include "host/windows/win32.hpp"

namespace buildcheck {

Stamp stamp_of(const std::string& path) {
  const Handle file =
      own(::CreateFileW(widen(path).c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                        nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
  BY_HANDLE_FILE_INFORMATION identity{};
  FILE_BASIC_INFO times{};
  if (!file || ::GetFileInformationByHandle(file.get(), &identity) == 0 ||
      ::GetFileInformationByHandleEx(file.get(), FileBasicInfo, &times, sizeof times) == 0)
    return {};
  // Windows counts tenths of microseconds from 1601.
  constexpr std::int64_t ticks_to_1970 = 116'444'736'000'000'000;
  const std::int64_t ticks =
      std::max(times.ChangeTime.QuadPart, times.LastWriteTime.QuadPart) - ticks_to_1970;
  return {say("{} {} {} {} {}", identity.dwVolumeSerialNumber, identity.nFileIndexHigh,
              identity.nFileIndexLow, identity.nFileSizeLow, ticks),
          std::chrono::system_clock::time_point(std::chrono::microseconds(ticks / 10))};
}

bool can_watch_files() { return false; }

std::string circumstances_of_programs() { return ""; }

// That folder is private already, and a new one inherits that.
std::string private_cache_folder() {
  const std::string parent = filled_text(
      [](wchar_t* text, DWORD size) { return ::GetEnvironmentVariableW(L"LOCALAPPDATA", text, size); });
  if (parent.empty()) return "";
  const std::string folder = parent + "\\buildcheck";
  ::CreateDirectoryW(widen(folder).c_str(), nullptr);
  return stamp_of(folder).text.empty() ? "" : folder;
}

bool is_machine_code(const std::string& program) { return lowercase(program).ends_with(".exe"); }

}  // namespace buildcheck
