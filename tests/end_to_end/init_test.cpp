#include "support/builder.hpp"
#include "support/real_machine.hpp"

namespace buildcheck::testing {
namespace {

/// A repository that holds a CMake project.
class Init : public RealMachine {
 protected:
  Init() {
    write("app/.git/HEAD", "");
    write("app/CMakeLists.txt", "cmake_minimum_required(VERSION 3.16)\nproject(app CXX)\n");
  }
  RunOutput buildcheck(const std::string& arguments, const std::string& place = "app") const {
    return shell(say("cd {} && {} {}", place, BUILDCHECK_PROGRAM, arguments));
  }
  std::string text_of(const std::string& name) const { return read_file(at("app/" + name)); }
};

TEST_F(Init, TheFileThatItWritesWorksAtOnce) {
  EXPECT_THAT(buildcheck("init </dev/null").out, HasSubstr("wrote .buildcheck.toml: for cmake"));
  EXPECT_THAT(text_of(".buildcheck.toml"),
              AllOf(HasSubstr("\ntarget = \"cmake\"\n"), HasSubstr("# command = \"cmake ")));
  EXPECT_EQ(buildcheck("--brief").exit_code, 0);
  // So does each example in its comments.
  shell(R"(sed -i -E 's/^# (\[|"|[A-Za-z]+ = )/\1/' app/.buildcheck.toml)");
  EXPECT_THAT(text_of(".buildcheck.toml"), HasSubstr("\n[waive]\n"));
  EXPECT_EQ(buildcheck("--brief").err, "");
}

TEST_F(Init, ACommandMeansTheSameFromTheFile) {
  write("app/out/.keep", "");
  EXPECT_TRUE(buildcheck(R"(init --strict -- cmake .. '-DCMAKE_CXX_FLAGS=-O2 -march=no"such')", "app/out")
                  .succeeded());
  shell("rm -r app/out");
  EXPECT_THAT(buildcheck("--json").out,
              AllOf(HasSubstr(R"("-DCMAKE_CXX_FLAGS=-O2 -march=no\"such")"), HasSubstr(R"("strict": true)")));
}

TEST_F(Init, ItKnowsAWorkspaceThatAPlainRunMustBeToldOf) {
  shell("rm app/CMakeLists.txt");
  EXPECT_EQ(buildcheck("init").exit_code, 2);
  write("app/MODULE.bazel", "");
  EXPECT_THAT(buildcheck("init").out, HasSubstr("for bazel"));
}

TEST_F(Init, NothingIsOverwrittenUnasked) {
  write("app/.buildcheck.toml", "strict = true\n");
  write("app/.github/workflows/buildcheck.yml", "name: mine\n");
  EXPECT_THAT(buildcheck("init --github").out, Not(HasSubstr("wrote")));
  EXPECT_THAT(buildcheck("init --target cmake --hook").err, HasSubstr("--force"));
  EXPECT_EQ(text_of(".buildcheck.toml") + text_of(".github/workflows/buildcheck.yml"),
            "strict = true\nname: mine\n");
  EXPECT_FALSE(std::filesystem::exists(at("app/.pre-commit-config.yaml")));
  EXPECT_THAT(buildcheck("init --github --force").out,
              AllOf(HasSubstr("kept  .buildcheck.toml"), HasSubstr("wrote .github")));
  EXPECT_TRUE(buildcheck("init --force").succeeded());
  EXPECT_THAT(text_of(".buildcheck.toml"), HasSubstr("target = "));
}

TEST_F(Init, ASecondRunAddsNothing) {
  write("app/.gitlab-ci.yml", "stages: [make]\n");
  EXPECT_TRUE(buildcheck("init --hook --gitlab --github").succeeded());
  const std::string first = text_of(".gitlab-ci.yml") + text_of(".pre-commit-config.yaml");
  EXPECT_THAT(first, AllOf(::testing::StartsWith("stages: [make]\n"), HasSubstr("stage: .pre")));
  EXPECT_THAT(buildcheck("init --hook --gitlab --github").out, Not(HasSubstr("wrote")));
  EXPECT_EQ(text_of(".gitlab-ci.yml") + text_of(".pre-commit-config.yaml"), first);
}

TEST_F(Init, EachProjectInASubfolderGetsAHookThatFindsItsFile) {
  shell("rm app/CMakeLists.txt");
  for (const auto& [target, marker] : {std::pair{"cmake", "CMakeLists.txt"},
                                       {"make", "Makefile"},
                                       {"bazel", "MODULE.bazel"},
                                       {"python", "pyproject.toml"}}) {
    write(say("app/{}/{}", target, marker),
          contains(marker, "CMake") ? "cmake_minimum_required(VERSION 3.16)\nproject(a)\n" : "");
    EXPECT_TRUE(buildcheck("init --hook --strict", say("app/{}", target)).succeeded());
    EXPECT_THAT(text_of(".pre-commit-config.yaml"),
                HasSubstr(say("entry: buildcheck --brief --source {}\n", target)));
    EXPECT_THAT(buildcheck(say("--json --only source.* --source {}", target)).out,
                AllOf(HasSubstr(say(R"("name": "{}")", target)), HasSubstr(R"("strict": true)")));
  }
}

TEST_F(Init, ACheckoutElsewhereIsNamedByARelativePath) {
  write("scripts/.git/HEAD", "");
  EXPECT_TRUE(buildcheck("init --source " + at("app"), "scripts").succeeded());
  EXPECT_THAT(read_file(at("scripts/.buildcheck.toml")), HasSubstr("source = \"../app\"\n"));
  EXPECT_EQ(buildcheck("--brief", "scripts").exit_code, 0);
  EXPECT_EQ(buildcheck("init --source nowhere", "scripts").exit_code, 2);
}

TEST_F(Init, ARefusalWritesNothing) {
  write("app/.pre-commit-config.yaml", R"({"repos": []})");
  EXPECT_THAT(buildcheck("init --hook").err, HasSubstr("yourself:\n- repo: local\n"));
  write("mine.yml", "a: 1\n");
  shell("ln -s ../mine.yml app/.gitlab-ci.yml");
  EXPECT_THAT(buildcheck("init --gitlab").err, HasSubstr("leads out of"));
  EXPECT_EQ(read_file(at("mine.yml")), "a: 1\n");
  EXPECT_FALSE(std::filesystem::exists(at("app/.buildcheck.toml")));
}

TEST_F(Init, NoSecretIsSaved) {
  EXPECT_THAT(
      buildcheck("init -- './login hunter2 && cmake -B b -DDB_PWD=hunter2 -DCMAKE_BUILD_TYPE=Debug'").out,
      HasSubstr("saved as ***"));
  EXPECT_THAT(text_of(".buildcheck.toml"),
              AllOf(HasSubstr("-DDB_PWD=***"), HasSubstr("=Debug"), Not(HasSubstr("hunter2"))));
  EXPECT_EQ(buildcheck("--brief").exit_code, 0);
}

TEST_F(Init, TheUsersVariablesAreWrittenOutAndTheJobCountIsNot) {
  EXPECT_THAT(buildcheck("init -- 'cmake -B build -DCMAKE_PREFIX_PATH=$HOME/opt'").out,
              HasSubstr("a path of your own"));
  EXPECT_THAT(text_of(".buildcheck.toml"), Not(HasSubstr("$HOME")));
  buildcheck("init --force -- 'cmake -B build && make -C build -j$(nproc)'");
  EXPECT_THAT(text_of(".buildcheck.toml"), HasSubstr("-j$(nproc)"));
}

TEST_F(Init, ALineWithALoopCanBeReadBack) {
  buildcheck("init -- 'for a in b; do ./login hunter2; done; cmake -B build'");
  EXPECT_THAT(text_of(".buildcheck.toml"), Not(HasSubstr("hunter2")));
  EXPECT_EQ(buildcheck("--brief").exit_code, 0);
}

TEST_F(Init, NothingIsSavedOfWhatIsIgnoredInALine) {
  for (const char* line :
       {"cmake -B b | upload -a hunter2", "cmake -B b || mysql -phunter2", "cmake -B b # hunter2",
        "SEAT=hunter2; cmake -B b", "echo hunter2 | cmake -B b", "cmake -B b <<< hunter2"}) {
    buildcheck(say("init --force -- '{}'", line));
    EXPECT_THAT(text_of(".buildcheck.toml"), AllOf(HasSubstr("cmake -B b"), Not(HasSubstr("hunter2"))))
        << line;
  }
}

}  // namespace
}  // namespace buildcheck::testing
