// tests/snapshots/f794b82/ holds snapshots, the reports that went with them, and a config file, as that
// release wrote and read them. They are never rewritten.

#include <nlohmann/json.hpp>

#include "support/builder.hpp"
#include "support/real_machine.hpp"

namespace buildcheck::testing {
namespace {

const std::string released = BUILDCHECK_REPOSITORY "/tests/snapshots/f794b82/";

/// The verdict, and the status and `found` of each check.
nlohmann::json gist_of(const std::string& json) {
  const auto report = nlohmann::json::parse(json);
  nlohmann::json gist{{"verdict", report["verdict"]}};
  for (const auto& check : report["checks"])
    gist[check["id"].get<std::string>()] = {check["status"], check["found"]};
  return gist;
}

class Format1 : public Builder, public ::testing::WithParamInterface<std::string> {};

TEST_P(Format1, EachCheckAnswersAsItDid) {
  const CliRun replayed = cli({"--json", "--replay", released + GetParam() + ".snapshot.json"});
  const auto then = gist_of(read_file(released + GetParam() + ".report.json"));
  const auto now = gist_of(replayed.out);
  for (const auto& [id, answer] : then.items()) EXPECT_EQ(now.value(id, nlohmann::json()), answer) << id;
}

TEST_P(Format1, ItsReportOpens) {
  const std::string report = released + GetParam() + ".report.json";
  const CliRun run = cli({"diff", report, report});
  EXPECT_EQ(run.exit_code, 0) << run.err;
}

INSTANTIATE_TEST_SUITE_P(
    Released, Format1,
    ::testing::ValuesIn(split("config-and-plugin flash-attention jax llama-vulkan paddle-cuda "
                              "pytorch-without-checkout tensorflow-cuda-clang tensorflow-rocm "
                              "tensorflow-subfolder windows windows-lite")));

TEST_F(Builder, AReleasedConfigFileMeansWhatItDid) {
  host.add_program("/usr/bin/git", prints("git version 2.47.1\n"));
  host.add_file(".buildcheck.toml", read_file(released + "config.toml"));
  const auto then = gist_of(read_file(released + "config-and-plugin.report.json"));
  const auto now = gist_of(cli({"--json"}).out);
  for (const char* id : {"verdict", "site.git", "site.optional", "system.disk", "system.memory"})
    EXPECT_EQ(now.at(id), then.at(id)) << id;
}

}  // namespace
}  // namespace buildcheck::testing
