#include "host/windows/process.hpp"

#include <atomic>

#include "host/command_line.hpp"
#include "host/windows/win32.hpp"

namespace buildcheck {
namespace {

using Clock = std::chrono::steady_clock;

std::atomic<bool> is_stopping;
std::atomic<int> running_jobs;

class Capture {
 public:
  Capture() {
    SECURITY_ATTRIBUTES inheritable{sizeof(SECURITY_ATTRIBUTES), nullptr, TRUE};
    HANDLE read_end = nullptr;
    HANDLE write_end = nullptr;
    constexpr DWORD pipe_size = 1U << 18U;
    ::CreatePipe(&read_end, &write_end, &inheritable, pipe_size);
    pipe_.reset(read_end);
    childs_end.reset(write_end);
  }

  bool is_open() const { return pipe_ != nullptr; }

  /// Takes what has arrived, without waiting. Returns whether there was any.
  bool drain() {
    DWORD size = 0;
    if (pipe_ && ::PeekNamedPipe(pipe_.get(), nullptr, 0, nullptr, &size, nullptr) == 0) pipe_.reset();
    if (size == 0) return false;
    std::string piece(size, '\0');
    ::ReadFile(pipe_.get(), piece.data(), size, &size, nullptr);
    text.append(piece, 0, size);
    return true;
  }

  Handle childs_end;
  std::string text;

 private:
  Handle pipe_;
};

class Job {
 public:
  Job() : handle_(::CreateJobObjectW(nullptr, nullptr)) {
    ++running_jobs;
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    ::SetInformationJobObject(handle_.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
  }
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  // A folder cannot be removed while a process is in it, so this waits a moment for them to go.
  ~Job() {
    ::TerminateJobObject(handle_.get(), 1);
    for (const auto deadline = Clock::now() + std::chrono::seconds(1);
         has_processes() && Clock::now() < deadline;)
      ::Sleep(1);
    --running_jobs;
  }

  bool adopt(HANDLE process) const { return ::AssignProcessToJobObject(handle_.get(), process) != 0; }

 private:
  bool has_processes() const {
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION usage{};
    ::QueryInformationJobObject(handle_.get(), JobObjectBasicAccountingInformation, &usage, sizeof usage,
                                nullptr);
    return usage.ActiveProcesses > 0;
  }

  Handle handle_;
};

/// Windows wants the block sorted without regard to case.
std::wstring environment_block(Words environment) {
  std::ranges::sort(environment, {},
                    [](const std::string& entry) { return lowercase(cut(entry, '=').first); });
  return widen(join(environment, std::string(1, '\0'))) + std::wstring(2, L'\0');
}

Failure not_started(const ProcessSpec& spec, DWORD error) {
  // Running out of memory or handles says nothing about the program.
  const bool is_ours = has(std::array<DWORD, 4>{ERROR_NOT_ENOUGH_MEMORY, ERROR_NO_SYSTEM_RESOURCES,
                                                ERROR_COMMITMENT_LIMIT, ERROR_INVALID_HANDLE},
                           error);
  return {is_ours ? Cause::unreadable : Cause::broken,
          say("{} could not be started: {}", spec.command[0], error_text(error))};
}

/// The program starts suspended, so that nothing escapes the job. It inherits its three streams and no other
/// handle.
Result<HANDLE> start(const ProcessSpec& spec, const Job& job, HANDLE out, HANDLE err) {
  const auto line = windows_command_line(spec.command);
  if (!line) return line.failure();
  const std::string system =
      filled_text([](wchar_t* text, DWORD size) { return ::GetSystemDirectoryW(text, size); });
  const std::wstring program = widen(is_batch_file(spec.command[0]) ? system + "\\cmd.exe" : spec.command[0]);

  SECURITY_ATTRIBUTES inheritable{sizeof(SECURITY_ATTRIBUTES), nullptr, TRUE};
  const Handle input =
      own(::CreateFileW(widen(spec.input_file.empty() ? "NUL" : spec.input_file).c_str(), GENERIC_READ,
                        FILE_SHARE_READ | FILE_SHARE_WRITE, &inheritable, OPEN_EXISTING, 0, nullptr));
  std::array<HANDLE, 3> streams{input.get(), out, err};
  SIZE_T size = 0;
  ::InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<char> attributes(size);
  STARTUPINFOEXW startup{{.cb = sizeof(STARTUPINFOEXW),
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = input.get(),
                          .hStdOutput = out,
                          .hStdError = err},
                         reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data())};
  ::InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size);
  ::UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                              static_cast<void*>(streams.data()), sizeof streams, nullptr, nullptr);

  PROCESS_INFORMATION child{};
  constexpr DWORD flags =
      CREATE_SUSPENDED | CREATE_NO_WINDOW | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT;
  const bool is_started = ::CreateProcessW(program.c_str(), widen(line.value()).data(), nullptr, nullptr,
                                           TRUE, flags, environment_block(spec.environment).data(),
                                           widen(spec.folder).c_str(), &startup.StartupInfo, &child) != 0;
  const DWORD error = ::GetLastError();
  ::DeleteProcThreadAttributeList(startup.lpAttributeList);
  if (!is_started) return not_started(spec, error);

  const Handle thread(child.hThread);
  if (!job.adopt(child.hProcess)) {
    const Handle process(child.hProcess);
    ::TerminateProcess(child.hProcess, 1);
    return Failure{Cause::unreadable,
                   say("{} was not run, since it could not be put in a job", spec.command[0])};
  }
  ::ResumeThread(child.hThread);
  return child.hProcess;
}

/// An exception such as an access violation is what a signal is elsewhere. A missing DLL is not a crash.
RunOutput ending_of(HANDLE process) {
  DWORD code = 0;
  ::GetExitCodeProcess(process, &code);
  constexpr DWORD dll_not_found = 0xC0000135;
  if (code == dll_not_found) return {.exit_code = 1, .err = "a DLL that it needs was not found\n"};
  const bool is_crash = code >> 28U == 0xC;
  return {.exit_code = is_crash ? 0 : static_cast<int>(code),
          .signal = is_crash ? static_cast<int>(code) : 0};
}

}  // namespace

Result<RunOutput> run_in_job(const ProcessSpec& spec) {
  const Job job;
  Capture out;
  Capture err;
  const auto started = start(spec, job, out.childs_end.get(), err.childs_end.get());
  if (!started) return started.failure();
  const Handle process(started.value());
  out.childs_end.reset();
  err.childs_end.reset();

  auto deadline = Clock::now() + spec.timeout;
  bool has_exited = false;
  while (!(has_exited && !out.is_open() && !err.is_open()) && Clock::now() < deadline && !is_stopping) {
    const bool got_out = out.drain();
    const bool is_busy = err.drain() || got_out;
    if (std::max(out.text.size(), err.text.size()) > largest_output) return spec.printed_too_much();
    constexpr DWORD pause = 5;
    if (has_exited) {
      ::Sleep(is_busy || !out.is_open() ? 0 : pause);
    } else if (::WaitForSingleObject(process.get(), is_busy ? 0 : pause) == WAIT_OBJECT_0) {
      has_exited = true;
      deadline = Clock::now() + output_grace;
    }
  }
  if (!has_exited) return spec.timed_out();
  RunOutput output = ending_of(process.get());
  output.out = out.text;
  output.err += err.text;
  return output;
}

void stop_all_jobs() {
  is_stopping = true;
  for (const auto deadline = Clock::now() + std::chrono::seconds(2);
       running_jobs > 0 && Clock::now() < deadline;)
    ::Sleep(1);
}

}  // namespace buildcheck
