// The Windows host. The program that it starts is this one, with a role as its first argument.

#include <gtest/gtest.h>

#include <chrono>
#include <filesystem>
#include <iostream>
#include <random>
#include <thread>

#include "host/command_line.hpp"
#include "host/native.hpp"
#include "host/run_cache.hpp"
#include "host/windows/win32.hpp"

namespace buildcheck::testing {
namespace {

using namespace std::chrono_literals;

std::string own_program() {
  std::array<wchar_t, 4096> name{};
  ::GetModuleFileNameW(nullptr, name.data(), static_cast<DWORD>(name.size()));
  return narrow(name.data());
}

int play(const Words& words) {
  const std::string& role = words[0];
  std::ostream& out = standard_stream(Stream::out);
  if (role == "echo") out << say("[{}]", join({words.begin() + 1, words.end()}, "]["));
  if (role == "variable") out << make_native_host(1s)->variable(words[1]).value_or("unset");
  if (role == "crash") ::TerminateProcess(::GetCurrentProcess(), EXCEPTION_ACCESS_VIOLATION);
  if (role == "flood") {
    while (out << std::string(65536, '.')) continue;
  }
  if (role == "parent") {
    STARTUPINFOW startup{.cb = sizeof(STARTUPINFOW)};
    PROCESS_INFORMATION child{};
    ::CreateProcessW(nullptr, widen(windows_arguments({own_program(), "sleep"})).data(), nullptr, nullptr,
                     TRUE, 0, nullptr, nullptr, &startup, &child);
    write_atomically(words[1], std::to_string(child.dwProcessId));
  }
  if (words.back() == "sleep") std::this_thread::sleep_for(10min);
  return role == "fail" ? 9 : 0;
}

class WindowsHost : public ::testing::Test {
 protected:
  WindowsHost() { std::filesystem::create_directories(widen(folder.text())); }
  ~WindowsHost() override { std::filesystem::remove_all(widen(folder.text())); }

  static Result<RunOutput> run(Words words, std::chrono::milliseconds timeout = 60s) {
    words.insert(words.begin(), own_program());
    return make_native_host(timeout)->run({.steps = {words}, .environment = {{"Größe", "模型"}}});
  }

  void expect_child_is_gone() const {
    const auto id = to_integer(host->read(folder / "child").value()).value();
    ASSERT_NE(id, 0);
    const Handle process = own(::OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(id)));
    EXPECT_TRUE(!process || ::WaitForSingleObject(process.get(), 30000) == WAIT_OBJECT_0);
  }

  std::unique_ptr<Host> host = make_native_host(60s);
  Path folder = host->machine().working_folder / "C:/Größe 模型";
};

TEST_F(WindowsHost, EveryArgumentArrivesAsItWasGiven) {
  std::mt19937 random(7);
  const Words letters{"a", " ", "\t", "\"", "\\", "%", "^", "&", "é", "模"};
  Words words{"echo", ""};
  while (words.size() < 300) {
    std::string& word = words.emplace_back();
    for (auto length = 1 + random() % 6; length > 0; --length) word += letters[random() % letters.size()];
  }
  EXPECT_EQ(run(words)->out, say("[{}]", join({words.begin() + 1, words.end()}, "][")));
}

TEST_F(WindowsHost, GivesOnlyTheVariablesAskedForInAnyCase) {
  ::SetEnvironmentVariableW(L"Own_Name", L"own");
  EXPECT_EQ(host->variable("OWN_NAME"), "own");
  EXPECT_EQ(run({"variable", "OWN_NAME"})->out, "unset");
  EXPECT_EQ(run({"variable", "größe"})->out, "模型");
}

TEST_F(WindowsHost, ACachedAnswerLastsUntilItsFileChanges) {
  ::SetEnvironmentVariableW(L"LOCALAPPDATA", widen(folder.text()).c_str());
  const std::string file = (folder / "input").text();
  const RunRequest request{.steps = {{"a"}}};
  const auto cache = [&] { return RunCache(*host, private_cache_folder(), ""); };
  write_atomically(file, "one");
  // A file system may count whole seconds, and what has only just changed is not kept.
  std::this_thread::sleep_for(2100ms);
  cache().keep(request, {.out = "kept"}, {file});
  EXPECT_EQ(cache().find(request).value_or(RunOutput{}).out, "kept");
  write_atomically(file, "two");
  EXPECT_FALSE(cache().find(request));
}

TEST_F(WindowsHost, TellsAnExitCodeFromACrash) {
  EXPECT_EQ(run({"fail"})->exit_code, 9);
  EXPECT_NE(run({"crash"})->signal, 0);
  EXPECT_TRUE(host->run({.steps = {{(folder / "none.exe").text()}}}).is(Cause::broken));
}

TEST_F(WindowsHost, KillsTheWholeJobAtTheDeadline) {
  EXPECT_TRUE(run({"parent", (folder / "child").text(), "sleep"}, 10s).is(Cause::timed_out));
  expect_child_is_gone();
}

TEST_F(WindowsHost, DoesNotWaitForWhatAProgramLeavesBehind) {
  EXPECT_TRUE(run({"parent", (folder / "child").text()})->succeeded());
  expect_child_is_gone();
}

TEST_F(WindowsHost, StopsAnEndlessWriter) {
  EXPECT_TRUE(contains(run({"flood"}).failure().message, "more than 1 MiB"));
}

TEST_F(WindowsHost, RunsABatchFileInAScratchFolder) {
  const std::string batch = (folder / "tool.cmd").text();
  ASSERT_FALSE(write_atomically(batch, "@echo %1\r\n@type input\r\n"));
  EXPECT_EQ(host->run({.steps = {{batch, "a&b"}}, .files = {{"input", "text"}}})->out, "\"a&b\"\r\ntext");
}

TEST_F(WindowsHost, ReadsFilesWithAnyName) {
  const Path file = folder / "données.exe";
  for (const char* content : {"old", "new\r\n"}) ASSERT_FALSE(write_atomically(file.text(), content));
  EXPECT_EQ(host->read(folder / "DONNéES.EXE").value(), "new\r\n");
  EXPECT_EQ(host->list(folder).value(), Words{"données.exe"});
  EXPECT_TRUE(host->inspect(file)->executable);
  EXPECT_TRUE(host->inspect(folder)->writable);
  EXPECT_TRUE(host->inspect(folder / "none").is(Cause::absent));
  EXPECT_FALSE(host->read(folder));
  EXPECT_GT(host->volume(folder)->free_bytes, 0);
}

TEST_F(WindowsHost, ReadsTheRegistry) {
  const DWORD number = 70000;
  ::RegSetKeyValueW(HKEY_CURRENT_USER, LR"(Software\buildcheck\模型)", L"Number", REG_DWORD, &number,
                    sizeof number);
  EXPECT_EQ(host->registry_value(R"(HKCU\Software\buildcheck\模型)", "number").value(), "70000");
  EXPECT_EQ(host->registry_keys(R"(HKCU\Software\buildcheck)").value(), Words{"模型"});
  EXPECT_EQ(host->registry_value(R"(HKLM\SYSTEM\CurrentControlSet\Control\Nls\CodePage)", "ACP").value(),
            std::to_string(::GetACP()));
  ::RegDeleteTreeW(HKEY_CURRENT_USER, LR"(Software\buildcheck)");
  EXPECT_TRUE(host->registry_value(R"(HKCU\Software\buildcheck\模型)", "Number").is(Cause::absent));
}

TEST_F(WindowsHost, DescribesTheMachine) {
  const Machine& machine = host->machine();
  EXPECT_EQ(machine.platform.os, Os::windows);
  EXPECT_GT(machine.memory_bytes, gibibyte / 2);
  EXPECT_GE(machine.usable_cpus, 1);
  EXPECT_TRUE(machine.cpu.cpuid.contains({1, 0}));
}

}  // namespace
}  // namespace buildcheck::testing

int main(int count, char** arguments) {  // NOLINT(bugprone-exception-escape)
  const auto words = buildcheck::program_arguments(count, arguments);
  if (!words.empty() && !words[0].starts_with("--")) return buildcheck::testing::play(words);
  ::testing::InitGoogleTest(&count, arguments);
  return RUN_ALL_TESTS();
}
