#include <fstream>
#include <nlohmann/json.hpp>

#include "support/paddle_builder.hpp"
#include "support/real_machine.hpp"
#include "support/windows_builder.hpp"

namespace buildcheck::testing {
namespace {

using Json = nlohmann::json;

Json without_times(const CliRun& run) {
  Json report = Json::parse(run.out);
  report.erase("generated_at");
  for (auto& check : report["checks"]) check.erase("duration_ms");
  return report;
}

template <class Base>
class Recorded : public Base {
 protected:
  CliRun record(const std::string& arguments = "") {
    return this->cli(split(say("--json --record {} {}", file, arguments)));
  }
  CliRun replay(const std::string& arguments = "") {
    return this->cli(split(say("--json --replay {} {}", file, arguments)));
  }

  void expect_same_report(const std::string& arguments = "") {
    const CliRun live = record(arguments);
    const auto asked = this->host.questions().size();
    const CliRun replayed = replay();
    EXPECT_EQ(Json::diff(without_times(live), without_times(replayed)), Json::array());
    EXPECT_EQ(live.exit_code, replayed.exit_code);
    const Words questions = this->host.questions();
    EXPECT_THAT(Words(questions.begin() + static_cast<std::ptrdiff_t>(asked), questions.end()),
                ::testing::Each(::testing::StartsWith("variable ")));
  }

  TemporaryFolder folder;
  std::string file = folder.at("host.json");
};

using Snapshots = Recorded<RocmBuilder>;
using PaddleSnapshots = Recorded<PaddleBuilder>;
using WindowsSnapshots = Recorded<WindowsBuilder>;

TEST_F(Snapshots, ReplayTheSameFindingsAndFixes) {
  expect_same_report();
  install_gcc({15, 2, 0});
  host.add_program("/usr/bin/bazel", hangs());
  add_rc("build --copt='-march=znver5' \\\r\n --config=nonesuch # why\n\nbiuld -k\nbuild --jbos=3");
  expect_same_report("--build-jobs 99 -- CC=clang bazel build " + wheel);
}

TEST_F(Snapshots, AProbeMayBeReworded) {
  const Json live = without_times(record());
  Json snapshot = Json::parse(read_file(file));
  for (auto& run : snapshot["runs"]) {
    run["question"]["steps"][0].push_back("-older-option");
    for (auto& code : run["question"]["files"]) code = "older code";
  }
  std::ofstream(file) << snapshot;
  EXPECT_EQ(without_times(replay()), live);
}

TEST_F(Snapshots, ACheckThatCameLaterIsNotJudgedAndLeavesTheVerdictAlone) {
  record();
  Json snapshot = Json::parse(read_file(file));
  std::erase_if(snapshot["runs"].get_ref<Json::array_t&>(),
                [](const Json& run) { return run["question"]["probe"]["name"] == "compiler.instructions"; });
  std::ofstream(file) << snapshot;
  EXPECT_EQ(without_times(replay())["verdict"], "undetermined");

  std::erase(snapshot["known_checks"].get_ref<Json::array_t&>(), "compiler.isa");
  std::ofstream(file) << snapshot;
  const Json report = without_times(replay());
  EXPECT_EQ(report["verdict"], "ready");
  EXPECT_EQ(report["not_judged"].at(0)["what"], "the check compiler.isa");
  EXPECT_THAT(cli({"--replay", file}).out,
              AllOf(HasSubstr("the check compiler.isa"), HasSubstr("1 not judged")));
}

TEST_F(PaddleSnapshots, ReplayACache) {
  host.add_file("build/CMakeCache.txt",
                "//\nLICENCE:STRING=hunter2\nCMAKE_CXX_COMPILER:FILEPATH=/gone/g++\nPY_VERSION:STRING=3.9\n");
  expect_same_report("-- " + cmake());
  EXPECT_THAT(read_file(file), Not(HasSubstr("hunter2")));
}

TEST_F(WindowsSnapshots, ReplayOnAnotherPlatform) {
  become_fresh_gpu_desktop();
  expect_same_report("-- build.ps1");
}

TEST_F(Snapshots, HoldNoSecret) {
  host.set_variable("CI_TOKEN", "hunter2");
  host.set_variable("PYTHONPATH", "https://ada:hunter2@mirror/");
  host.add_file("/home/ada/.netrc", "machine cache\npassword hunter2\nhunter2\n");
  host.add_file("/home/ada/.bazeliskrc", "BAZELISK_GITHUB_TOKEN=hunter2\nOTHER=hunter2\n");
  host.add_program("/usr/bin/bazel", prints("bazel 7.4.1\n"), "#!/bin/sh\nKEY=hunter2 exec real \"$@\"\n");
  add_rc(
      "# hunter2\nbuild --remote_header x=hunter2 --bes_keywords=hunter2 --action_env=LICENCE=hunter2\n"
      "build:ci --remote_cache=grpcs://ada:hunter2@cache --define=mine=hunter2 "
      "--copt=-DMINE=hunter2\ntry-import /home/ada/.netrc");
  record("-- OWN=hunter2 bazel build --remote_header=k=hunter2 " + wheel);
  EXPECT_THAT(read_file(file),
              AllOf(HasSubstr("--config=rocm"), Not(HasSubstr("hunter2")), Not(HasSubstr("CI_TOKEN"))));
}

TEST_F(Snapshots, RedactedOnesStillReplay) {
  const CliRun live = record("--redact");
  EXPECT_THAT(read_file(file), AllOf(Not(HasSubstr("/ada")), Not(HasSubstr("rack-7"))));
  EXPECT_EQ(without_times(replay())["summary"], without_times(live)["summary"]);
}

TEST_F(Snapshots, WhatWasNotRecordedIsSkippedAndNeverReady) {
  EXPECT_EQ(record("--only bazel.version").exit_code, 0);
  EXPECT_EQ(replay("--only bazel.version").exit_code, 0);
  for (const char* arguments : {"", "--target paddle"}) {
    const CliRun run = replay(arguments);
    EXPECT_EQ(run.exit_code, 3) << run.err;
    EXPECT_THAT(run.out, HasSubstr(R"("skipped_because": "not-recorded")"));
  }
}

TEST_F(Snapshots, ABadOneExitsWith2AndTheCause) {
  const std::string report = record().out;
  const std::string whole = read_file(file);
  const std::vector<std::pair<std::string, std::string>> faults{
      {whole.substr(0, whole.size() / 2), "truncated"},
      {report, "not a snapshot"},
      {"", "not a snapshot"},
      {"[1]", "not a snapshot"},
      {replace_all(whole, R"("version": 3)", R"("version": 4)"), "version 4"},
      {replace_all(whole, R"("usable_cpus": 4)", R"("usable_cpus": "4")"), "damaged"}};
  for (const auto& [text, cause] : faults) {
    folder.write("host.json", text);
    const CliRun run = replay();
    EXPECT_EQ(std::pair(run.exit_code, run.out), std::pair(2, std::string())) << cause;
    EXPECT_THAT(run.err, HasSubstr(cause));
  }
}

TEST_F(Snapshots, OneOfVersion1StillOpens) {
  file = BUILDCHECK_REPOSITORY "/tests/snapshots/f794b82/wine.json";
  const Json report = without_times(replay("--only msys2.shell"));
  EXPECT_EQ(report["host"]["os"], "windows");
  EXPECT_EQ(report["verdict"], "blocked");
  EXPECT_THAT(report.dump(), HasSubstr("bash.exe, does not exist"));
}

TEST_F(PaddleSnapshots, MaskSecretsByTheirNamesButNotWhatOnlyLooksLikeOne) {
  host.set_variable("PATH", "/opt/1Password:/usr/bin");
  host.set_variable("CXXFLAGS", "-DLICENSE_KEY=hunter2");
  expect_same_report("-- " + cmake("-DWITH_TOKENIZER:BOOL=ON -DSIGN_KEY:STRING=hunter2 -DDB_PASS=hunter2 "
                                   "-DA=bob:hunter2@h:1 -DB=https://u:a/hunter2@h"));
  EXPECT_THAT(read_file(file), Not(HasSubstr("hunter2")));
}

}  // namespace
}  // namespace buildcheck::testing
