#include <nlohmann/json.hpp>

#include "report/diff.hpp"
#include "report/fleet.hpp"
#include "support/builder.hpp"
#include "support/real_machine.hpp"

namespace buildcheck::testing {
namespace {

using namespace std::chrono_literals;

class StoredReports : public Builder {
 protected:
  StoredReport stored(const std::string& name, std::chrono::seconds age = 0s,
                      const std::string& arguments = "") {
    StoredReport report =
        parse_report(cli(split(say("--json --label host={} {}", name, arguments))).out, name).value();
    report.generated_at = now - age;
    return report;
  }

  std::chrono::sys_seconds now{500'000h};
};

TEST_F(StoredReports, OneThatCannotBeReadIsNamedWithTheCause) {
  const std::string whole = cli({"--json"}).out;
  EXPECT_TRUE(parse_report(say("{}{}", byte_order_mark, replace_all(whole, "\n", "\r\n")), "a"));
  const std::vector<std::pair<std::string, std::string>> faults{
      {whole.substr(0, 99), "truncated"},
      {"[]", "not a report"},
      {std::string("\xFF\xFE{\0", 4), "UTF-16"},
      {replace_all(whole, R"("schema_version": 1)", R"("schema_version": 2)"), "version 2"},
      {replace_all(whole, R"("ready")", R"("fine")"), "'fine' is not a known verdict"},
      {replace_all(whole, R"(Z")", R"(")"), "not a time"}};
  for (const auto& [text, cause] : faults)
    EXPECT_THAT(parse_report(text, "a.json").failure().message,
                AllOf(HasSubstr("a.json "), HasSubstr(cause)));
}

TEST_F(StoredReports, DiffShowsOnlyWhatDiffers) {
  const TemporaryFolder folder;
  const std::string first = folder.write("a.json", cli({"--json"}).out);
  host.mount("/", {.free_bytes = 150 * gibibyte});
  EXPECT_EQ(cli({"diff", first, folder.write("b.json", cli({"--json", "--label", "host=b"}).out)}).exit_code,
            0);

  host.add_program("/usr/bin/clang", clang({18, 1, 3}));
  host.add_program("/usr/bin/bazel", prints("bazel 6.5.0\n"));
  const std::string second = folder.write("b.json", cli({"--json"}).out);
  const CliRun run = cli({"diff", first, second});
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_THAT(run.out, AllOf(HasSubstr("verdict\n    A  ready\n    B  blocked\n\nbazel.version\n    A  pass"),
                             HasSubstr("18.1.3"), Not(HasSubstr("python"))));
  EXPECT_EQ(nlohmann::json::parse(cli({"diff", "--json", first, second}).out)["checks"][0]["b"]["found"],
            "6.5.0");
  EXPECT_EQ(cli({"diff", first, folder.at("none")}).exit_code, 2);
}

TEST_F(StoredReports, AHostIsReadyOnlyIfEachOfItsNewestReportsIs) {
  std::vector<StoredReport> reports{stored("two-builds"), stored("two-builds", 0s, "--target paddle"),
                                    stored("old", 25h), stored("mended", 1h), stored("wrong-clock", -100h)};
  host.remove("/usr/bin/patchelf");
  append(reports, {stored("mended", 2h), stored("wrong-clock"), stored("broken")});
  const Fleet fleet = survey(reports, now, 24h);
  Words states;
  for (const auto& row : fleet.rows) states.push_back(say("{} {}", row.report.host, row.state));
  EXPECT_THAT(states, ElementsAre("broken blocked", "two-builds blocked", "wrong-clock blocked", "old stale",
                                  "mended ready", "two-builds ready"));
  EXPECT_EQ(fleet.ready_hosts, 1);
  EXPECT_EQ(fleet.problems.at(0).id, "system.tools");
  EXPECT_EQ(fleet.problems[0].hosts, 3);
  EXPECT_THAT(fleet.problems[0].cases.at(0).first.fixes.at(0).lines,
              ElementsAre("sudo apt-get install -y patchelf"));
  EXPECT_TRUE(fleet.drifts.empty());
}

TEST_F(StoredReports, ADriftIsNamedOnce) {
  const StoredReport first = stored("a");
  host.add_program("/usr/bin/clang", clang({18, 1, 3}));
  const Fleet fleet = survey({first, stored("b"), stored("c")}, now, 1h);
  ASSERT_EQ(fleet.drifts.size(), 1);
  EXPECT_THAT(fleet.drifts[0].versions,
              ElementsAre(::testing::Pair("Clang 18.1.3", 2), ::testing::Pair("Clang 18.1.8", 1)));
}

TEST_F(StoredReports, EveryFormatHasTheSameExitCodeAndBriefHasOneLine) {
  EXPECT_THAT(cli({"--brief"}).out, ::testing::MatchesRegex("ready: no problems [^\n]*\n"));
  host.remove("/usr/bin/bazel");
  for (const auto& format : split("markdown junit prometheus github")) {
    const CliRun run = cli({"--format", format});
    EXPECT_EQ(run.exit_code, 1) << format;
    EXPECT_THAT(run.out, HasSubstr("bazel.version"));
  }
}

}  // namespace
}  // namespace buildcheck::testing
