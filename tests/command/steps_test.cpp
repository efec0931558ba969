#include "support/project_builder.hpp"

namespace buildcheck::testing {
namespace {

class ShellLines : public ProjectBuilder {
 protected:
  ShellLines() {
    host.add_file(
        "CMakeLists.txt",
        "project(demo CXX)\nif(WITH_INK OR DEFINED ENV{INK})\nmessage(FATAL_ERROR \"No ink\")\nendif()");
  }

  CliRun judge(const std::string& line) { return cli({"--", line}); }
};

TEST_F(ShellLines, TheSameFaultIsFoundHoweverItIsTyped) {
  for (const char* line : {"time nice -n 5 cmake -B build -DWITH_INK=ON 2>&1 | tee log",
                           "mkdir -p a/b && cd a/b && cmake ../.. \\\n -DWITH_INK=ON && make -j$(nproc)",
                           "export INK=1; cmake -B build",
                           "RUN --mount=type=cache,target=/a X=ON; (cd /tmp); cmake . -DWITH_INK=$X || true",
                           "$ sudo INK=1 cmake -B build"})
    EXPECT_THAT(judge(line).out, AllOf(HasSubstr("No ink"), HasSubstr("blocked"))) << line;
  EXPECT_EQ(cli({"--", "bash", "-ec", "cmake -B build -DWITH_INK=ON"}).exit_code, 1);
}

TEST_F(ShellLines, AShellIsSeenThroughBehindSudoAndTheLike) {
  for (const char* line : {"sudo sh -c 'mkdir b && cd b && cmake .. -DWITH_INK=ON && make'",
                           "sudo bash -c 'export INK=1; cmake -B build'", "INK=1 nice sh -c 'cmake -B build'",
                           "env INK=1 bash -ec 'cmake -B build'"})
    EXPECT_THAT(judge(line).out, AllOf(HasSubstr("No ink"), HasSubstr("blocked"))) << line;
  EXPECT_EQ(cli({"--", "sudo", "sh", "-c", "cmake -B build -DWITH_INK=ON"}).exit_code, 1);
  host.set_variable("INK", "ON");
  EXPECT_EQ(judge("sudo sh -c 'cmake -B build -DWITH_INK=$INK'").exit_code, 0);
  EXPECT_EQ(judge("sudo -E sh -c 'cmake -B build'").exit_code, 1);
}

TEST_F(ShellLines, AHereDocumentHoldsStepsOnlyForAShell) {
  for (const char* line :
       {"RUN <<EOF\nexport INK=1\ncmake -B build\nEOF\n", "bash -e <<-'END'\n\tcmake . -DWITH_INK=ON\n\tEND"})
    EXPECT_THAT(judge(line).out, AllOf(HasSubstr("blocked"), Not(HasSubstr("the step")))) << line;
  EXPECT_THAT(judge("cat > notes <<E\nmadeup it's\ncmake . -DWITH_INK=ON\nE\ncmake -B build").out,
              AllOf(HasSubstr("the step cat"), HasSubstr("ready"), Not(HasSubstr("madeup")),
                    Not(HasSubstr("step E"))));
}

TEST_F(ShellLines, WhatDoesNotReachTheBuildIsNotJudgedAsIfItDid) {
  for (const char* line :
       {"INK=1; cmake -B build", "(export INK=1); cmake -B build", "export INK=1; sudo cmake -B build",
        "cmake -B build # -DWITH_INK=ON", "if false; then cmake . -DWITH_INK=ON; fi; cmake -B build",
        "cmake -B build || cmake . -DWITH_INK=ON"})
    EXPECT_EQ(judge(line).exit_code, 0) << line;
}

TEST_F(ShellLines, WhatIsNotUnderstoodIsNamed) {
  EXPECT_THAT(judge("cmake -B build -DWITH_INK=$(./detect) && ./upload").out,
              AllOf(HasSubstr("not judged  -DWITH_INK"), HasSubstr("not judged  the step ./upload")));
  EXPECT_THAT(judge("apt-get install -y ink && cmake . -DWITH_INK=ON").out,
              HasSubstr("only warns, since the step apt-get comes first"));
  EXPECT_THAT(judge("./configure && ./build.sh").err, HasSubstr("accepted forms"));
  EXPECT_THAT(judge("cmake '-B build").err, HasSubstr("never closed"));
}

TEST_F(ShellLines, AFolderThatIsRemovedFirstHasNoCache) {
  host.add_file("build/CMakeCache.txt", "WITH_INK:BOOL=ON\n");
  EXPECT_EQ(judge("cd build && cmake ..").exit_code, 1);
  EXPECT_EQ(judge("rm -rf build; mkdir build; cd build; cmake ..").exit_code, 0);
}

TEST_F(ShellLines, MakeAndNinjaAreJudgedByTheirFolder) {
  EXPECT_THAT(check("cmake.cache", "make -j"), AllOf(is("fail"), offers("cmake -B build")));
  host.add_file("build/CMakeCache.txt",
                "CMAKE_GENERATOR:INTERNAL=Ninja\nCMAKE_HOME_DIRECTORY:INTERNAL=/src/project\n");
  host.add_file("build/build.ninja");
  EXPECT_THAT(problems("ninja -C build -j 1"), IsEmpty());
  EXPECT_THAT(check("system.memory", "ninja -Cbuild -j 500"), offers_tried("ninja -Cbuild -j"));
}

TEST_F(ShellLines, APlanGivesTheLineBackMended) {
  EXPECT_THAT(
      cli({"plan", "--",
           "mkdir -p b && cd b && nice cmake .. -DCMAKE_BUILD_TPYE=Debug && make -j2 && ./upload now"})
          .out,
      HasSubstr("cd /src/project\nmkdir -p b\ncd b\nnice cmake .. -DCMAKE_BUILD_TYPE=Debug\nmake "
                "-j2\n./upload now\n"));
}

TEST_F(ShellLines, AProjectThatIsYetToBeClonedIsKnownOnlyByItsName) {
  const auto building = [&](const char* name) {
    return judge(say("git clone -b v1 https://example.org/{}.git a && cd a && cmake . -DWITH_INK=ON", name))
        .out;
  };
  EXPECT_THAT(building("llama.cpp"), ::testing::StartsWith("llama.cpp on"));
  EXPECT_THAT(building("other"), AllOf(HasSubstr("has not been cloned yet"), Not(HasSubstr("No ink"))));
  EXPECT_EQ(judge("git submodule update && CXX=gone cmake -B build").exit_code, 1);
}

TEST_F(ShellLines, AShellInsideALineIsReadToo) {
  EXPECT_EQ(judge("nice true && bash -c 'cmake -B build -DWITH_INK=ON'").exit_code,
            judge("nice true && cmake -B build -DWITH_INK=ON").exit_code);
  EXPECT_THAT(judge("sh -c 'cmake -B build -DWITH_INK=ON'").out, HasSubstr("No ink"));
}

TEST_F(ShellLines, AValueThatIsNotKnownMayMendAFaultAndStaysInThePlan) {
  const std::string line = "export A=$(./a); cmake -B build -DWITH_INK=ON -DCMAKE_PREFIX_PATH=`./where is`";
  EXPECT_THAT(judge(line).out, HasSubstr("only warns, since the value of -DCMAKE_PREFIX_PATH is not known"));
  EXPECT_THAT(cli({"plan", "--", line}).out, AllOf(HasSubstr("\nexport A=$(./a)\ncmake -B"),
                                                   HasSubstr(" -DCMAKE_PREFIX_PATH=`./where is`\n")));
  EXPECT_THAT(cli({"plan", "--redact", "--", line}).out, Not(HasSubstr("./where")));
  EXPECT_THAT(cli({"plan", "--", "cmake -B build -DCMAKE_CXX_COMPILER=$(which g++)"}).out,
              HasSubstr("=/usr/bin/g++"));
}

TEST_F(ShellLines, AMakefileOfTheProjectsOwnIsNotTakenForCmakes) {
  host.remove("CMakeLists.txt");
  host.add_file("Makefile", "all:\n\tnvcc a.cu\n");
  EXPECT_THAT(judge("make -j2 && make install").out,
              AllOf(HasSubstr("not judged  the Makefile"), HasSubstr("nvcc"), Not(HasSubstr("CMake"))));
  EXPECT_THAT(check("system.memory", "make -j 500 all"), offers("make -j63 all"));
  EXPECT_THAT(judge("git clone https://example.org/a.git && cd a && make").out, Not(HasSubstr("CMake")));
}

TEST_F(ShellLines, AnArchiveMayBringTheProject) {
  host.remove("CMakeLists.txt");
  EXPECT_THAT(judge("tar xf a.tgz && cd a-1.0 && cmake -B build").out, HasSubstr("they are not here yet"));
}

TEST_F(ShellLines, ATildeAloneIsTheHomeFolder) {
  EXPECT_THAT(cli({"plan", "--", "cd ~ && cd /src/project && cmake -B build"}).out,
              HasSubstr("\ncd /home/ada\n"));
}

}  // namespace
}  // namespace buildcheck::testing
