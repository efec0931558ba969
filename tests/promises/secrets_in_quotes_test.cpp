// No secret is in what the program quotes of a log or of a rehearsal, nor in a fix that it makes from that.

#include "promises/clone.hpp"
#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

using SecretsInQuotes = Clone;

TEST_F(SecretsInQuotes, NoneIsKeptOfWhatARehearsalPrints) {
  write("clone/CMakeLists.txt", "project(a NONE)\nmessage(FATAL_ERROR \"Refused: SEAT=$ENV{SEAT}\")\n");
  EXPECT_THAT(buildcheck("--rehearse --json --skip cmake.refusals -- cmake -B out", "SEAT=MADEUP1").out,
              AllOf(HasSubstr("Refused: SEAT="), Not(HasSubstr("MADEUP"))));
}

TEST_F(SecretsInQuotes, NoneIsInASourceLineThatACompilerQuotes) {
  write("build.log",
        "a.c:1:9: error: expected ';'\n    1 | char *SEAT=\"MADEUP1\" {ROW=MADEUP2} p->BAY=MADEUP3\n");
  EXPECT_THAT(buildcheck("explain ../build.log").out, AllOf(HasSubstr("*SEAT="), Not(HasSubstr("MADEUP"))));
}

TEST_F(SecretsInQuotes, AValueThatWasGivenIsMaskedWhereAToolRepeatsItWithNoName) {
  write("clone/CMakeLists.txt",
        "project(a NONE)\nmessage(FATAL_ERROR \"Refused $ENV{SEAT} and ${ROW} on ${BAY}\")\n");
  EXPECT_THAT(buildcheck("--rehearse --json --skip cmake.refusals -- cmake -B out -DROW=MADEUP22 -DBAY=cuda",
                         "SEAT=MADEUP11")
                  .out,
              AllOf(HasSubstr("Refused *** and *** on cuda"), Not(HasSubstr("MADEUP"))));
  write("build.log", "error: madeup was refused by clang-17 in /builds/Job12345/a.c\n");
  EXPECT_THAT(buildcheck("explain ../build.log", "DB_PASSWORD=madeup COMPILER=clang-17 JOB=Job12345").out,
              HasSubstr("*** was refused by clang-17 in /builds/Job12345/a.c"));
  const std::string plugin = write("bin/seats", "#!/bin/sh\necho \"error: no $SEAT\"; exit 1\n");
  const auto run =
      buildcheck(say("--plugin {} --record ../host.json -- cmake -B out", plugin), "SEAT=MADEUP11");
  EXPECT_THAT(run.out + read_file(at("host.json")), AllOf(HasSubstr("no ***"), Not(HasSubstr("MADEUP"))));
}

TEST_F(SecretsInQuotes, ATokenIsToldByItsFormInALog) {
  for (const char* token : {"https://example.org/MADEUP0123456789/simple/",
                            "ghp_MADEUP0123456789abcdef",
                            "Authorization: token MADEUP",
                            "X-JFrog-Art-Api: MADEUP",
                            "map[Authorization:[Bearer MADEUP]]",
                            R"({"Authorization": ["Basic MADEUP"]})",
                            "[('Authorization', 'token MADEUP')]",
                            "glrt-MADEUP-0123456789_ab",
                            R"(DB_PWD='it'\''s MADEUP')",
                            R"({\"password\": \"MADEUP\"})",
                            "#define API_KEY \"MADEUP\"",
                            "bob:MADEUP@proxy:3128",
                            "sk-proj-MADEUPx7Kq2LmZ9aB4cD1eF",
                            "-H 'Seat: a MADEUP'",
                            "eyJMADEUP0123.MADEUP0123.MADEUP",
                            "https://example.org/T1/MADEUP0123456789",
                            R"(https:\/\/me:MADEUP@example.org)",
                            "https%3A%2F%2Fme%3AMADEUP%40example.org",
                            R"(DB_PWD=a\ MADEUP)",
                            "DB_PWD=$'a MADEUP'"}) {
    write("build.log", say("error: upload {} failed\n", token));
    EXPECT_THAT(buildcheck("explain ../build.log").out, AllOf(HasSubstr("upload"), Not(HasSubstr("MADEUP"))));
  }
}

TEST_F(SecretsInQuotes, NoneIsInAFixThatExplainGives) {
  for (const char* line :
       {"/bin/sh: 1: MADEUP11: not found", "a.c:1:10: fatal error: MADEUP11.h: No such file or directory",
        "ModuleNotFoundError: No module named 'MADEUP11'"}) {
    write("build.log", say("{}\nmake: *** [Makefile:2: all] Error 127\n", line));
    EXPECT_THAT(lowercase(buildcheck("explain --json ../build.log", "SEAT=MADEUP11").out),
                Not(HasSubstr("madeup")))
        << line;
  }
}

TEST_F(SecretsInQuotes, AHeaderIsMaskedThoughCmakeBrokeItsLine) {
  write("build.log",
        "CMake Error at CMakeLists.txt:3 (message):\n  The download failed with Authorization: Bearer\n  "
        "MADEUP1 and DB_PWD=\"a\n  MADEUP2\"\n\n");
  EXPECT_THAT(buildcheck("explain ../build.log").out,
              AllOf(HasSubstr("The download failed"), Not(HasSubstr("MADEUP"))));
}

TEST_F(SecretsInQuotes, AnExampleInOurOwnAdviceIsNotMasked) {
  write("build.log", "CMake Error in a.txt:\n  CUDA_ARCHITECTURES is empty.\n");
  EXPECT_THAT(buildcheck("explain ../build.log").out, HasSubstr("-DCMAKE_CUDA_ARCHITECTURES=86"));
}

TEST_F(SecretsInQuotes, NoneIsQuotedThatAnEarlierLineOfTheLogNames) {
  write("clone/a.c", "int seat = DB_PWD + sizeof \"madeup2\";\n");
  write("clone/Makefile", "CPPFLAGS = -DDB_PWD=madeup1\nall: a.o\n");
  shell("make -C clone > build.log 2>&1");
  for (const char* arguments : {"explain ../build.log", "--rehearse -- make"})
    EXPECT_THAT(buildcheck(arguments).out, AllOf(HasSubstr("undeclared"), Not(HasSubstr("madeup"))))
        << arguments;
}

TEST_F(SecretsInQuotes, NoneIsQuotedThatAMacroOfTheSourceNames) {
  write("a.c", "#define DB_PWD madeup1\nint seat = DB_PWD;\n");
  shell("gcc -c a.c > build.log 2>&1");
  EXPECT_THAT(buildcheck("explain ../build.log").out,
              AllOf(HasSubstr("undeclared"), Not(HasSubstr("madeup"))));
}

TEST_F(SecretsInQuotes, NoneIsBlamedThatAnEarlierLineNamesInAnyWay) {
  for (const char* naming :
       {"DB_PWD=madeup1", R"({"DB_PWD": "madeup1"})", "up --password madeup1", "DB_PWD='a&madeup1'"}) {
    write(
        "build.log",
        say("{}\n/usr/bin/ld: cannot find -lmadeup1\ncollect2: error: ld returned 1 exit status\n", naming));
    EXPECT_THAT(buildcheck("explain ../build.log").out,
                AllOf(HasSubstr("missing.library"), Not(HasSubstr("madeup"))))
        << naming;
  }
}

TEST_F(SecretsInQuotes, NoneIsLookedUpByARehearsalsFix) {
  write("clone/CMakeLists.txt",
        "project(a NONE)\nadd_custom_target(a ALL COMMAND sh -c \"true ${DB_PWD}\" VERBATIM)\n");
  for (const char* mode : {"--json", "plan --redact"}) {
    EXPECT_THAT(buildcheck(say("{} --rehearse -- cmake -B out '-DDB_PWD=a&madeup1'", mode)).printed(),
                AllOf(HasSubstr("rehearsal"), Not(HasSubstr("madeup"))))
        << mode;
  }
}

TEST_F(SecretsInQuotes, ACommandSaysWhatToMaskInALogThoughThereIsNoCheckout) {
  write("build.log", "error: MADEUP123 was refused\n");
  EXPECT_THAT(shell(say("{} explain build.log -- cmake -B out -DSEAT=MADEUP123", BUILDCHECK_PROGRAM)).out,
              HasSubstr("*** was refused"));
}

TEST_F(SecretsInQuotes, NoneIsQuotedThatOneOfTheBuildsFilesNames) {
  write("clone/CMakeLists.txt", "project(a NONE)\nmessage(FATAL_ERROR \"Refused ${DB_PWD}\")\n");
  write("own/inner.cmake", "set(DB_PWD madeup)\n");
  const std::string outer = write("own/outer.cmake", "include(${CMAKE_CURRENT_LIST_DIR}/inner.cmake)\n");
  write("build.log", "error: Refused madeup\n");
  for (const auto& option : {"--toolchain " + outer, "-DCMAKE_PROJECT_INCLUDE=" + outer}) {
    for (const char* mode : {"--rehearse --skip cmake.refusals", "explain ../build.log"})
      EXPECT_THAT(buildcheck(say("{} -- cmake -B out {}", mode, option)).out,
                  AllOf(HasSubstr("Refused ***"), Not(HasSubstr("madeup"))))
          << mode << option;
  }
  const std::string wrapper = write("bin/cc", "#!/bin/sh\nexec gcc -DDB_PWD=madeup \"$@\"\n");
  EXPECT_THAT(buildcheck("explain ../build.log -- cmake -B out", "CC=" + wrapper).out,
              HasSubstr("Refused ***"));
}

TEST_F(SecretsInQuotes, TheFoldersFilesSayWhatToMaskThoughThereIsNoBuild) {
  shell("rm clone/CMakeLists.txt clone/WORKSPACE");
  write("clone/.buildcheck.toml", "env.API_TOKEN = 'madeup'\n");
  write("build.log", "error: Refused madeup\n");
  EXPECT_THAT(buildcheck("explain ../build.log").out, HasSubstr("Refused ***"));
  shell("rm clone/.buildcheck.toml");
  write("clone/.env", "API_TOKEN=madeup\n");
  EXPECT_THAT(buildcheck("explain ../build.log").out, HasSubstr("Refused ***"));
}

TEST_F(SecretsInQuotes, NoneIsQuotedHoweverAMakefileComesByIt) {
  write("clone/Make.local", "SEAT = madeup\n");
  write("clone/own.mk", "ROW := madeup\n");
  write("build.log", "error: Refused madeup\n");
  for (const char* settings :
       {"DB_PWD = \\\n  madeup", "define DB_PWD\nmadeup\nendef", "BAY = madeup\nDB_PWD = $(BAY)",
        "DB_PWD = $(or $(BAY),madeup)", "DB_PWD = big$smadeup",
        "include Make.local\nCFLAGS = -DDB_PWD=$(SEAT) -lquill",
        "-include $(wildcard *.mk)\nexport DB_PWD ?= ${ROW}", R"(DB_PWD="made\"madeup")"}) {
    write("clone/GNUmakefile", say("{}\nPWD := $(shell pwd)/quill\nall: quill\n", settings));
    const std::string shown = buildcheck("explain ../build.log -- make").out;
    EXPECT_THAT(shown, HasSubstr("Refused ***")) << settings;
    write("other.log", "error: no quill\n");
    EXPECT_THAT(buildcheck("explain ../other.log -- make").out, HasSubstr("no quill")) << settings;
  }
}

TEST_F(SecretsInQuotes, ARehearsalThatOnlyRepeatsAFailureStillQuotesItsMessage) {
  write("clone/CMakeLists.txt",
        "project(a NONE)\nexecute_process(COMMAND echo quill DB_PWD=madeup OUTPUT_VARIABLE said)\n"
        "message(FATAL_ERROR \"${said}\")\n");
  EXPECT_THAT(buildcheck("--rehearse --json -- cmake -B out").out,
              AllOf(HasSubstr("quill DB_PWD=***"), Not(HasSubstr("madeup"))));
}

TEST_F(SecretsInQuotes, NoneIsQuotedOfALauncherOrOfAModuleThatIsIncludedByName) {
  write("build.log", "error: Refused madeup\n");
  const auto is_masked = [&](const std::string& options) {
    return contains(buildcheck("explain ../build.log -- cmake -B out " + options).out, "Refused ***");
  };
  ASSERT_FALSE(is_masked(""));
  write("bin/seats.d/a.sh", "DB_PWD=madeup\n");
  write("bin/launch", "#!/bin/sh\nfor file in $(dirname $0)/seats.d/*.sh; do . $file; done\n");
  EXPECT_TRUE(is_masked("-DCMAKE_C_COMPILER_LAUNCHER=launch"));
  write("clone/cmake/Seats.cmake", "set(DB_PWD madeup)\n");
  write("clone/CMakeLists.txt", "project(a NONE)\ninclude(Seats)\n");
  EXPECT_TRUE(is_masked(""));
}

TEST_F(SecretsInQuotes, NoneIsQuotedOfASourcedFileAnInnerMakefileOrTheRepositorysTop) {
  write("build.log", "error: Refused madeup\n");
  const auto is_masked = [&](const std::string& before, const std::string& command) {
    return contains(buildcheck(say("explain {} {}", at("build.log"), command), before).out, "Refused ***");
  };
  shell("rm clone/CMakeLists.txt clone/WORKSPACE");
  write("clone/Makefile", "all:\n");
  write("clone/sub/Makefile", "DB_PWD = madeup\n");
  write("clone/seats", "export DB_PWD=madeup\n");
  ASSERT_FALSE(is_masked("", "-- make"));
  EXPECT_TRUE(is_masked("", "-- 'source seats && make'"));
  write("clone/Makefile", "all:\n\t$(MAKE) -C sub\n");
  EXPECT_TRUE(is_masked("", "-- make"));
  EXPECT_TRUE(is_masked("mkdir other; cd other;", ""));
}

}  // namespace
}  // namespace buildcheck::testing
