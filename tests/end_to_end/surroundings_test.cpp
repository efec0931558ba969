// The same report in unkind surroundings, and nothing touched that should not be.

#include "buildcheck/value/pattern.hpp"
#include "support/end_to_end.hpp"

namespace buildcheck::testing {
namespace {

using ::testing::HasSubstr;

class Surroundings : public EndToEnd {
 protected:
  /// Runs the rest of a line where `mount` has been given these arguments.
  static std::string after_mounting(const std::string& arguments) {
    return say(R"(unshare --map-root-user --mount sh -c 'mount {} && exec "$@"' -)", arguments);
  }

  bool can_mount() const { return shell(after_mounting("-t tmpfs none /proc") + " true").succeeded(); }

  const std::string only = "--only bazel.version,compiler.works,python.version ";
};

TEST_F(Surroundings, TheCacheNeverChangesTheReport) {
  const Json expected = findings(only + "--no-cache");
  EXPECT_FALSE(std::filesystem::exists(folder / ".cache"));

  shell(line(only, "timeout -s KILL .2"));
  shell(say("for _ in 1 2 3; do ({}) & done; wait", line(only)));
  EXPECT_FALSE(std::filesystem::is_empty(folder / ".cache/buildcheck"));
  for (const char* launcher : {"", "env -u HOME", "HOME=/nowhere", "HOME=/proc", "XDG_CACHE_HOME=/dev/null"})
    EXPECT_EQ(findings(only, launcher), expected) << launcher;
}

TEST_F(Surroundings, TheCompileChecksOfASoundHostShareOneProgram) {
  write("tf/tensorflow/tools/pip_package/setup.py", "_VERSION = '2.19.0'\n");
  EXPECT_EQ(findings("--only known.ducc-overload,known.cstdint")[0], "ready");
  // Only a run that succeeded is kept.
  EXPECT_NE(
      shell("grep -rl Writable .cache | xargs grep -l uint32_t | xargs grep -l std::printf | wc -l").out,
      "0\n");
}

TEST_F(Surroundings, AUserWithoutPrivilegesGetsTheSameReport) {
  const std::string as_nobody = "setpriv --reuid 65534 --regid 65534 --clear-groups";
  if (!shell(as_nobody + " true").succeeded()) GTEST_SKIP() << "the tests cannot change their user";
  // That user may have no way into the build folder.
  shell("cp " BUILDCHECK_PROGRAM " bin; chmod -R a+rX .");
  const std::string launcher = say(R"({} sh -c 'shift; exec buildcheck "$@"' -)", as_nobody);
  EXPECT_EQ(findings(only, launcher), findings(only));
}

TEST_F(Surroundings, ToolsAreAskedInEnglish) {
  write("bin/bazel", "#!/bin/sh\n[ \"$LC_ALL$LANGUAGE\" = C ] && echo bazel 5.3.0 || echo Fassung 5,3,0\n");
  EXPECT_EQ(findings(only, "env LC_ALL=tr_TR.UTF-8 LANGUAGE=de"), findings(only));
  EXPECT_EQ(findings("--only bazel.version", "env LC_ALL=de_DE.UTF-8")[0], "ready");
}

TEST_F(Surroundings, AnUnusableTemporaryFolderIsPassedOver) {
  const Json expected = findings(only + "--no-cache");
  EXPECT_EQ(findings(only + "--no-cache", "TMPDIR=/proc"), expected);
  if (!can_mount()) GTEST_SKIP() << "the tests cannot mount";
  for (const char* option : {"ro", "noexec"}) {
    EXPECT_EQ(findings(only + "--no-cache", after_mounting(say("-t tmpfs -o {} none $TMPDIR", option))),
              expected)
        << option;
  }
}

// A sanitizer does not start without /proc.
#if BUILDCHECK_IS_STATIC
TEST_F(Surroundings, WithNoProcTheKernelIsAsked) {
  if (!can_mount()) GTEST_SKIP() << "the tests cannot mount";
  const Json json = report("", after_mounting("-t tmpfs none /proc"));
  EXPECT_EQ(json["summary"]["error"], 0) << json;
  EXPECT_EQ(check(json, "compiler.works")["status"], "pass");
}
#endif

TEST_F(Surroundings, AClosedOrFullStdoutIsNoSuccessAndLeavesNothingBehind) {
  for (const char* redirection : {">&3", ">&-", ">/dev/full"}) {
    const RunOutput output =
        shell(say("exec 3> >(:); wait $!; {} {}", line("--only bazel.version"), redirection));
    EXPECT_FALSE(output.succeeded()) << redirection;
    EXPECT_TRUE(std::filesystem::is_empty(folder / "tmp")) << redirection;
  }
}

TEST_F(Surroundings, APipeOrALoopWhereAFileShouldBeIsNamed) {
  for (const std::string make : {"mkfifo", "ln -s /dev/zero", "ln -s .bazelversion"}) {
    shell(say("cd tf; rm .bazelversion; {} .bazelversion", make));
    EXPECT_THAT(check(report("--only bazel.version"), "bazel.version")["summary"].get<std::string>(),
                HasSubstr(".bazelversion"))
        << make;
  }
}

TEST_F(Surroundings, ARunOpensNoNetworkSocketAndWritesOnlyInItsOwnPlaces) {
  if (!shell("strace true").succeeded()) GTEST_SKIP() << "strace does not work here";
  // LeakSanitizer does not work under a tracer.
  shell(line(
      "--write json=../report.json",
      "ASAN_OPTIONS=detect_leaks=0 strace -ff -y --successful-only -e trace=%network,%file -o ../calls"));
  shell("cat calls.* > all-calls");
  const std::string calls = read_file(at("all-calls"));
  ASSERT_THAT(calls, HasSubstr("cc1plus"));
  EXPECT_FALSE(Pattern(R"(^socket\(AF_(?!UNIX))").find(calls));

  // A relative name is in the folder that a program was started in, which is a scratch folder.
  const Pattern change(
      R"(^(?:open\w*\(.*O_(?:WRONLY|RDWR|CREAT).* = \d+<(.*)>|)"
      R"-((?:mkdir|rmdir|rename|unlink|symlink|link|chmod|fchmod|truncate|utime)\w*\(.*?"(/[^"]*)"))-");
  const Pattern own(
      say(R"({}/(tmp/buildcheck-.*|\.cache(/buildcheck.*)?|(tf/\.\./)?report\.json.*)|/dev/null)",
          Pattern::escape(folder.string())));
  const auto changes = change.find_all(calls);
  EXPECT_GT(changes.size(), 10);
  for (const auto& match : changes)
    EXPECT_TRUE(own.matches(join(match.groups, ""))) << join(match.groups, "");
}

}  // namespace
}  // namespace buildcheck::testing
