// No secret is kept of a command or the environment. The files beside this one have build files and logs.

#include "promises/clone.hpp"
#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

class SecretsEverywhere : public Clone {
 protected:
  /// Nothing in the name tells that the value is a secret.
  std::string assignment() {
    return say("{}={}", any_of({"DB_PW", "pat", "X1", "API", "Mirror"}),
               any_of({secret(), '/' + secret(), say("https://me:12/{}@example.org/x", secret())}));
  }
  std::string secret() { return say("MADEUP{}", random() % 10000); }

  std::string bazel_option() {
    return any_of({"--define=" + assignment(), "--define " + assignment(), "--repo_env=" + assignment(),
                   "--action_env " + assignment(), "--test_env=" + assignment(), "--copt=-D" + assignment(),
                   "--host_cxxopt -D" + assignment(), "--bes_keywords=" + secret(),
                   "--remote_instance_name " + secret(), "--remote_heder=" + secret(),
                   "-repo_env=" + assignment(), "--//our:flag=" + secret(),
                   say("--remote_cache=grpc://me:{}@cache", secret())});
  }

  /// Fills the files, and gives the shell that comes before buildcheck and the command that follows it.
  std::pair<std::string, std::string> plant(bool is_bazel) {
    write("clone/.bazelrc", say("build {} {}\n# {}\nbuild:other {}\n", bazel_option(), bazel_option(),
                                secret(), bazel_option()));
    write(".bazelrc", say("build {}\n", bazel_option()));
    write("clone/build/CMakeCache.txt",
          say("{}\nCMAKE_C_FLAGS:STRING=-O2 -D{}\n", assignment(), assignment()));
    write("clone/site.txt", "allow " + secret());
    write("clone/CMakeLists.txt", say("project(small C CXX)\nadd_definitions(-D{})\n", assignment()));
    write("clone/.buildcheck.toml",
          say("[env]\nFROM_CONFIG = '{}'\n[[check]]\nid = 'site.a'\nkind = 'variable'\nvariable = "
              "'SEAT'\npattern = '^M'\n"
              "[[check]]\nid = 'site.b'\nkind = 'file'\nfile = 'site.txt'\npattern = 'allow .*'\n"
              "[[check]]\nid = 'site.c'\nkind = 'compile'\ncode = 'int x;'\nflags = ['-D{}']\n",
              secret(), assignment()));
    // A flag that is rejected brings a fix which must keep the others.
    const std::string flags = say("-D{} {}", assignment(), any_of({"", "-fno-such-flag"}));
    const std::string command =
        is_bazel ? say("--target bazel -- {} bazel {} {} //...", assignment(), any_of({"build", "-k build"}),
                       bazel_option())
                 : say("--target cmake -- {} cmake -B build -D{} -D {} {}", assignment(), assignment(),
                       assignment(),
                       any_of({say("'-DCMAKE_CXX_COMPILER_LAUNCHER=env;{};ccache'", assignment()),
                               say("'-DCMAKE_CXX_FLAGS={}'", flags)}));
    return {say("SEAT={} CXXFLAGS='{}' MAKEFLAGS='-j2 {}'", secret(), flags, assignment()), command};
  }
};

TEST_F(SecretsEverywhere, NoneIsInAnyOutputSnapshotOrCacheFile) {
  for (int round = 0; round < 12; ++round) {
    const auto [before, command] = plant(round % 2 == 0);
    const RunOutput report =
        buildcheck("-v --write json=../kept/report.json " + command, "mkdir -p ../kept;" + before);
    ASSERT_NE(report.exit_code, 2) << report.err;
    const auto live = statuses("--record ../kept/host.json " + command, before);
    write("kept/printed", report.printed() + buildcheck("plan --redact " + command, before).printed());
    EXPECT_EQ(shell("grep -rao '.\\{0,60\\}MADEUP.*' kept .cache").out, "") << command;
    EXPECT_EQ(statuses("--replay ../kept/host.json"), live) << command;

    const Json written = Json::parse(read_file(at("kept/report.json")));
    for (const auto& check : written["checks"]) EXPECT_THAT(check["fixes"].dump(), Not(HasSubstr("***")));
  }
}

TEST_F(SecretsEverywhere, NoneIsInALineThatExplainQuotes) {
  for (const auto& words :
       {"--password " + secret(), "-u bob:" + secret(), say(R"({}"token": "{}")", "{", secret()),
        assignment(), "-D" + assignment(), "--auth=" + secret(), "Bearer " + secret(),
        "--remote_header=Authorization=Bearer " + secret(), "db.pw=" + secret(), say("'-DPW=a {}'", secret()),
        say(R"(-DPW=a\ {})", secret()), say(R"(K="a\"b {}")", secret()), "A[0]=" + secret(),
        say("\"K=a {}\"", secret())}) {
    write("build.log", say("error: upload {} failed\n", words));
    EXPECT_THAT(buildcheck("explain ../build.log").out, AllOf(HasSubstr("upload"), Not(HasSubstr("MADEUP"))));
  }
}

TEST_F(SecretsEverywhere, ARuleOfTheClonesCanNeitherShowOneNorRunAnything) {
  for (const char* file : {"configure.py", "tensorflow/BUILD"}) write(say("clone/{}", file), "");
  write("clone/.bazelrc", "build:rocm --define=rocm=1\n");
  write("clone/third_party/gpus/rocm_configure.bzl",
        say("def _create_local_rocm_repository(ctx):\n  ctx.execute(['touch', '{}'])\n"
            "  fail(ctx.os.environ.get('SEAT') + get_host_environ(ctx, 'ROCM_DISTRO_URL'))\n",
            at("ran")));
  const std::string before = say("SEAT={} ROCM_DISTRO_URL=https://example.org/{}", secret(), secret());
  write("kept/printed",
        buildcheck("--target tensorflow-rocm -v --record ../kept/host.json", "mkdir -p ../kept;" + before)
            .printed());
  EXPECT_THAT(read_file(at("kept/printed")), HasSubstr("it may stop at line 3"));
  EXPECT_EQ(shell("grep -rl MADEUP kept .cache; ls ran").out, "");
}

TEST_F(SecretsEverywhere, NoneIsKeptOfAShellLine) {
  const std::string line = say(
      R"(-- 'export {}; ./login {} $SEAT && mkdir -p b && cd b && cmake .. -D{} -DPIN=$SEAT && ./upload {}')",
      assignment(), secret(), assignment(), secret());
  const std::string before = "mkdir -p ../kept; SEAT=" + secret();
  const auto live = statuses("--record ../kept/host.json " + line, before);
  write("kept/printed", buildcheck("--json " + line, before).printed() +
                            buildcheck("plan --redact " + line, before).printed());
  EXPECT_EQ(shell("grep -rao '.\\{0,60\\}MADEUP.*' kept").out, "");
  EXPECT_EQ(statuses("--replay ../kept/host.json"), live);
}

TEST_F(SecretsEverywhere, NoneIsKeptOfALineInTheConfigFile) {
  write("clone/.buildcheck.toml", "command = './login MADEUP1 && cmake -B out -DSEAT=MADEUP2'\n");
  const auto live = statuses("--record ../host.json");
  EXPECT_EQ(shell("grep -ao 'MADEUP[0-9]*' host.json").out, "");
  EXPECT_EQ(statuses("--replay ../host.json"), live);
}

TEST_F(SecretsEverywhere, NoneIsKeptOfACompilerThatIsAWholeCommand) {
  write("clone/CMakeLists.txt", "cmake_minimum_required(VERSION 3.16)\nproject(a C)\n");
  EXPECT_EQ(statuses("-- cmake -B out", "CC='env SEAT=MADEUP1 gcc'").at("compiler.works"), "pass");
  EXPECT_THAT(buildcheck("--json -- cmake -B out", "CC='env SEAT=MADEUP1 gcc-99'").out,
              AllOf(HasSubstr("gcc-99"), Not(HasSubstr("MADEUP"))));
}

TEST_F(SecretsEverywhere, NoneIsInAnAddressThatWasReshapedOrInALineOfMsvcs) {
  write("build.log", "error: cl /DSEAT=MADEUP1 /p:ROW=MADEUP2 BAY+=MADEUP3\n");
  for (const char* arguments :
       {"--source https://me:MADEUP4@example.org/a.git", "--target https://me:MADEUP5@example.org/a.git",
        "-- pip install https://me:a/MADEUP6@example.org/a-1.0.tar.gz", "explain ../build.log"})
    EXPECT_THAT(lowercase(buildcheck(arguments).printed()), Not(HasSubstr("madeup"))) << arguments;
}

TEST_F(SecretsEverywhere, ACheckOfAVariableInTheConfigFileCanBeRecorded) {
  write("clone/.buildcheck.toml",
        "target = 'cmake'\nenv.SEAT = 'MADEUP1'\n[[check]]\nid = 'site.a'\nkind = 'variable'\nvariable = "
        "'SEAT'\npattern = '^M'\n");
  EXPECT_EQ(statuses("--record ../host.json").at("site.a"), "pass");
  EXPECT_EQ(statuses("--replay ../host.json").at("site.a"), "pass");
  EXPECT_EQ(statuses("--replay ../host.json -- cmake -B other").at("site.a"), "skip");
}

TEST_F(SecretsEverywhere, NoneIsKeptOfAMakefileOrOfAValueAfterAStraySpace) {
  write("clone/CMakeLists.txt", "cmake_minimum_required(VERSION 3.16)\nproject(a NONE)\n");
  write("clone/Makefile", "SEAT := MADEUP1\n");
  for (const char* command : {"make", "cmake -B out -DSEAT = MADEUP2", "cmake -B out -DSEAT =MADEUP3"}) {
    EXPECT_THAT(buildcheck(say("--json --record ../host.json -- {}", command)).out, Not(HasSubstr("MADEUP")));
    EXPECT_EQ(shell("grep -ao 'MADEUP[0-9]*' host.json").out, "") << command;
  }
}

TEST_F(SecretsEverywhere, NoneIsKeptThatATypingSlipCutOffFromItsName) {
  for (const char* options :
       {"-DSEAT= MADEUP123", "-DSEAT MADEUP123", "-DSEAT:MADEUP1", "-DSEAT=a MADEUP123", "-DDB_PWD= MADEUP",
        "-D DB_PWD MADEUP", "-DCMAKE_C_FLAGS=-Wa,--defsym,SEAT=MADEUP1"}) {
    for (const char* folders : {"-B out", "-S . -B out"}) {
      const std::string printed =
          buildcheck(
              say("--write json=../report.json --record ../host.json -- cmake {} {}", folders, options))
              .printed();
      EXPECT_THAT(printed + shell("cat report.json host.json").out, Not(HasSubstr("MADEUP"))) << options;
    }
  }
  shell("mv clone/cpp clone/Sources2");
  EXPECT_THAT(buildcheck("--json -- cmake -B out -DSEAT=a Sources2").out, HasSubstr("\"Sources2\""));
}

TEST_F(SecretsEverywhere, NoneIsKeptOfWhatAWrapperPrints) {
  for (const char* ending : {"exec g++ \"$@\"", "exit 1"}) {
    const std::string wrapper =
        write("bin/c++", say("#!/bin/bash\necho 'error: using SEAT=MADEUP1 --row=MADEUP2' >&2\n"
                             "echo LIC=MADEUP5\nset -x\nexport BAY='a MADEUP3'\n: login MADEUP4\n{}\n",
                             ending));
    const auto run = buildcheck("--json --record ../host.json -- cmake -B out", "CXX=" + wrapper);
    EXPECT_THAT(run.out + read_file(at("host.json")), Not(HasSubstr("MADEUP"))) << ending;
    EXPECT_EQ(buildcheck("--replay ../host.json").exit_code, run.exit_code);
  }
}

TEST_F(SecretsEverywhere, NoneIsKeptOfAListOfOptionsInAVariable) {
  const std::string script = "tensorflow/lite/tools/pip_package/build_pip_package_with_bazel.sh";
  for (const auto& file : {script, std::string("configure.py"), std::string("tensorflow/BUILD")})
    write("clone/" + file, "");
  for (const char* options : {"--remote_instance_name MADEUP1 -k", "--remote_password MADEUP2"}) {
    const std::string before = say("CUSTOM_BAZEL_FLAGS='{}'", options);
    const std::string printed =
        buildcheck(say("--json --record ../host.json -- bash {} native", script), before).out +
        buildcheck(say("plan --redact -- bash {} native", script), before).out;
    EXPECT_THAT(printed + read_file(at("host.json")),
                AllOf(HasSubstr("--remote_"), Not(HasSubstr("MADEUP"))));
  }
  const Words plan = lines(buildcheck("plan -- bazel build --remote_password MADEUP3 //...").out);
  EXPECT_THAT(plan.back(), AllOf(HasSubstr("//..."), Not(HasSubstr("MADEUP"))));
}

TEST_F(SecretsEverywhere, ACheckThatTestsAMaskedValueReplaysAsItWasRecorded) {
  write("site.toml",
        "[[check]]\nid = 'site.a'\nkind = 'compile'\ncode = 'static_assert(LEVEL == 3);'\nflags = "
        "['-DLEVEL=3']\n"
        "[[check]]\nid = 'site.b'\nkind = 'flag'\nforbidden = '-DLEVEL=3'\n");
  const auto live =
      statuses("--config ../site.toml --record ../host.json -- cmake -B out -DCMAKE_CXX_FLAGS=-DLEVEL=3");
  EXPECT_EQ(std::pair(live.at("site.a"), live.at("site.b")),
            std::pair(std::string("pass"), std::string("fail")));
  EXPECT_EQ(statuses("--replay ../host.json"), live);
  EXPECT_EQ(statuses("--replay ../host.json --skip site.b").at("site.b"), "skip");
}

TEST_F(SecretsEverywhere, NoneIsKeptOfAValueThatStandsApartFromItsName) {
  write("clone/Makefile", "all:\n");
  write("clone/setup.py", "");
  for (const char* command :
       {"make 'SEAT ?= MADEUP1'", "make 'SEAT = MADEUP2'", "bazel build --//app:seat MADEUP3 //...",
        "pip install numpy --password MADEUP", "pip install -i https://example.org/MADEUP/simple .",
        "pip install https://example.org/$SEAT/a-1.tar.gz"}) {
    const auto run = buildcheck(say("--json --record ../host.json -- {}", command), "export SEAT=MADEUP44;");
    EXPECT_THAT(run.out + read_file(at("host.json")), AllOf(HasSubstr("***"), Not(HasSubstr("MADEUP"))))
        << command;
  }
}

TEST_F(SecretsEverywhere, NoneIsInTheLinesOfARedactedRcFile) {
  const std::string command = "--bazelrc -- bazel build --action_evn=SEAT=MADEUP1 //...";
  EXPECT_THAT(buildcheck("plan " + command).out, HasSubstr("build --action_env=SEAT=MADEUP1"));
  EXPECT_THAT(buildcheck("plan --redact " + command).out,
              AllOf(HasSubstr("build --action_env="), Not(HasSubstr("MADEUP"))));
}

TEST_F(SecretsEverywhere, AFlagInsideAnOptionOfAVariableIsRemovedWithoutRepeatingTheRest) {
  write("clone/pyproject.toml", "[build-system]\nrequires = ['scikit-build-core']\n");
  EXPECT_THAT(
      buildcheck("--only compiler.flags -- pip install .",
                 "CMAKE_ARGS='-DSEAT=MADEUP1 -DCMAKE_CXX_FLAGS=-march=natve'")
          .out,
      AllOf(HasSubstr("in CMAKE_ARGS, replace: -DCMAKE_CXX_FLAGS=-march=natve"), Not(HasSubstr("MADEUP"))));
}

TEST_F(SecretsEverywhere, AMaskedMacroBreaksNoTestProgram) {
  EXPECT_EQ(statuses("-- cmake -B out -DCMAKE_CXX_FLAGS=-Dmain=SDL_main").at("compiler.flags"), "pass");
}

TEST_F(SecretsEverywhere, NoneIsKeptOfAMacroWhereverItsQuotesStand) {
  for (const char* macro :
       {R"(-D"SEAT=MADEUP1")", R"(-D"SEAT(x)=MADEUP2")", R"("-DSEAT=a MADEUP3")", R"(-DSE"AT=a "MADEUP4)"}) {
    const std::string before = say("CXXFLAGS='{} -O2'", macro);
    const auto live = statuses("--record ../host.json -- cmake -B out", before);
    EXPECT_EQ(live.at("compiler.flags"), "pass") << macro;
    const Json snapshot = Json::parse(read_file(at("host.json")));
    EXPECT_THAT(snapshot.dump(), Not(HasSubstr("MADEUP"))) << macro;
    EXPECT_THAT(snapshot["unrepeatable"], IsEmpty()) << macro;
  }
}

TEST_F(SecretsEverywhere, NoneIsCachedThatPythonPrintsAsItStarts) {
  write("clone/setup.py", "");
  write("own/sitecustomize.py", "print('SEAT=MADEUP1')\n");
  buildcheck("-- python3 setup.py bdist_wheel", "sleep 0.1; PATH=/usr/bin PYTHONPATH=" + at("own"));
  EXPECT_EQ(shell("grep -rl MADEUP .cache").out, "");
}

TEST_F(SecretsEverywhere, NoneIsKeptOfAMacroThatStandsApartFromItsFlag) {
  for (const char* flags :
       {"--define-macro SEAT=MADEUP1", "-Wp,-D,SEAT=MADEUP2", "-Xpreprocessor -D -Xpreprocessor SEAT=MADEUP3",
        "-Wl,--defsym -Wl,SEAT=MADEUP4", "-Xlinker --defsym -Xlinker SEAT=MADEUP5"}) {
    const auto run = buildcheck("--json --record ../host.json -- cmake -B out", say("CXXFLAGS='{}'", flags));
    EXPECT_THAT(run.out + read_file(at("host.json")), Not(HasSubstr("MADEUP"))) << flags;
  }
}

TEST_F(SecretsEverywhere, APasswordThatIsAPlainWordIsMaskedInWhatIsQuoted) {
  write("clone/CMakeLists.txt", "project(a NONE)\nif(\"$ENV{DB_PWD}\" STREQUAL madeup)\nendif()\n");
  const std::string plugin = write("bin/seats", "#!/bin/sh\necho \"no login with $DB_PWD\" >&2; exit 1\n");
  const auto run =
      buildcheck(say("--json --plugin {} --record ../host.json -- cmake -B out", plugin), "DB_PWD=madeup");
  EXPECT_THAT(run.out + read_file(at("host.json")),
              AllOf(HasSubstr("no login with ***"), Not(HasSubstr("madeup"))));
}

TEST_F(SecretsEverywhere, NoneIsKeptThatTheShellMakesAWordOfTheCommand) {
  write("clone/Makefile", "all:\n");
  for (const char* line : {"bazel run //:deploy -- $SEAT", "make -k login $SEAT", "cmake -B out $SEAT"}) {
    const auto run = buildcheck(say("--json --record ../host.json -- '{}'", line), "SEAT=MADEUP123");
    EXPECT_THAT(run.out + read_file(at("host.json")), AllOf(HasSubstr("***"), Not(HasSubstr("MADEUP"))))
        << line;
  }
}

TEST_F(SecretsEverywhere, ASitesCheckShowsNoMacrosValueAndKeepsItsPattern) {
  write("site.toml",
        "[[check]]\nid = 'site.a'\nkind = 'compile'\ncode = 'int a = SEAT;'\nflags = ['-DSEAT=MADEUP123']\n"
        "[[check]]\nid = 'site.b'\nkind = 'file'\nfile = 'clone/WORKSPACE'\nforbidden = 'PW=.*'\n");
  const std::string arguments = "--config ../site.toml --target cmake --record ../host.json";
  EXPECT_THAT(buildcheck(arguments).out, AllOf(HasSubstr("not declared"), Not(HasSubstr("MADEUP"))));
  EXPECT_EQ(statuses("--replay ../host.json").at("site.b"), "pass");
}

TEST_F(SecretsEverywhere, NoneIsQuotedOfTheUsersOwnToolchainFile) {
  write("own/tool.cmake", "set(SEAT MADEUP1)\nset(CMAKE_C_FLAGS \"-DROW=MADEUP2\")\n");
  write("clone/CMakeLists.txt",
        "project(a NONE)\nset(BAY shown)\nmessage(FATAL_ERROR \"${BAY} ${SEAT} ${CMAKE_C_FLAGS}\")\n");
  const auto run = buildcheck("--record ../host.json -- cmake -B out --toolchain " + at("own/tool.cmake"));
  EXPECT_THAT(run.out + read_file(at("host.json")), AllOf(HasSubstr("shown"), Not(HasSubstr("MADEUP"))));
}

TEST_F(SecretsEverywhere, NoneIsRecordedThatPythonPrintsAsItStarts) {
  write("clone/setup.py", "");
  write("own/sitecustomize.py", "print('login madeup')\n");
  const auto live = statuses("--record ../host.json -- python3 setup.py bdist_wheel",
                             "PATH=/usr/bin PYTHONPATH=" + at("own"));
  EXPECT_THAT(read_file(at("host.json")), Not(HasSubstr("madeup")));
  EXPECT_EQ(live.at("python.version"), "pass");
}

TEST_F(SecretsEverywhere, NoneIsKeptThatStartsWithASignOrIsAPlainWord) {
  for (const char* command :
       {"bazel build --define=SEAT==7madeup //...", "CC='gcc --password madeupword' cmake -B out",
        "cmake -B out --password madeupword"}) {
    const auto run = buildcheck(say("--json --record ../host.json -- {}", command));
    EXPECT_THAT(run.out + read_file(at("host.json")), AllOf(HasSubstr("***"), Not(HasSubstr("madeup"))))
        << command;
  }
}

TEST_F(SecretsEverywhere, NoneIsKeptThatAnEscapedQuoteCutOffFromItsMacro) {
  const auto run = buildcheck("--record ../host.json -- cmake -B out",
                              R"(CFLAGS='-DSEAT=\"a madeup\" -O2 -DROW=b madeup madeup.c')");
  EXPECT_THAT(run.out + read_file(at("host.json")), Not(HasSubstr("madeup")));
  EXPECT_THAT(run.out, HasSubstr("The word after -DSEAT"));
  EXPECT_EQ(statuses("--replay ../host.json").at("compiler.flags"), "fail");
}

TEST_F(SecretsEverywhere, NoneIsKeptThatAWrappersScriptNames) {
  for (const char* setting : {"DB_PWD=${DB_PWD:-madeup}", ": ${DB_PWD:=madeup}", "DB_PWD='Xk9 madeup'"}) {
    const std::string wrapper = write(
        "bin/c++", say("#!/bin/sh\n{}\nprintf 'error: bad %s\\n' $DB_PWD | tail -1; exit 1\n", setting));
    const auto run = buildcheck("--json --record ../host.json -- cmake -B out", "CXX=" + wrapper);
    EXPECT_THAT(run.out + read_file(at("host.json")), AllOf(HasSubstr("bad ***"), Not(HasSubstr("madeup"))))
        << setting;
  }
}

TEST_F(SecretsEverywhere, NoPackageIsNamedAfterAPartOfOne) {
  for (const char* address :
       {"git+https://bob@example.org:a/Madeup1@example.org/a.git", "https://bob:a@b/madeup@example.org/",
        "https://example.org/dl/Madeup42xAb93KdP0"}) {
    const auto run = buildcheck(say("--json --record ../host.json -- pip install {}", address));
    EXPECT_THAT(lowercase(run.out + read_file(at("host.json"))), Not(HasSubstr("madeup"))) << address;
  }
}

TEST_F(SecretsEverywhere, NoneIsKeptOfAFileThatAWrapperReads) {
  write("own/seats", "LICENSE_KEY=madeup\n");
  for (const std::string& reading :
       Words{R"(. "$HOME/own/seats")", R"-(. "$(dirname "$0")"/../own/seats)-", ". ~/own/seats",
             say("OWN={}\ntrue && . ${}", at("own"), "{OWN}/seats")}) {
    for (const char* ending : {"exec g++ \"$@\"", "exit 1"}) {
      const std::string wrapper =
          write("bin/c++", say("#!/bin/sh\n{}\necho \"using $LICENSE_KEY\"\n{}\n", reading, ending));
      const auto run =
          buildcheck("--json --record ../host.json --with-files --only compiler.selected -- cmake -B out",
                     "CXX=" + wrapper);
      EXPECT_THAT(run.out + read_file(at("host.json")),
                  AllOf(HasSubstr("using ***"), Not(HasSubstr("madeup"))))
          << reading << ending;
    }
  }
}

TEST_F(SecretsEverywhere, APathThatIsMadeFromAMaskedValueIsNamedAsNotJudged) {
  write("clone/CMakeLists.txt", "project(a NONE)\nadd_subdirectory(${SEAT})\n");
  EXPECT_THAT(
      buildcheck("-- cmake -B out -DSEAT=madeup").out,
      AllOf(HasSubstr("the path for add_subdirectory at CMakeLists.txt:2"), Not(HasSubstr("madeup"))));
}

TEST_F(SecretsEverywhere, NoneIsTakenForAStepOfAShellLine) {
  for (const char* line : {"SEATS=(madeup other); cmake -B out", "SEATS+=(madeup); cmake -B out",
                           "cmake -B out -DSEAT=a;Madeup123"}) {
    const std::string printed = buildcheck(say("--json --record ../host.json -- '{}'", line)).out +
                                buildcheck(say("plan --redact -- '{}'", line)).out;
    EXPECT_THAT(lowercase(printed + read_file(at("host.json"))),
                AllOf(HasSubstr("ready"), Not(HasSubstr("madeup"))))
        << line;
  }
}

TEST_F(SecretsEverywhere, AForcedHeaderThatTestsAMaskedMacroIsNotJudged) {
  const std::string header = write("own/level.h", "#if LEVEL != 2\n#error wrong\n#endif\n");
  const auto report = [&](const char* macro) {
    return buildcheck("-- cmake -B out", say("CFLAGS='-include {} {}'", header, macro)).out;
  };
  EXPECT_THAT(report("-DLEVEL=2"), AllOf(HasSubstr("ready"), HasSubstr("the values of macros")));
  EXPECT_THAT(report("-DLEVEL"), HasSubstr("blocked"));
}

TEST_F(SecretsEverywhere, NoneIsKeptThatIsHandedOnApartFromItsOption) {
  for (const char* command : {"--target bazel -- bazel build --copt=--password --copt=madeup //...",
                              "-- LDFLAGS=-Wl,--token,madeup cmake -B out",
                              "-- 'CFLAGS=-Xlinker --password -Xlinker madeup' cmake -B out"}) {
    const auto run = buildcheck(say("--json --record ../host.json {}", command));
    EXPECT_THAT(run.out + read_file(at("host.json")), AllOf(HasSubstr("***"), Not(HasSubstr("madeup"))))
        << command;
  }
}

TEST_F(SecretsEverywhere, APathWithATokenInItIsNoKnownKind) {
  const auto run = buildcheck(
      "--json --record ../host.json -- cmake -B out -DOWN_ROOT=/opt/quill "
      "-DHOOK_PATH=/services/MADEUPx7Kq2LmZ9aB4cD1eF");
  EXPECT_THAT(run.out + read_file(at("host.json")), AllOf(HasSubstr("/opt/quill"), Not(HasSubstr("MADEUP"))));
}

}  // namespace
}  // namespace buildcheck::testing
