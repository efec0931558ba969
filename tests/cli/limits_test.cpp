#include "support/builder.hpp"
#include "systems/bazel/system.hpp"
#include "value/json_limits.hpp"

namespace buildcheck::testing {
namespace {

using Limits = Builder;

std::string repeated(const std::string& text, int count) { return join(Words(count, text), ""); }

TEST_F(Limits, DeepOrVastTomlIsRefused) {
  const std::vector<std::pair<std::string, std::string>> files{
      {"a = " + repeated("[", 100) + repeated("]", 100), "nested more than 32 deep"},
      {"a = " + repeated("[", 100'000), ".buildcheck.toml:1"},
      {"a = " + repeated("{a = ", 100'000), ".buildcheck.toml:1"},
      {repeated("a.", 100'000) + "a = 1", "nested more than 32 deep"},
      {"[" + repeated("'a' . ", 100'000) + "a]", "nested more than 32 deep"},
      {"skip = [" + repeated("1,", 30'000) + "]", "more than 20,000 values"}};
  for (const auto& [text, cause] : files) {
    host.add_file(".buildcheck.toml", text);
    const CliRun run = cli({});
    EXPECT_EQ(run.exit_code, 2);
    EXPECT_THAT(run.err, HasSubstr(cause));
  }
}

TEST_F(Limits, EndlessUnknownOptionsGetAShortAnswer) {
  add_rc("build" + repeated(" --no_such_option", 50'000));
  EXPECT_EQ(bazel_of(build()).faults.size(), 20);
}

TEST(JsonLimits, DepthAndSizeAreBounded) {
  EXPECT_EQ(excess_in_json(repeated("[", 64) + repeated("]", 64)), std::nullopt);
  EXPECT_EQ(excess_in_json('"' + repeated("[\\\"", 100) + '"'), std::nullopt);
  EXPECT_THAT(excess_in_json(repeated("{\"a\":", 100'000)).value_or(""), HasSubstr("64"));
  EXPECT_THAT(excess_in_json("[" + repeated("0,", 1'000'001)).value_or(""), HasSubstr("1,000,000"));
}

TEST_F(Limits, APluginsDeepAnswerIsAnError) {
  host.add_program("/opt/deep", prints(repeated("[", 100'000)));
  const CliRun run = cli({"--plugin", "/opt/deep"});
  EXPECT_EQ(run.exit_code, 3);
  EXPECT_THAT(run.out, HasSubstr("nested"));
}

}  // namespace
}  // namespace buildcheck::testing
