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

}  // namespace
}  // namespace buildcheck::testing
