#include "support/builder.hpp"
#include "systems/bazel/rc_syntax.hpp"
#include "systems/bazel/system.hpp"

namespace buildcheck::testing {
namespace {

std::string words_of(std::string_view text) {
  Words shown;
  for (const auto& line : split_rc(text)) {
    for (const auto& word : line) shown.push_back(say("{}@{}", word.text, word.line));
    shown.emplace_back(";");
  }
  return join(shown, "|");
}

TEST(RcSyntax, QuotesEscapesAndComments) {
  EXPECT_EQ(words_of(R"(build --a="x y"z 'C:\x' a\ b "" m#n)"), "build@1|--a=x yz@1|C:x@1|a b@1|m@1|;");
  EXPECT_EQ(words_of("build \"#\" 'open\r\n"), "build@1|#@1|open@1|;");
}

TEST(RcSyntax, AContinuationKeepsEachWordsLineAndWorksInAComment) {
  EXPECT_EQ(words_of("\nbuild a \\\r\n  b\\\nc\n# note \\\nlost\ntest d"), "build@2|a@2|bc@3|;|test@7|d@7|;");
}

class Rc : public Builder {
 protected:
  Rc() {
    host.add_file(".bazelrc");
    host.add_file(".tf_configure.bazelrc");
  }

  std::string copts(const std::string& command = "bazel build //a") {
    Words values;
    for (const auto& setting : bazel_of(build(command)).all("copt")) values.push_back(setting.value);
    return join(values);
  }
};

TEST_F(Rc, FilesAreReadInBazelsOrderAndEachCanBeTurnedOff) {
  host.add_file("/etc/bazel.bazelrc", "build --copt=system");
  host.add_file(".bazelrc", "build --copt=first\nimport %workspace%/more\nbuild --copt=last");
  host.add_file("more", "build --copt=imported");
  host.add_file("/home/ada/.bazelrc", "build --copt=home");
  host.add_file("/tmp/named", "build --copt=named");
  EXPECT_EQ(copts("bazel --bazelrc /tmp/named build --copt=command"),
            "system first imported last home named command");
  EXPECT_EQ(copts("bazel --nosystem_rc --noworkspace_rc --bazelrc=/dev/null --bazelrc=/tmp/named build"),
            "home");
  EXPECT_EQ(copts("bazel --nohome_rc --bazelrc=.bazelrc build"), "system first imported last");
  EXPECT_EQ(copts("bazel --ignore_all_rc_files build"), "");
}

TEST_F(Rc, TheMoreSpecificLineWinsWhateverItsFile) {
  host.add_file(".bazelrc", "test --copt=test\nbuild --copt=build\nquery --copt=query");
  host.add_file("/home/ada/.bazelrc", "common --copt=common\nalways --copt=always");
  EXPECT_EQ(copts(), "always common build");
  EXPECT_EQ(copts("bazel test //a"), "always common build test");
}

TEST_F(Rc, ConfigsExpandInPlaceAndThePlatformsWhereItIsEnabled) {
  host.add_file(".bazelrc",
                "build --copt=a --enable_platform_specific_config --copt=b\nbuild:linux "
                "--config=inner\nbuild:windows --copt=no\n"
                "build:outer --copt=c --config=inner --copt=d\nbuild:inner --copt=inner");
  EXPECT_EQ(copts("bazel build --config=outer --copt=e"), "a inner b c inner d e");
  EXPECT_EQ(copts("bazel build --noenable_platform_specific_config"), "a b");
}

TEST_F(Rc, EachValueKeepsItsFileLineAndSupplier) {
  host.add_file(".bazelrc", "\nbuild --copt=a \\\n  --copt b");
  host.add_file("/home/ada/.bazelrc", "build --copt=c");
  const auto values = bazel_of(build("--copt=d")).all("copt");
  Words origins;
  for (const auto& [value, origin] : values)
    origins.push_back(say("{} {}", origin.place, origin.supplier == Supplier::user ? "user" : "checkout"));
  EXPECT_THAT(origins, ElementsAre(".bazelrc:2 checkout", ".bazelrc:3 checkout", "/home/ada/.bazelrc:1 user",
                                   "the command user"));
}

TEST_F(Rc, RepoEnvBeatsActionEnvWhichBeatsTheShell) {
  for (const char* name : {"A", "B", "C", "CPATH", "LIBRARY_PATH"}) host.set_variable(name, "shell");
  const Build planned =
      build("--repo_env=A=repo --action_env=A=action --action_env B=action --action_env=CPATH");
  EXPECT_EQ(join({planned.setup.text("A"), planned.setup.text("B"), planned.setup.text("C")}),
            "repo action shell");
  EXPECT_EQ(
      join({planned.steps.text("A"), planned.steps.text("CPATH"), planned.steps.text("LIBRARY_PATH")}, ","),
      "action,shell,");
}

TEST_F(Rc, TheCommandMayStartWithEnvAndAssignments) {
  host.set_variable("A", "shell");
  const Build planned = build("B=1 env -u A C=2 bazel build //a");
  EXPECT_EQ(join({planned.shell.text("A"), planned.shell.text("B"), planned.shell.text("C")}, ","), ",1,2");
  EXPECT_EQ(build("env -i bazel build //a").shell.text("HOME"), "");
}

TEST_F(Rc, AFixReplacesTheOptionThatItSetsAndStaysBeforeTheDashes) {
  const Fix fix{"", {SetOption{"--jobs=2"}, SetOption{"--repo_env=A=new"}, AddOptions{{"--copt=-w"}}}};
  const BuildRequest fixed =
      apply_fix(build("bazel build -j 9 --repo_env A=old --repo_env=B=1 -- //a -//b").request, fix);
  EXPECT_EQ(join(fixed.command.typed()),
            "bazel build --repo_env=B=1 --jobs=2 --repo_env=A=new --copt=-w -- //a -//b");
  EXPECT_EQ(apply_fix(fixed, fix).command.typed(), fixed.command.typed());
}

}  // namespace
}  // namespace buildcheck::testing
