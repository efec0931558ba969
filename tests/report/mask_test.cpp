#include "report/secrets.hpp"
#include "report/text.hpp"
#include "support/builder.hpp"
#include "support/project_builder.hpp"

namespace buildcheck::testing {
namespace {

using Masking = Builder;

TEST_F(Masking, NeverReachAReportOrAProgram) {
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
    EXPECT_THAT(cli(arguments).out, Not(HasSubstr("hunter2")));
  }
  Words arguments{"--json"};
  append(arguments, command);
  EXPECT_THAT(cli(arguments).out, AllOf(HasSubstr("WHEEL_NAME=mine"), HasSubstr("--remote_cache=***")));
  EXPECT_THAT(join(host.questions()), Not(HasSubstr("CI_TOKEN")));
  EXPECT_THAT(all_runs(), Not(HasSubstr("hunter2")));
}

TEST_F(Masking, RedactMasksTheHostTheUserAndTheHome) {
  host.add_program("/scratch/ada/rack-7/clang", clang({18, 1, 8}));
  add_rc("build --repo_env=CC=/scratch/ada/rack-7/clang");
  EXPECT_THAT(cli({"--json"}).out, AllOf(HasSubstr("/home/ada/.cache"), HasSubstr("rack-7.example.org")));
  EXPECT_THAT(cli({"--json", "--redact"}).out,
              AllOf(Not(HasSubstr("ada")), Not(HasSubstr("rack-7")), HasSubstr("~/.cache/bazel"),
                    HasSubstr("/scratch/<user>/<host>/clang")));
}

TEST_F(Masking, AFixGivesOnlyTheChangeWhereItWouldRepeatOne) {
  EXPECT_THAT(check("bazel.command", "bazel -k build --repo_env=OWN=hunter2 " + wheel),
              offers("# in the build command, replace: -k build"));
  add_rc("build --copt=-D1X=hunter2");
  EXPECT_THAT(cli({"--json"}).out, Not(HasSubstr("hunter2")));
}

TEST_F(Masking, AValueStaysMaskedUnderTheNameThatAFixGivesIt) {
  for (const char* arguments :
       {"--json -- bazel build --pw=hunter2 {}", "plan --redact -- bazel build --pw=hunter2 {}",
        "plan --redact -- bazel build --own_token hunter2 {}", "--json -- bazel run {} -- --pw hunter2"})
    EXPECT_THAT(cli(split(replace_all(arguments, "{}", wheel))).out,
                AllOf(HasSubstr("pip_package"), Not(HasSubstr("hunter2"))))
        << arguments;
}

TEST_F(Masking, WhatIsNoSecretStays) {
  const Build planned = build();
  const Secrets secrets(planned);
  for (const char* text :
       {"the form is -DNAME=value, with no spaces", "no GPU for '-arch=native'",
        "-DCMAKE_CXX_COMPILER_LAUNCHER=ccache", "--jbos=3", "--own_token in the command is no option",
        "--define=own=true", "-D_FORTIFY_SOURCE=2"})
    EXPECT_EQ(secrets.text(text), text);
  EXPECT_THAT(secrets.words({"–config=mkl"}), ElementsAre("–config=mkl"));
}

TEST_F(Masking, ASitesOwnFixIsPrintedAsItWasWritten) {
  host.add_file(".buildcheck.toml",
                "[[check]]\nid = 'site.a'\nkind = 'variable'\nvariable = 'HF_TOKEN'\nfix = 'export "
                "HF_TOKEN=$(cat ~/.hf)'\n");
  EXPECT_THAT(cli({}).out, HasSubstr("export HF_TOKEN=$(cat ~/.hf)"));
}

TEST_F(Masking, ARedactedFixStillExpandsTheHome) {
  host.add_file("/home/ada/.bazelrc", "build --config=mk1\nstartup --remote_header=key=hunter2\n");
  EXPECT_THAT(cli({"--redact"}).out,
              AllOf(HasSubstr("' ~/'.bazelrc'\n"), Not(HasSubstr("hunter2")), Not(HasSubstr("***"))));
}

TEST_F(Masking, TheWordAfterAnUnknownOptionIsMaskedUnlessItIsALabel) {
  for (const char* mode : {"--json", "plan --redact"}) {
    EXPECT_THAT(
        cli(split(say("{} -- bazel build --frobnicate hunter2 --twiddle --google_default_credentials {}",
                      mode, wheel)))
            .out,
        AllOf(HasSubstr(wheel), Not(HasSubstr("hunter2"))));
  }
}

TEST(Credentials, AreToldFromTheLongNamesOfABuild) {
  for (const char* line :
       {"undefined reference to `cublasLtMatmulAlgoGetHeuristic64' and _ZN4absl12lts_202308026StatusC1ERKS1_",
        "PyUnicode_AsUTF8AndSize in LLVMInitializeX86TargetMC, at 0c9e7f1b2a4d4e6f8a0b1c2d3e4f5a6b7c8d9e0f",
        "https://github.com/Dao-AILab/flash-attention/releases",
        "https://example.org/repos/ubuntu2204/x86_64/",
        "no Conv2DOp, Float8E4M3FN, BatchNorm2d, AVX512vnni or cmTC_a1B2c3 in /tmp/tmpA8f3Kq2L/CMakeFiles",
        "git@github.com:a/b.git, debian:12@sha256:0c9e7f1b and a.cc:12: error"})
    EXPECT_EQ(without_random_words(without_credentials(line)), line);
  EXPECT_EQ(without_random_words("with Zq7xKw93pLm and Tr0ub4dor."), "with *** and ***.");
  EXPECT_EQ(without_random_words("with nq4hp262asigz7l418tv5llksbq4835w."), "with ***.");
}

using MaskingOfCmake = ProjectBuilder;

TEST_F(MaskingOfCmake, NoFixSetsAPasswordToOn) {
  host.add_file("CMakeLists.txt", "project(a CXX)");
  EXPECT_THAT(cli(split("-- cmake -B b -DDB_PWD hunter2")).out,
              AllOf(HasSubstr("Join -DDB_PWD and its value"), Not(HasSubstr("=ON"))));
}

}  // namespace
}  // namespace buildcheck::testing
