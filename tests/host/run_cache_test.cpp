#include <cstdlib>
#include <thread>

#include "buildcheck/probe/compiler.hpp"
#include "buildcheck/probe/python.hpp"
#include "host/file_uses.hpp"
#include "host/native.hpp"
#include "host/run_cache.hpp"
#include "support/real_machine.hpp"

namespace buildcheck::testing {
namespace {

using namespace std::chrono_literals;

/// Each question is asked of a new host, as each run of the program is.
class Cache : public RealMachine {
 protected:
  Cache() {
    ::setenv("XDG_CACHE_HOME", at("cache").c_str(), 1);
    write("second/sub/value.h", "#define VALUE 1\n");
    EXPECT_TRUE(shell("mkdir -p bin first/sub").succeeded());
  }

  template <class Question>
  auto ask(const Question& question) {
    // What has only just changed is not trusted to stay so.
    std::this_thread::sleep_for(30ms);
    const auto host = make_native_host(60s, true);
    Variables variables = Variables::none(*host);
    variables.set("PATH", {at("bin") + ":/usr/bin:/bin"});
    variables.set("CPATH", {say("{}:{}:{}", at("absent"), at("first"), at("second"))});
    variables.set("PYTHONPATH", {at("first")});
    return question(Probes(*host, path("."), std::nullopt, false), variables);
  }

  /// VALUE and the id of the process that printed it, which stays the same only if the answer was kept.
  std::string answer(const std::string& compiler = "/usr/bin/gcc") {
    return ask([&](const Probes& probes, const Variables& variables) {
      const TestCompile test{.language = Language::c,
                             .stage = Stage::run,
                             .code =
                                 "#include <stdio.h>\n#include <unistd.h>\n#include <sub/value.h>\n"
                                 "int main(void) { printf(\"%d %d\", VALUE, getpid()); }\n"};
      const RunOutput output = compile(probes, {{path(compiler)}, variables}, test).value();
      return output.succeeded() ? output.out : "failed";
    });
  }

  std::string value(const std::string& compiler = "/usr/bin/gcc") { return cut(answer(compiler), ' ').first; }
  std::size_t entries() const { return split(shell("ls cache/buildcheck").out).size(); }
  Path path(const std::string& name) const { return Path(folder.string(), Dialect::posix) / name; }
};

TEST_F(Cache, KeepsAnAnswerInAPrivateFolder) {
  for (const std::string compiler : {"/usr/bin/gcc", "/usr/bin/clang"}) {
    if (!has_program(compiler)) continue;
    const std::string first = answer(compiler);
    EXPECT_THAT(first, ::testing::StartsWith("1 "));
    EXPECT_EQ(answer(compiler), first) << compiler;
  }
  EXPECT_EQ(shell("stat -c %a cache/buildcheck").out, "700\n");
}

TEST_F(Cache, SeesAHeaderChangeThatKeepsItsSizeAndTime) {
  ASSERT_EQ(value(), "1");
  shell(
      "cp -p second/sub/value.h old; echo '#define VALUE 2' > second/sub/value.h; touch -r old "
      "second/sub/value.h");
  EXPECT_EQ(value(), "2");
}

TEST_F(Cache, SeesANewHeaderThatHidesTheOldOne) {
  ASSERT_EQ(value(), "1");
  write("first/sub/value.h", "#define VALUE 2\n");
  EXPECT_EQ(value(), "2");
  write("absent/sub/value.h", "#define VALUE 3\n");
  EXPECT_EQ(value(), "3");
}

TEST_F(Cache, SeesANewAssemblerOrLinker) {
  for (const char* tool : {"bin/as", "bin/ld"}) {
    ASSERT_EQ(value(), "1");
    write(tool, "#!/bin/sh\nexit 1\n");
    EXPECT_EQ(value(), "failed") << tool;
    std::filesystem::remove(folder / tool);
  }
}

TEST_F(Cache, KeepsNoFailure) {
  write("second/sub/value.h", "#error\n");
  EXPECT_EQ(value(), "failed");
  EXPECT_EQ(entries(), 0);
}

TEST_F(Cache, KeepsNothingInWhichAScriptTookPart) {
  write("wrapper/gcc", "#!/bin/sh\nexec /usr/bin/gcc \"$@\"\n");
  EXPECT_EQ(value("wrapper/gcc"), "1");
  write("bin/as", "#!/bin/sh\nexec /usr/bin/as \"$@\"\n");
  EXPECT_EQ(value(), "1");
  EXPECT_EQ(entries(), 0);
}

TEST_F(Cache, KeepsNothingFromAShim) {
  if (!has_program("ccache")) GTEST_SKIP() << "no ccache";
  shell("mkdir shims && ln -s \"$(command -v ccache)\" shims/gcc");
  EXPECT_EQ(value("shims/gcc"), "1");
  EXPECT_EQ(entries(), 0);
}

TEST_F(Cache, SeesAPythonPackageComeAndGo) {
  const auto has_widget = [&] {
    return ask([&](const Probes& probes, const Variables& variables) {
      return ask_python(probes, {path("/usr/bin/python3")}, variables)->has_package("widget");
    });
  };
  EXPECT_FALSE(has_widget());
  EXPECT_EQ(entries(), 1);
  write("first/sub/../widget/__init__.py", "");
  EXPECT_TRUE(has_widget());
  std::filesystem::remove(folder / "first/widget/__init__.py");
  EXPECT_FALSE(has_widget());
}

TEST_F(Cache, PassesOverADamagedEntry) {
  for (const char* damage : {"truncate -s 100", "truncate -s 0", "sed -i 's/:1 /:7 /'", "shred"}) {
    ASSERT_EQ(value(), "1");
    ASSERT_TRUE(shell(say("{} cache/buildcheck/*.run", damage)).succeeded());
    EXPECT_EQ(value(), "1") << damage;
  }
  shell("for entry in cache/buildcheck/*.run; do rm $entry; mkfifo $entry; done");
  EXPECT_EQ(value(), "1");
}

TEST_F(Cache, IsNotUsedWhereOthersCanWrite) {
  const std::string first = answer();
  shell("chmod 777 cache/buildcheck");
  EXPECT_NE(answer(), first);
}

TEST_F(Cache, KeepsWhatChangedJustBeforeItOpenedButNotAfter) {
  std::filesystem::create_directory(folder / "cache");
  const auto host = make_native_host(60s);
  const RunRequest before{.steps = {{"before"}}};
  const RunRequest after{.steps = {{"after"}}};
  write("before.h", "");
  const auto opened = std::chrono::steady_clock::now();
  RunCache cache(*host, at("cache"), "");
  EXPECT_FALSE(cache.find(before));
  EXPECT_GE(std::chrono::steady_clock::now() - opened, 10ms);
  cache.keep(before, {}, {at("before.h")});
  EXPECT_TRUE(cache.find(before));

  std::this_thread::sleep_for(30ms);
  write("after.h", "");
  cache.keep(after, {}, {at("after.h")});
  EXPECT_FALSE(cache.find(after));
}

TEST_F(Cache, StaysWithinItsBound) {
  std::filesystem::create_directory(folder / "cache");
  const auto host = make_native_host(60s);
  RunCache cache(*host, at("cache"), "");
  const auto request = [](std::size_t number) { return RunRequest{.steps = {{std::to_string(number)}}}; };
  for (std::size_t number = 0; number <= RunCache::most_entries; ++number)
    cache.keep(request(number), {}, {});
  EXPECT_LE(host->list(path("cache"))->size(), RunCache::most_entries);
  EXPECT_TRUE(cache.find(request(RunCache::most_entries)));

  cache.keep(request(1000), {.out = std::string(RunCache::largest_entry, '.')}, {});
  EXPECT_FALSE(cache.find(request(1000)));
}

TEST_F(Cache, LeavesNoServerUnderItsWatch) {
  write("shim.c", R"(#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>
int main(int count, char** words) {
  if (fork() == 0) {
    setsid();
    for (int stream = 0; stream < 3; ++stream) close(stream);
    usleep(500000);
    return creat(SERVED, 0600) < 0;
  }
  usleep(50000);
  words[0] = "/usr/bin/gcc";
  return execv(words[0], words);
})");
  ASSERT_TRUE(
      shell(say(R"(mkdir shims; gcc shim.c '-DSERVED="{}"' -o shims/gcc)", at("served"))).succeeded());
  EXPECT_EQ(value("shims/gcc"), "1");
  EXPECT_EQ(entries(), 0);
  EXPECT_TRUE(shell("for try in $(seq 100); do test -e served && exit; sleep 0.1; done; false").succeeded());
}

TEST_F(Cache, IsNotUsedUnderAnotherTemporaryFolder) {
  const std::string first = answer();
  ASSERT_TRUE(shell("mkdir other").succeeded());
  const std::string before = std::filesystem::temp_directory_path();
  ::setenv("TMPDIR", at("other").c_str(), 1);
  EXPECT_NE(answer(), first);
  ::setenv("TMPDIR", before.c_str(), 1);
}

TEST_F(Cache, NothingIsKeptIfAFolderFarAboveAFileChangedDuringTheRun) {
  const std::string file = write("far/a/b/c/value.h", "");
  const auto host = make_native_host(60s, false);
  std::this_thread::sleep_for(30ms);
  const FileUses uses{.looked_up = {file}};
  ASSERT_TRUE(dependencies_in(uses, {}, at("bin"), *host));
  shell("sleep 0.03; chmod 700 far");
  EXPECT_FALSE(dependencies_in(uses, {}, at("bin"), *host));
}

}  // namespace
}  // namespace buildcheck::testing
