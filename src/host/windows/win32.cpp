#include "host/windows/win32.hpp"

#include <random>

#include "host/filesystem.hpp"
#include "host/scratch_space.hpp"

namespace buildcheck {

std::wstring widen(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  const int size = static_cast<int>(text.size());
  wide.resize(
      static_cast<std::size_t>(::MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size)));
  return wide;
}

std::string narrow(std::wstring_view text) {
  constexpr int most_bytes_for_a_unit = 3;
  std::string bytes(text.size() * most_bytes_for_a_unit, '\0');
  bytes.resize(static_cast<std::size_t>(
      ::WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), bytes.data(),
                            static_cast<int>(bytes.size()), nullptr, nullptr)));
  return bytes;
}

std::string error_text(DWORD error) {
  std::array<wchar_t, 512> text{};
  const DWORD length = ::FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, nullptr,
                                        error, 0, text.data(), static_cast<DWORD>(text.size()), nullptr);
  return length == 0 ? say("error {}", error) : std::string(trim(narrow({text.data(), length})));
}

fs::path native_path(const std::string& text) { return widen(text); }

// The user's temporary folder is private already, and a new folder inherits that.
std::string make_private_folder() {
  const std::string parent =
      filled_text([](wchar_t* text, DWORD size) { return ::GetTempPathW(size, text); });
  const std::string root = say("{}buildcheck-{}-{}", parent, ::GetCurrentProcessId(), std::random_device()());
  return !parent.empty() && ::CreateDirectoryW(widen(root).c_str(), nullptr) != 0 ? root : "";
}

}  // namespace buildcheck
