#include <nlohmann/json.hpp>

#include "report/text.hpp"
#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

using Cli = Builder;
using ::testing::StartsWith;

TEST_F(Cli, AMistakeExitsWith2AndTheNearestValidWord) {
  const std::map<std::string, std::string> mistakes{
      {"--target tensorflow-rcom", "'tensorflow-rocm'"},
      {"--target tensorflow@2.81", "tensorflow@2.18"},
      {"--target tensorflow@2.2O", "tensorflow@2.20"},
      {"--target tensorflow@", "no release"},
      {"--only bazle.*", "'bazel.*'"},
      {"--skip system.dsik", "'system.disk'"},
      {"--stirct", "--strict"},
      {"--format jsno", "jsno not in {text,json,"},
      {"--scope imgae", "{host,image}"},
      {"--write report.json", "FORMAT=FILE"},
      {"--label host", "KEY=VALUE"},
      {"--timeout nan", "--timeout"},
      {"--build-jobs 1.5", "not a whole number"},
      {"--record a --replay b", "excludes"},
      {"--build-jobs 0", "--build-jobs"},
      {"--source /nowhere", "/nowhere does not exist"},
      {"--target tensorflow --source /tmp", "not a TensorFlow checkout"},
      {"--source tensorflow", "did you mean /src/tf"},
      {"--quiet --verbose", "excludes"},
      {"lsit checks", "'list'"},
      {"list target", "{targets,"},
      {"explain bazel.verison", "'bazel.version'"},
      {"bazel build", "follows --"},
      {"--", "no build command"},
      {"-- ./build.sh", "accepted form"},
      {"-- CC=gcc", "names no program"},
      {"-- bazel clean", "builds nothing"}};
  for (const auto& [arguments, hint] : mistakes) {
    const CliRun run = cli(split(arguments));
    EXPECT_EQ(std::pair(run.exit_code, run.out), std::pair(2, std::string())) << arguments;
    EXPECT_THAT(run.err, AllOf(StartsWith("buildcheck: "), HasSubstr(hint))) << arguments;
  }
  EXPECT_THAT(all_runs(), IsEmpty());
}

TEST_F(Cli, AnEmptyValueIsRefused) {
  EXPECT_THAT(cli({"--format", ""}).err, HasSubstr("--format"));
  EXPECT_THAT(cli({"--target", ""}).err, HasSubstr("must not be empty"));
}

TEST_F(Cli, WithNoCheckoutATargetMustBeNamed) {
  host.remove("configure.py");
  EXPECT_THAT(cli({}).err, AllOf(HasSubstr("give a --target "), HasSubstr("list targets")));
  EXPECT_THAT(cli({"--target", "TensorFlow@v2.22"}).out, HasSubstr("newer than the tables"));
}

TEST_F(Cli, TheExitCodeIsTheVerdictInEveryFormat) {
  for (const char* format : {"text", "json"}) {
    host.add_program("/usr/bin/bazel", prints("bazel 7.6.0\n"));
    EXPECT_EQ(cli({"--format", format}).exit_code, 0);
    EXPECT_EQ(cli({"--format", format, "--strict"}).exit_code, 1);
    host.add_program("/usr/bin/bazel", hangs());
    EXPECT_EQ(cli({"--format", format}).exit_code, 3);
  }
}

TEST_F(Cli, SaysWhatItIsAndHas) {
  EXPECT_THAT(cli({"--version"}).out, ::testing::MatchesRegex("buildcheck [0-9.]+\n"));
  EXPECT_THAT(cli({"--help"}).out, AllOf(HasSubstr("Examples:"), HasSubstr("--trust-source")));
  EXPECT_THAT(cli({"list", "targets"}).out,
              ::testing::ContainsRegex("tensorflow-rocm +TensorFlow for AMD GPUs"));
  EXPECT_THAT(cli({"list", "checks"}).out, HasSubstr("known.cstdint"));
  EXPECT_THAT(cli({"explain", "compiler.works"}).out, HasSubstr("Needs compiler.selected."));
}

TEST_F(Cli, JsonCarriesTheSelectionAndLabels) {
  const auto json = nlohmann::json::parse(
      cli(split("--json --only bazel.version --label host=pool-1 --label team=a=b --scope image")).out);
  EXPECT_EQ(json["host"]["name"], "pool-1");
  EXPECT_EQ(json["labels"]["team"], "a=b");
  EXPECT_EQ(
      json["selection"],
      nlohmann::json::parse(R"({"only": ["bazel.version"], "skip": [], "scope": "image", "strict": false})"));
  EXPECT_EQ(json["summary"]["pass"], 1);
  EXPECT_EQ(json["checks"][0]["skipped_because"], "deselected");
}

TEST_F(Cli, BuildJobsStandInForTheCommands) {
  EXPECT_THAT(cli({"--build-jobs", "99"}).out, HasSubstr("99 jobs"));
}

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

using Secrets = Builder;

TEST_F(Secrets, NeverReachAReportOrAProgram) {
  host.set_variable("CI_TOKEN", "hunter2");
  add_rc(
      "build --action_env=LICENCE=hunter2 --action_env=CI_TOKEN --remote_heder=x-key=hunter2 "
      "-repo_env=OTHER=hunter2");
  const Words command{"--",
                      "PRIVATE=hunter2",
                      "bazel",
                      "--remote_header=Authorization=Bearer hunter2",
                      "build",
                      "--bes_header",
                      "k=hunter2",
                      "--remote_cache=https://ada:hunter2@cache/?sig=hunter2",
                      "--repo_env",
                      "ANY=hunter2",
                      "--test_env=ANY=a hunter2",
                      "--copt=-DAPI_KEY=hunter2",
                      "--repo_env=WHEEL_NAME=mine",
                      wheel};
  for (const char* format : {"--json", "--verbose"}) {
    Words arguments{format};
    append(arguments, command);
    EXPECT_THAT(cli(arguments).out, AllOf(Not(HasSubstr("hunter2")), HasSubstr("WHEEL_NAME=mine"),
                                          HasSubstr("https://***@cache/")));
  }
  EXPECT_THAT(join(host.questions()), Not(HasSubstr("CI_TOKEN")));
  EXPECT_THAT(replace_all(all_runs(), "-DAPI_KEY=hunter2", ""), Not(HasSubstr("hunter2")));
}

TEST_F(Secrets, RedactMasksTheHostTheUserAndTheHome) {
  host.add_program("/scratch/ada/rack-7/clang", clang({18, 1, 8}));
  add_rc("build --repo_env=CC=/scratch/ada/rack-7/clang");
  EXPECT_THAT(cli({"--json"}).out, AllOf(HasSubstr("/home/ada/.cache"), HasSubstr("rack-7.example.org")));
  EXPECT_THAT(cli({"--json", "--redact"}).out,
              AllOf(Not(HasSubstr("ada")), Not(HasSubstr("rack-7")), HasSubstr("~/.cache/bazel"),
                    HasSubstr("/scratch/<user>/<host>/clang")));
}

TEST_F(Secrets, AMaskedFixSaysSoAndStillExpandsTheHome) {
  EXPECT_THAT(cli(split("-- bazel -k build --repo_env=OWN=1 " + wheel)).out,
              HasSubstr("your own values in place of ***"));
  host.add_file("/home/ada/.bazelrc", "build --config=mk1\nstartup --remote_header=key=hunter2\n");
  EXPECT_THAT(cli({"--redact"}).out,
              AllOf(HasSubstr("' ~/'.bazelrc'\n"), Not(HasSubstr("hunter2")), Not(HasSubstr("***"))));
}

}  // namespace
}  // namespace buildcheck::testing
