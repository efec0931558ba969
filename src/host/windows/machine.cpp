#include "host/cpu_registers.hpp"
#include "host/windows/win32.hpp"

// It needs windows.h first.
#include <tlhelp32.h>

#include <bit>

namespace buildcheck {
namespace {

bool is_elevated() {
  HANDLE token = nullptr;
  if (::OpenProcessToken(::GetCurrentProcess(), TOKEN_QUERY, &token) == 0) return false;
  const Handle owned(token);
  TOKEN_ELEVATION elevation{};
  DWORD size = 0;
  return ::GetTokenInformation(token, TokenElevation, &elevation, sizeof elevation, &size) != 0 &&
         elevation.TokenIsElevated != 0;
}

std::string parent_program() {
  const Handle processes = own(::CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0));
  std::map<DWORD, std::string> names;
  DWORD parent = 0;
  PROCESSENTRY32W entry{.dwSize = sizeof(PROCESSENTRY32W)};
  for (BOOL more = ::Process32FirstW(processes.get(), &entry); more != 0;
       more = ::Process32NextW(processes.get(), &entry)) {
    names[entry.th32ProcessID] = lowercase(narrow(entry.szExeFile));
    if (entry.th32ProcessID == ::GetCurrentProcessId()) parent = entry.th32ParentProcessID;
  }
  return parent == 0 ? "" : names[parent];
}

int usable_cpus() {
  DWORD_PTR own_mask = 0;
  DWORD_PTR system_mask = 0;
  // The mask covers only one group of 64, so it counts only where it has been narrowed.
  const bool is_narrowed = ::GetProcessAffinityMask(::GetCurrentProcess(), &own_mask, &system_mask) != 0 &&
                           own_mask != system_mask;
  return std::max(1, is_narrowed ? std::popcount(own_mask)
                                 : static_cast<int>(::GetActiveProcessorCount(ALL_PROCESSOR_GROUPS)));
}

int physical_cores() {
  DWORD size = 0;
  ::GetLogicalProcessorInformation(nullptr, &size);
  std::vector<SYSTEM_LOGICAL_PROCESSOR_INFORMATION> entries(size /
                                                            sizeof(SYSTEM_LOGICAL_PROCESSOR_INFORMATION));
  if (::GetLogicalProcessorInformation(entries.data(), &size) == 0) return 0;
  return static_cast<int>(std::ranges::count(entries, RelationProcessorCore,
                                             &SYSTEM_LOGICAL_PROCESSOR_INFORMATION::Relationship));
}

std::string host_name() {
  std::array<wchar_t, 256> name{};
  auto length = static_cast<DWORD>(name.size());
  return ::GetComputerNameExW(ComputerNameDnsHostname, name.data(), &length) != 0 ? narrow(name.data()) : "";
}

}  // namespace

Machine describe_machine() {
  MEMORYSTATUSEX memory{.dwLength = sizeof(MEMORYSTATUSEX)};
  ::GlobalMemoryStatusEx(&memory);
  const auto bytes = static_cast<std::int64_t>(memory.ullTotalPhys);
  // Windows reports the memory and the page files as one sum.
  const std::int64_t swap = static_cast<std::int64_t>(memory.ullTotalPageFile) - bytes;
  const std::string folder =
      filled_text([](wchar_t* text, DWORD size) { return ::GetCurrentDirectoryW(size, text); });
  return {.platform = {Os::windows, "x86_64"},
          .name = host_name(),
          .is_root = is_elevated(),
          .working_folder = Path(folder, Dialect::windows),
          .cpu = read_cpu_registers(),
          .usable_cpus = usable_cpus(),
          .memory_bytes = bytes,
          .swap_bytes = std::max<std::int64_t>(swap, 0),
          .physical_cores = physical_cores(),
          .parent_program = parent_program()};
}

}  // namespace buildcheck
