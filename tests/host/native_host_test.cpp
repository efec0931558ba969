#include <future>
#include <thread>

#include "host/native.hpp"
#include "support/real_machine.hpp"

namespace buildcheck::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;

class NativeHost : public RealMachine {
 protected:
  static Result<RunOutput> run(const std::string& script, std::chrono::milliseconds timeout = 60s) {
    return make_native_host(timeout)->run(
        {.steps = {{"/bin/sh", "-c", script}}, .environment = {{"PATH", "/usr/bin:/bin"}}});
  }
  Path path(const std::string& name) const { return {at(name), Dialect::posix}; }

  std::unique_ptr<Host> host = make_native_host(60s);
};

TEST_F(NativeHost, KeepsTheStreamsApartAndTellsAnExitCodeFromASignal) {
  const RunOutput exited = run("echo out; echo err >&2; exit 9").value();
  EXPECT_EQ(std::tie(exited.out, exited.err, exited.exit_code, exited.signal),
            std::tuple("out\n", "err\n", 9, 0));
  EXPECT_EQ(run("kill -9 $$")->signal, 9);
}

TEST_F(NativeHost, PassesArgumentsWithNoShellAndInheritsNothing) {
  EXPECT_EQ(host->run({.steps = {{"/bin/echo", "$(true);", "'a b'"}}})->out, "$(true); 'a b'\n");
  EXPECT_EQ(host->run({.steps = {{"/usr/bin/env"}}, .environment = {{"ONLY", "this"}}})->out, "ONLY=this\n");
  EXPECT_EQ(run("readlink /proc/$$/fd/0")->out, "/dev/null\n");
}

TEST_F(NativeHost, HearsOfAnExitAfterASecondHostWasMade) {
  const std::string waits = say("touch {}; until [ -e {} ]; do sleep .01; done", at("started"), at("go"));
  auto first = std::async(std::launch::async, [&] { return run(waits); });
  while (!std::filesystem::exists(folder / "started")) std::this_thread::sleep_for(5ms);
  EXPECT_TRUE(run(say("sleep .05; touch {}", at("go"))));
  EXPECT_TRUE(first.get());
}

TEST_F(NativeHost, KillsTheWholeGroupAtTheDeadline) {
  const auto result = run(say("trap '' TERM; sleep 600 & echo $! > {}; sleep 600", at("pid")), 1s);
  ASSERT_TRUE(result.is(Cause::timed_out));
  EXPECT_THAT(result.failure().message, HasSubstr("timed out after 1.0 s"));
  EXPECT_TRUE(dies("pid"));
}

TEST_F(NativeHost, DoesNotWaitForWhatAProgramLeavesBehind) {
  EXPECT_EQ(run(say("sleep 600 & echo $! > {}; echo done", at("pid")))->out, "done\n");
  EXPECT_TRUE(dies("pid"));
}

TEST_F(NativeHost, StopsAnEndlessWriter) {
  EXPECT_THAT(run("yes").failure().message, HasSubstr("more than 1 MiB"));
}

TEST_F(NativeHost, NamesAMissingInterpreter) {
  const auto result = host->run({.steps = {{write("script", "#!/no/such/shell\n")}}});
  ASSERT_TRUE(result.is(Cause::broken));
  EXPECT_THAT(result.failure().message, HasSubstr("interpreter"));
}

TEST_F(NativeHost, RunsStepsInAScratchFolderThatIsMaskedAndRemoved) {
  const auto output =
      host->run({.steps = {{"/bin/sh", "-c", say("pwd > {}; /bin/cp in out", at("where"))},
                           {"/bin/sh", "-c", R"(/bin/cat "$0"; echo "$0"; exit 3)", say("{}/out", scratch)},
                           {"/bin/echo", "never"}},
                 .files = {{"in", "text "}}});
  EXPECT_EQ(output->out, "text <scratch>/out\n");
  EXPECT_EQ(output->step, 1);
  EXPECT_FALSE(std::filesystem::exists(trim(read_file(at("where")))));
}

TEST_F(NativeHost, GivesEachThreadItsOwnAnswer) {
  std::vector<std::future<std::string>> answers(40);
  for (std::size_t index = 0; index < answers.size(); ++index) {
    answers[index] = std::async(std::launch::async, [&, index] {
      return host->run({.steps = {{"/bin/echo", std::to_string(index)}}})->out;
    });
  }
  for (std::size_t index = 0; index < answers.size(); ++index)
    EXPECT_EQ(answers[index].get(), say("{}\n", index));
}

// AddressSanitizer's allocator, unlike glibc's, stays locked in a child that was forked at a bad moment.
TEST_F(NativeHost, StartsProgramsWhileAnotherThreadAllocates) {
  const std::jthread allocator([](const std::stop_token& stop) {
    while (!stop.stop_requested()) const Words words(100, std::string(100, '.'));
  });
  for (int round = 0; round < 100; ++round)
    ASSERT_EQ(host->run({.steps = {{"/bin/echo", "up"}}})->out, "up\n");
}

TEST_F(NativeHost, RefusesToReadWhatWouldNeverEnd) {
  ASSERT_TRUE(
      shell("mkfifo pipe && ln -s /dev/zero zero && ln -s loop loop && truncate -s 5M large").succeeded());
  for (const char* name : {"pipe", "zero", "loop", "large"})
    EXPECT_TRUE(host->read(path(name)).is(Cause::unreadable)) << name;
  EXPECT_TRUE(host->read(path("missing")).is(Cause::absent));
}

TEST_F(NativeHost, FindsTextThatSpansTwoReads) {
  write("file", std::string(65530, '.') + "bazelbuild/bazelisk");
  EXPECT_TRUE(host->search(path("file"), "bazelbuild/bazelisk").value());
  EXPECT_FALSE(host->search(path("file"), "bazelbuild/bazel-").value());
}

TEST_F(NativeHost, WritesThroughALinkAndLeavesNoDraft) {
  ASSERT_TRUE(shell("echo old > real && chmod 600 real && ln -s real link").succeeded());
  EXPECT_FALSE(write_atomically(at("link"), "new"));
  EXPECT_EQ(shell("cat real; stat -c ' %a' real; ls").out, "new 600\nlink\nreal\n");
  EXPECT_THAT(write_atomically("/dev/full", "new").value().message, HasSubstr("No space left"));
}

}  // namespace
}  // namespace buildcheck::testing
