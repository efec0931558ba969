// Each folder of tests/snapshots/ holds snapshots of one format, and the reports that went with them.
// f794b82/ has format 1, and a config file too. They are never rewritten.

#include <nlohmann/json.hpp>

#include "support/builder.hpp"
#include "support/real_machine.hpp"

namespace buildcheck::testing {
namespace {

const std::string stored = BUILDCHECK_REPOSITORY "/tests/snapshots/";
const std::string released = stored + "f794b82/";

/// The verdict, and the status and `found` of each check.
nlohmann::json gist_of(const std::string& json) {
  const auto report = nlohmann::json::parse(json);
  nlohmann::json gist{{"verdict", report["verdict"]}};
  for (const auto& check : report["checks"])
    gist[check["id"].get<std::string>()] = {check["status"], check["found"]};
  return gist;
}

class StoredSnapshot : public Builder, public ::testing::WithParamInterface<std::string> {};

TEST_P(StoredSnapshot, EachCheckAnswersAsItDid) {
  const CliRun replayed = cli({"--json", "--replay", stored + GetParam() + ".snapshot.json"});
  const auto then = gist_of(read_file(stored + GetParam() + ".report.json"));
  const auto now = gist_of(replayed.out);
  for (const auto& [id, answer] : then.items()) EXPECT_EQ(now.value(id, nlohmann::json()), answer) << id;
}

TEST_P(StoredSnapshot, ItsReportOpens) {
  const std::string report = stored + GetParam() + ".report.json";
  const CliRun run = cli({"diff", report, report});
  EXPECT_EQ(run.exit_code, 0) << run.err;
}

auto in_folder(const std::string& folder, std::string_view names) {
  Words paths;
  for (const auto& name : split(names)) paths.push_back(say("{}/{}", folder, name));
  return ::testing::ValuesIn(paths);
}

INSTANTIATE_TEST_SUITE_P(Format1, StoredSnapshot,
                         in_folder("f794b82",
                                   "config-and-plugin flash-attention jax llama-vulkan paddle-cuda "
                                   "pytorch-without-checkout tensorflow-cuda-clang tensorflow-rocm "
                                   "tensorflow-subfolder windows windows-lite"));
INSTANTIATE_TEST_SUITE_P(Format2, StoredSnapshot, in_folder("format-2", "cmake package rocm-rule"));
// These fail if an extract's name, inputs or fields change.
INSTANTIATE_TEST_SUITE_P(Format3, StoredSnapshot, in_folder("format-3", "cmake package rocm-rule"));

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
