// A redacted snapshot replays to the same statuses, whatever the user and the host are called.

#include <nlohmann/json.hpp>
#include <random>

#include "support/builder.hpp"
#include "support/real_machine.hpp"

namespace buildcheck::testing {
namespace {

class Redacted : public RocmBuilder {
 protected:
  std::map<std::string, std::string> statuses(const std::string& arguments) {
    const auto report = nlohmann::json::parse(cli(split("--json " + arguments)).out);
    std::map<std::string, std::string> by_id;
    for (const auto& check : report["checks"]) by_id[check["id"]] = check["status"];
    return by_id;
  }

  void call(const std::string& user, const std::string& machine) {
    host.add_folder("/home/" + user);
    host.set_variable("HOME", "/home/" + user);
    host.set_variable("USER", user);
    host.edit_machine().name = machine;
  }

  TemporaryFolder folder;
  std::string file = folder.at("host.json");
};

TEST_F(Redacted, ASnapshotReplaysToTheSameStatusesForAnyNames) {
  std::mt19937 random(12);
  const Words names = split(
      "build bin opt rocm tensorflow src tf gcc lib include home bazel version a 7 hip cache user x86_64 "
      "ada.l");
  for (const auto& user : names) {
    call(user, names[random() % names.size()]);
    const auto live = statuses("--redact --record " + file);
    EXPECT_EQ(statuses("--replay " + file), live) << user << '@' << host.machine().name;
  }
}

TEST_F(Redacted, ANameGoesWhereItIsOneAndStaysWhereItIsAWord) {
  call("tools", "rack-7");
  host.add_program("/scratch/tools/rack-7/gcc", gcc({12, 2, 0}));
  add_rc("build --repo_env=GCC_HOST_COMPILER_PATH=/scratch/tools/rack-7/gcc");
  const std::string report = cli({"--json", "--redact", "--record", file}).out;
  for (const auto& text : {report, read_file(file)}) {
    EXPECT_THAT(text,
                AllOf(HasSubstr("/scratch/<user>/<host>/gcc"), HasSubstr("tensorflow/tools/pip_package"),
                      Not(HasSubstr("/home/tools")), Not(HasSubstr("rack-7"))));
  }
}

TEST_F(Redacted, ANameGoesWithItsDomainAndAfterATilde) {
  call("lovelace", "rack-7");
  const std::string report =
      cli(split("--json --redact -- cmake -DCMAKE_PREFIX_PATH=~lovelace/a https://rack-7.example.org/a")).out;
  EXPECT_THAT(report, AllOf(HasSubstr("~<user>/a"), HasSubstr("//<host>/a"), Not(HasSubstr("lovelace"))));
}

using RedactedClone = Clone;

TEST_F(RedactedClone, ARedactedIncludeFolderStillReplays) {
  write("clone/CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.16)\nproject(a C)\nfind_package(Nope REQUIRED)\n");
  const auto live = statuses(
      say("--redact --record ../host.json -- cmake -B out -DCMAKE_C_FLAGS=-I{}", at("disk/alicew/include")),
      "USER=alicew");
  EXPECT_EQ(shell("grep -c alicew host.json").out, "0\n");
  EXPECT_EQ(statuses("--replay ../host.json"), live);
}

TEST_F(RedactedClone, AHomeFolderThatIsNotNamedLikeTheUserIsRedacted) {
  const auto live = statuses("--redact --record ../host.json -- bazel build //...",
                             say("mkdir -p {}; USER=ada HOME={}", at("disk/lovelace"), at("disk/lovelace")));
  EXPECT_EQ(shell("grep -c lovelace host.json").out, "0\n");
  EXPECT_EQ(statuses("--replay ../host.json"), live);
}

TEST_F(RedactedClone, ANameIsRedactedThoughAFileOfTheCheckoutBearsIt) {
  write("clone/.bazelrc", "try-import %workspace%/lovelace.bazelrc\n");
  shell("mkdir disk; mv clone disk/lovelace; ln -s disk/lovelace clone");
  EXPECT_EQ(
      buildcheck("--redact --record ../../host.json -- bazel build //...", "USER=lovelace@example.org").err,
      "");
  EXPECT_THAT(read_file(at("host.json")), AllOf(HasSubstr("disk/<user>"), Not(HasSubstr("disk/lovelace"))));
}

TEST_F(RedactedClone, TheUsersOwnHomeFolderMayBeNamedByTheUser) {
  const auto run = buildcheck("--redact --json -- 'cd ~lovelace/clone && cmake -B out'", "USER=lovelace");
  EXPECT_EQ(run.exit_code, 0) << run.out;
  EXPECT_THAT(run.out, Not(HasSubstr("lovelace")));
}

}  // namespace
}  // namespace buildcheck::testing
