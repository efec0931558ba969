#include "report/text.hpp"
#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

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
