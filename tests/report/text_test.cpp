#include <nlohmann/json.hpp>

#include "report/text.hpp"
#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

using ::testing::StartsWith;
using TextReport = Builder;

TEST_F(TextReport, ProblemsComeFirstAndPassesInBrief) {
  host.remove("/usr/bin/patchelf");
  EXPECT_THAT(
      cli({"--skip", "cpu.tuning", "--", "bazel", "build", wheel}).out,
      StartsWith(R"(tensorflow 2.20.0 (from tensorflow/tf_version.bzl) on Debian GNU/Linux 13 (trixie), x86-64

✗ system.tools  patchelf is not on PATH, and is needed to package the wheel, in the very last step
    you'd see  No such file or directory: 'patchelf'
    fix        Install patchelf
                 sudo apt-get install -y patchelf

✓ bazel 7.4.1   ✓ clang 18.1.8   ✓ python 3.12   ✓ cpu avx2 fma   ✓ memory for 4 jobs   ✓ disk 200 GiB   ✓ 16 more

blocked: 1 failure ()"));
}

TEST_F(TextReport, AFixIsRepeatedUnlessItIsTheSameInEveryPart) {
  Report two;
  for (const char* value : {"1", "2", "2"})
    two.checks.push_back({{.id = say("site.{}", two.checks.size() + 1), .finding = {.status = Status::fail}},
                          {{.summary = "Set it", .env = {{"JOBS", value}}}}});
  EXPECT_THAT(to_text(two, Verbosity::quiet, {}),
              AllOf(HasSubstr("export JOBS=1"), HasSubstr("export JOBS=2"), HasSubstr("As for site.2")));
}

TEST_F(TextReport, QuietIsSilentOnASoundHostAndVerboseShowsAll) {
  EXPECT_EQ(cli({"--quiet"}).out, "");
  EXPECT_THAT(cli({"--verbose"}).out,
              AllOf(HasSubstr("✓ compiler.isa"), HasSubstr(".bazelversion:1 says 7.4.1")));
}

TEST_F(TextReport, ColourFollowsTheTerminalThenNoColorThenTheFlag) {
  const auto is_coloured = [&](const Words& arguments, std::optional<int> width) {
    return contains(cli(arguments, width).out, "\x1b[");
  };
  EXPECT_FALSE(is_coloured({}, std::nullopt));
  EXPECT_TRUE(is_coloured({}, 80));
  host.set_variable("NO_COLOR", "");
  EXPECT_TRUE(is_coloured({}, 80));
  host.set_variable("NO_COLOR", "0");
  EXPECT_FALSE(is_coloured({}, 80));
  EXPECT_TRUE(is_coloured({"--color", "always"}, std::nullopt));
}

TEST_F(TextReport, ATerminalWrapsProseButNotCommandsAndShowsProgress) {
  host.remove("/usr/bin/bazel");
  const CliRun run = cli({"--color", "never", "--skip", "cpu.tuning", "--", "bazel", "build", wheel}, 50);
  for (const auto& line : lines(run.out)) {
    constexpr std::size_t bytes_for_signs = 8;
    EXPECT_EQ(line.size() > 50 + bytes_for_signs, contains(line, "curl")) << line;
  }
  EXPECT_THAT(run.err, AllOf(HasSubstr("\rchecking "), ::testing::EndsWith("\r\x1b[K")));
  EXPECT_EQ(cli({}).err, "");
}

TEST_F(TextReport, TextFromTheHostStaysText) {
  // NOLINTNEXTLINE(misc-misleading-bidirectional): the open override is what is tested.
  host.add_program("/usr/bin/bazel", fails_with("error \x1b]0;title\a \xC2\x9B \xFF \xE2\x80\xAE end"));
  EXPECT_THAT(cli({}).out, HasSubstr(R"(error \x1b]0;title\x07 \xc2\x9b � \xe2\x80\xae end)"));
  EXPECT_EQ(nlohmann::json::parse(cli({"--json"}).out)["verdict"], "blocked");
}

}  // namespace
}  // namespace buildcheck::testing
