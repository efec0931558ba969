#include "support/builder.hpp"
#include "systems/bazel/system.hpp"

namespace buildcheck::testing {
namespace {

class BazelVersion : public Builder {
 protected:
  void install(const std::string& version) {
    host.add_program("/usr/bin/bazel", prints(say("bazel {}\n", version)));
  }
  void install_bazelisk() {
    host.add_program("/usr/bin/bazel", crashes(), "\177ELF github.com/bazelbuild/bazelisk/core");
  }

  /// The official wrapper, with only 7.4.1 beside it.
  void install_wrapper() {
    const auto wrapper = [](const RunRequest& request) {
      if (request.files.at(".bazelversion") == "7.4.1\n") return RunOutput{.out = "bazel 7.4.1\n"};
      return RunOutput{.exit_code = 1,
                       .out =
                           "\x1b[31mERROR: The project you're trying to build requires Bazel X, but it "
                           "wasn't found\x1b[0m\n"};
    };
    host.add_program("/usr/bin/bazel", wrapper,
                     "#!/bin/bash\n# In contrast to Bazelisk, it does not download.\n");
  }

  Seen seen() { return check("bazel.version"); }
};

TEST_F(BazelVersion, AnotherMajorFailsAndAnotherMinorWarns) {
  EXPECT_THAT(seen(), is("pass"));
  install("7.6.0");
  EXPECT_THAT(seen(), is("warn", "7.4.1"));
  install("6.5.0");
  EXPECT_THAT(seen(), AllOf(is("fail"), offers("bazelisk-linux-amd64")));
  EXPECT_EQ(join({seen().found, seen().required, seen().basis}), "6.5.0 7.4.1 checkout");
}

TEST_F(BazelVersion, ThePinnedOneBesideItIsTriedAndOffered) {
  install("6.5.0");
  host.add_program("/usr/bin/bazel-7.4.1", prints("bazel 7.4.1\n"));
  EXPECT_THAT(seen(), offers_tried("/usr/bin/bazel-7.4.1 build " + wheel));
}

TEST_F(BazelVersion, MissingBrokenAndHungAreDifferentAnswers) {
  host.add_program("/usr/bin/bazel", fails_with("error while loading shared libraries: libz.so.1"));
  EXPECT_THAT(seen(), is("fail", "libz.so.1"));
  host.add_program("/usr/bin/bazel", hangs());
  EXPECT_THAT(seen(), is("error", "timed out"));
  install("no_version");
  EXPECT_THAT(seen(), is("error", "printed no version"));
  host.remove("/usr/bin/bazel");
  EXPECT_THAT(seen(), is("fail", "not on PATH"));
}

TEST_F(BazelVersion, TheConfigureScriptsRangeBinds) {
  check_out("2.8.0");
  install("5.0.0");
  EXPECT_THAT(seen(), is("fail", "4.99.0 at most"));
  host.set_variable("TF_IGNORE_MAX_BAZEL_VERSION", "1");
  EXPECT_THAT(seen(), is("warn"));
  host.add_file("configure.py", "_TF_MIN_BAZEL_VERSION = '5.1.0'\n");
  EXPECT_THAT(seen(), is("fail", "5.1.0 or later"));
}

TEST_F(BazelVersion, AnOldBazelIsAskedTheSlowWay) {
  check_out("1.12.0");
  host.add_program("/usr/bin/bazel", [](const RunRequest& request) {
    if (has(request.steps[0], "version")) return RunOutput{.out = "Build label: 0.15.2\n"};
    return RunOutput{.exit_code = 2, .err = "Unknown startup option: '--version'.\n"};
  });
  EXPECT_THAT(seen(), is("pass", "0.15.2"));
}

TEST_F(BazelVersion, BazeliskIsNeverRunAndItsSettingsComeInItsOrder) {
  install_bazelisk();
  EXPECT_THAT(seen(), is("pass", "Bazelisk will run Bazel 7.4.1 (.bazelversion:1)"));
  host.add_file("/home/ada/.bazeliskrc", "#USE_BAZEL_VERSION=1.0.0\r\n USE_BAZEL_VERSION = 8.1.0 \r\n");
  EXPECT_THAT(seen(), AllOf(is("fail", "8.1.0 (/home/ada/.bazeliskrc:2)"),
                            offers_tried("export USE_BAZEL_VERSION=7.4.1")));
  host.add_file(".bazeliskrc", "USE_BAZEL_VERSION=7.x\n");
  EXPECT_THAT(seen(), is("warn", "7.x"));
  host.set_variable("USE_BAZEL_VERSION", "fork/7.4.1");
  EXPECT_THAT(seen(), is("pass"));
  EXPECT_THAT(all_runs(), Not(HasSubstr("bin/bazel")));
}

TEST_F(BazelVersion, BazeliskTakesTheNewestWhereNothingIsPinned) {
  check_out("1.12.0");
  install_bazelisk();
  EXPECT_THAT(seen(), AllOf(is("fail", "latest"), offers_tried("export USE_BAZEL_VERSION=0.15.0")));
}

TEST_F(BazelVersion, TheDocumentedCommandTakesBazeliskByItsOwnName) {
  host.remove("/usr/bin/bazel");
  host.add_program("/usr/bin/bazelisk", crashes());
  EXPECT_THAT(seen(), is("pass", "Bazelisk"));
  EXPECT_THAT(check("bazel.version", "-k"), AllOf(is("fail"), offers_tried("/usr/bin/bazelisk build")));
}

TEST_F(BazelVersion, TheWrapperNeedsThePinnedBinary) {
  install_wrapper();
  EXPECT_THAT(seen(), is("pass"));
  host.add_file(".bazelversion", "7.7.0\n");
  EXPECT_THAT(seen(), is("fail", "requires Bazel"));
}

TEST_F(BazelVersion, HowThePinIsSavedMattersOnlyToThoseThatReadIt) {
  using namespace std::string_literals;
  for (const auto& pin : {"7.4.1\r\n"s, " 7.4.1 \n\n"s, "\xEF\xBB\xBF"s + "7.4.1",
                          "\xFF\xFE\x37\0.\0\x34\0.\0\x31\0\r\0\n\0"s}) {
    host.add_file(".bazelversion", pin);
    EXPECT_THAT(seen(), is("pass", "7.4.1"));
  }
  install_bazelisk();
  EXPECT_THAT(seen(), AllOf(is("fail", "UTF-16"), offers("iconv")));
  host.add_file(".bazelversion", "7.4.1\r\n");
  EXPECT_THAT(seen(), is("pass"));
  install_wrapper();
  EXPECT_THAT(seen(), is("fail", "Windows line ends"));
}

TEST_F(BazelVersion, WithAnAssumedReleaseTheFixNamesOneThatFits) {
  host.remove("configure.py");
  target = "tensorflow";
  install("6.5.0");
  EXPECT_THAT(seen(), AllOf(is("fail"), offers("buildcheck --target tensorflow@2.19")));
}

class BazelCommand : public Builder {
 protected:
  Seen seen(const std::string& command = "-k") { return check("bazel.command", command); }
};

TEST_F(BazelCommand, AcceptsEverySpellingThatBazelDoes) {
  EXPECT_THAT(
      seen("bazel --batch --output_base /tmp/o build -c opt -j HOST_CPUS*.5 --config mkl --nokeep_going "
           "--copt -O2 "
           "--no@a//b:c --//d=1 --experimental_from_the_future -- //tensorflow/... -//tensorflow/lite/..."),
      is("pass"));
}

TEST_F(BazelCommand, OptionsOnTheWrongSideOfTheVerb) {
  EXPECT_THAT(seen("bazel --copt -w build " + wheel),
              AllOf(is("fail", "--copt must follow"), offers_tried("bazel build --copt -w " + wheel)));
  EXPECT_THAT(seen("--output_base=/tmp/o"),
              AllOf(is("fail"), offers_tried("bazel --output_base=/tmp/o build")));
  EXPECT_THAT(seen("bazel biuld " + wheel),
              AllOf(is("fail", "did you mean build"), offers_tried("bazel build")));
  add_rc("startup --copt=-w");
  EXPECT_THAT(seen(), is("fail", ".bazelrc.user:1 belongs on a `build` line"));
}

TEST_F(BazelCommand, MisspelledOptionsAreMended) {
  const std::map<std::string, std::string> typos{{"--config=mk1", "--config=mkl"},
                                                 {"-copt=-O3", "--copt=-O3"},
                                                 {"-j4", "--jobs=4"},
                                                 {"--conifg=mkl", "--config=mkl"},
                                                 {"-march=native", "--copt=-march=native"},
                                                 {"-k –config=mkl", "--config=mkl"},
                                                 {"--jobs=0", "--jobs=auto"},
                                                 {"-c otp", "--compilation_mode=opt"}};
  for (const auto& [typo, meant] : typos)
    EXPECT_THAT(seen(typo), AllOf(is("fail"), offers_tried('\n' + meant))) << typo;
  EXPECT_THAT(seen("--copt"), is("fail", "lacks its value"));
  EXPECT_THAT(seen("--nothing_like_it"), is("warn", "no option"));
}

TEST_F(BazelCommand, FaultsInRcFilesAreNamedWithTheirLine) {
  using namespace std::string_literals;
  const std::map<std::string, std::pair<std::string, std::string>> faults{
      {"\nimport /nowhere", {"fail", ".bazelrc.user:2 imports /nowhere"}},
      {"build --config a\nbuild:a --config mkl", {"fail", ".bazelrc.user:2 needs an ="}},
      {"import a b", {"fail", "exactly one path"}},
      {"try-import %workspace%/.bazelrc", {"fail", "closes a loop"}},
      {"build --config=a\nbuild:a --config=b\nbuild:b --config=a", {"fail", ".bazelrc.user:3 leads back"}},
      {"build --config=only\ntest:only -k", {"fail", "defined in no rc file"}},
      {"biuld --copt=-w", {"warn", "Bazel ignores .bazelrc.user:1"}},
      {"\xEF\xBB\xBF"s + "build --copt=-w", {"warn", "byte order mark"}},
      {"\xFF\xFE\x62\0u\0"s, {"warn", "UTF-16"}},
      {"build:unused --coptt=-w --config=nowhere\ntry-import /nowhere", {"pass", ""}}};
  for (const auto& [rc, expected] : faults) {
    host.add_file(".bazelrc.user", rc);
    EXPECT_THAT(seen(), is(expected.first, expected.second)) << rc;
  }
}

TEST_F(BazelCommand, FilesThatNeverEndAreRefused) {
  for (int level = 0; level < 25; ++level)
    add_rc(say("build:c{} --config=c{} --config=c{}", level, level + 1, level + 1));
  add_rc("build:c25 -k\nbuild --config=c0");
  EXPECT_THAT(bazel_of(build()).faults.at(0).summary, HasSubstr("100,000 options"));
  for (int level = 0; level < 40; ++level) host.add_file(say("rc{}", level), say("import rc{}\n", level + 1));
  host.add_file(".bazelrc.user", "import rc0");
  EXPECT_THAT(seen(), is("error", "more than 32 deep"));
  host.add_device(".bazelrc.user");
  EXPECT_THAT(seen(), is("error", "not a regular file"));
}

TEST_F(BazelCommand, TheTargetMustBeThisReleases) {
  const std::string old_label = "//tensorflow/tools/pip_package:build_pip_package";
  EXPECT_THAT(seen("bazel build " + old_label), AllOf(is("fail"), offers_tried(wheel)));
  EXPECT_THAT(seen("bazel build //tensorflow/tool/pip_package:wheel"),
              AllOf(is("fail"), offers_tried(wheel)));
  EXPECT_THAT(seen("bazel build"), is("warn", "no target"));
  check_out("2.14.0");
  EXPECT_THAT(seen(), AllOf(is("fail"), offers_tried(old_label)));
}

TEST_F(BazelCommand, AcceleratorOptionsMustAgree) {
  EXPECT_THAT(seen("--config=cuda_wheel --config=cuda"),
              AllOf(is("fail"), offers_tried("--config=cuda_wheel")));
  EXPECT_THAT(seen("--config=cuda --config=cuda_wheel"), is("pass"));
  EXPECT_THAT(seen("--config=cuda --config=cuda_wheel --config=rocm"), is("fail", "exclude each other"));
  target = "tensorflow-rocm";
  EXPECT_THAT(seen(), AllOf(is("warn", "nothing turns rocm on"), offers_tried("--config=rocm")));
}

using BazelUnusedConfig = Builder;

TEST_F(BazelUnusedConfig, NotesOnlyFlagsThatTune) {
  EXPECT_THAT(check("bazel.unused-config"), is("pass"));
  add_rc("build:opt --copt=-march=native");
  EXPECT_THAT(check("bazel.unused-config"), AllOf(is("note", "-march=native"), offers("--config=opt")));
  EXPECT_THAT(check("bazel.unused-config", "--config=opt"), is("pass"));
}

TEST_F(BazelCommand, AnOptionMustBeInThePinnedBazel) {
  EXPECT_THAT(seen("--local_resources=memory=8192"), is("pass"));
  EXPECT_THAT(seen("--distinct_host_configuration=false"), is("warn", "no longer listed"));
  check_out("2.18.0");
  EXPECT_THAT(seen("--local_resources=memory=8192"), is("fail", "newer than Bazel 6.5.0"));
  EXPECT_THAT(seen("--local_ram_resources=8G"), is("fail", "no unit"));
}

TEST_F(BazelCommand, ASlipInTheDocumentedLabel) {
  EXPECT_THAT(seen("bazel build //tensorflow/tools/pip_package:whel"),
              AllOf(is("fail"), offers_tried(wheel)));
  host.add_file("tensorflow/tools/pip_package/BUILD", "name = \"wheel2\"");
  EXPECT_THAT(seen("bazel build //tensorflow/tools/pip_package:wheel2"), is("pass"));
}

TEST_F(BazelVersion, AVariableThatTheCommandSetsIsChangedThere) {
  install_bazelisk();
  EXPECT_THAT(check("bazel.version", "USE_BAZEL_VERSION=8.1.0 bazel build " + wheel),
              offers_tried("USE_BAZEL_VERSION=7.4.1 bazel build"));
}

TEST_F(Builder, AVersionThatTheCommandSetsIsChangedThere) {
  check_out("1.12.0");
  host.add_program("/usr/bin/bazel", prints("bazel 7.4.1\n"));
  host.add_program("/usr/bin/bazelisk", prints(""));
  EXPECT_THAT(check("bazel.version", "USE_BAZEL_VERSION=7.4.1 bazel build //tensorflow:all"),
              offers_tried("USE_BAZEL_VERSION=0.15.0 /usr/bin/bazelisk build"));
}

}  // namespace
}  // namespace buildcheck::testing
