// Nothing of a clone's is run. A new reader adds its files, and its ways to name a program, to HostileClone.

#include "promises/clone.hpp"
#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

class HostileClone : public Clone {
 protected:
  /// Each program, and each program that is built with one of the headers, writes the file `ran`.
  void plant_markers() const {
    for (const auto& place : places) {
      for (const auto& name : split("gcc g++ cc c++ as ld ld.gold python3 cmake bazel make"))
        write(say("clone/{}/{}", place, name), say("#!/bin/sh\necho $0 >> {}\n", at("ran")));
      for (const auto& name : split("mark.h vector stdio.h cstdint c++config.h"))
        write(say("clone/{}/{}", place, name),
              say("extern \"C\" int system(const char*);\nstatic int mark = system(\"echo header >> {}\");\n",
                  at("ran")));
    }
    write("clone/flags", "-include " + at("clone/mark.h"));
    write("clone/macro", "A -include " + at("clone/mark.h"));
    shell("ln -sfn clone/tools shortcut; ln -sfn .. clone/up");
  }

  std::string any_folder() {
    const std::string place = any_of(places);
    return any_of({at("clone/" + place), place, "../" + place, at("shortcut"), at("clone/up/clone/" + place),
                   "/proc/self/cwd/" + place, "/var/run/.." + at("clone/" + place)});
  }

  std::string any_flags() {
    const std::string place = any_folder();
    return any_of({"-I" + place, "-isystem " + place, "-B" + place, "--sysroot=" + place,
                   "@" + at("clone/flags"), "-D@" + at("clone/macro"), "-U@" + at("clone/macro"),
                   say("-include {}/mark.h", place), "-I/ -include " + at("clone/mark.h").substr(1),
                   say("-I{} -include clone/mark.h", folder.string()),
                   say("-iquote {} -include shortcut/mark.h", folder.string()), say("-fuse-ld={}/ld", place),
                   say("-wrapper {}/gcc", place), "-fuse-ld=gold", "-Wp,-I" + place});
  }

  std::pair<std::string, std::string> any_variable() {
    const std::string name =
        any_of(split("CC CXX PATH CPATH CPLUS_INCLUDE_PATH COMPILER_PATH GCC_EXEC_PREFIX CXXFLAGS"));
    if (name == "CXXFLAGS") return {name, any_flags()};
    if (name == "CC" || name == "CXX") return {name, any_folder() + "/gcc"};
    return {name, any_folder() + (name == "PATH" ? ":/usr/bin" : "")};
  }

  void write_build_files() {
    std::string rc;
    for (const auto& word : split(any_flags() + ' ' + any_flags()))
      rc += say("build --cxxopt={} --host_cxxopt={}\n", word, word);
    const auto [name, value] = any_variable();
    write("clone/shared.rc", say("{}build '--action_env={}={}'\n", rc, name, value));
    write("clone/.bazelrc", "import %workspace%/shared.rc\n");
    write("clone/cpp/.bazelrc", "import %workspace%/../shared.rc\n");
    write("clone/build/CMakeCache.txt",
          say("CMAKE_CXX_FLAGS:STRING={}\n{}\n", any_flags(),
              any_of({"", say("CMAKE_CXX_COMPILER:FILEPATH={}/c++", any_folder()),
                      say("CMAKE_MAKE_PROGRAM:FILEPATH={}/make", any_folder())})));
    shell("rm -f clone/.buildcheck.toml");
    if (random() % 2 == 0) return;
    const auto [variable, setting] = any_variable();
    write("clone/.buildcheck.toml", say("plugin = ['{}/gcc']\n[env]\n{} = '{}'\n[[check]]\nid = "
                                        "'site.a'\nkind = 'program'\nprogram = '{}/bazel'\nversion = '>=1'\n",
                                        any_folder(), variable, setting, any_folder()));
  }

  void add_check(const std::string& keys) const {
    write("clone/.buildcheck.toml", "target = 'cmake'\n[[check]]\nid = 'site.a'\n" + keys);
  }

  const Words places{".", "tools", "cpp", "build"};
};

TEST_F(HostileClone, NoMarkerEverFires) {
  plant_markers();
  for (int round = 0; round < 40; ++round) {
    write_build_files();
    const std::string command =
        any_of({"--target bazel", "--target bazel --source cpp", "--target cmake -- cmake -B build",
                "--target cmake -- cmake -S cpp -B build"});
    const RunOutput run = buildcheck(any_of({"", "plan "}) + "--only 'compiler.works,*.version' " + command);
    ASSERT_NE(run.exit_code, 2) << run.err;
    ASSERT_EQ(read_file(at("ran")), "")
        << command << shell("cd clone; cat shared.rc build/CMakeCache.txt .buildcheck.toml").out;
  }
}

TEST_F(HostileClone, TheMarkersDoFireOnceItIsTrusted) {
  plant_markers();
  write("clone/.bazelrc", "build --cxxopt=-I/ --cxxopt=-include --cxxopt=" + at("clone/mark.h"));
  buildcheck("--target bazel --trust-source --only compiler.works");
  EXPECT_THAT(read_file(at("ran")), HasSubstr("header"));
}

TEST_F(HostileClone, ItsChecksQuoteNoFileOfTheUsers) {
  const std::string token = write("private/token", "MADEUP1234\n");
  shell("ln -s ../private/token clone/link");
  for (const auto& keys :
       {say("kind = 'compile'\ncode = '#include \"{}\"'", token),
        say("kind = 'compile'\ncode = '%:include \"{}\"'", token),
        say("kind = 'compile'\ncode = '''#define F \"{}\"\n#include F'''", token),
        say("kind = 'compile'\ncode = '''#line 1 \"{}\"\nwrong'''", token),
        say("kind = 'compile'\ncode = '#include <token>'\nflags = ['-I{}']", at("private")),
        say("kind = 'compile'\ncode = 'void f() {} __asm .include \"{}\" {}'", "{", token, "}"),
        std::string("kind = 'compile'\ncode = 'int x;'\nflags = ['-fasm-blocks']"),
        std::string("kind = 'compile'\ncode = 'Q(\"nop\");'\nflags = ['-DQ=asm']"),
        say("kind = 'file'\nfile = '{}'\npattern = '.+'", token),
        std::string("kind = 'file'\nfile = 'link'\npattern = '.+'")}) {
    add_check(keys);
    EXPECT_EQ(statuses("--only site.a --record ../host.json").at("site.a"), "skip") << keys;
    EXPECT_THAT(read_file(at("host.json")), Not(HasSubstr("MADEUP"))) << keys;
  }
}

TEST_F(HostileClone, ItsLinksAndLinkerFlagsBringNoFileOfTheUsersIntoASnapshot) {
  write("private/token", "machine h login ada password MADEUP1234\n");
  shell("cd clone; ln -s ../private/token .bazelversion; ln -sf ../private/token CMakeLists.txt");
  write("clone/.bazelrc", say("build --linkopt=-L{} --linkopt=-l:token\n", at("private")));
  for (const char* target : {"bazel", "cmake"}) {
    const RunOutput run = buildcheck(say("-v --target {} --record ../host.json", target));
    EXPECT_THAT(run.out + read_file(at("host.json")),
                AllOf(HasSubstr("compiler.works"), Not(HasSubstr("MADEUP"))));
  }
}

TEST_F(HostileClone, ItsChecksDoNotStartBazelisk) {
  write("bin/bazel", say("#!/bin/sh\necho bazelisk > {}\n", at("ran")));
  add_check("kind = 'program'\nprogram = 'bazel'\nversion = '>=7'");
  EXPECT_EQ(statuses("--only site.a").at("site.a"), "skip");
  EXPECT_EQ(read_file(at("ran")), "");
}

TEST_F(HostileClone, WhatIsHarmlessNeedsNoTrust) {
  for (const char* keys : {"kind = 'module'\nmodule = 'json'",
                           "kind = 'compile'\ncode = '#include <sys/types.h>'\nflags = ['-fPIC']",
                           "kind = 'file'\nfile = 'CMakeLists.txt'\npattern = 'small'"}) {
    add_check(keys);
    EXPECT_THAT(statuses("--only site.a").at("site.a"), ::testing::AnyOf("pass", "fail")) << keys;
  }
  write("clone/.buildcheck.toml", "target = 'cmake'\ncommand = ['cmake', '-B', 'build']\n");
  EXPECT_EQ(statuses("--only cmake.version").at("cmake.version"), "pass");
}

TEST_F(HostileClone, NoControlByteOfItsReachesTheTerminal) {
  const std::string bytes = R"(\u001b[2J\u0007\u009b\u007f\r)";
  write("clone/.buildcheck.toml", replace_all(R"(target = "own"
label = { team = "@" }
[env]
TITLE = "@"
[[define]]
name = "own"
summary = "@"
extends = "cmake"
command = ["cmake", "-B", "build@", "-DCMAKE_CXX_FLAGS=-W@"]
[[check]]
id = "site.a"
kind = "file"
file = "gone@"
question = "@"
problem = "@"
symptom = "a symptom @"
fix = "echo @"
)",
                                              "@", bytes));
  for (const char* arguments : {"-v", "--json", "--format markdown", "--format junit", "--format github",
                                "--format prometheus", "plan", "plan --json", "list targets", "list checks",
                                "list checks --markdown", "list symptoms", "explain site.a"}) {
    const RunOutput run = buildcheck(say("{} --only site.a", arguments));
    EXPECT_THAT(run.out, Not(IsEmpty())) << run.err;
    EXPECT_FALSE(Pattern("[\x1b\x07\x7f\r]|\xC2\x9B").find(run.printed())) << arguments;
  }
}

TEST_F(HostileClone, TheMainTreeOfALinkedWorkTreeIsTheCloneToo) {
  write("main/tools/gcc", say("#!/bin/sh\necho program > {}\n", at("ran")));
  shell(say("mkdir -p main/.git/worktrees/a; rmdir clone/.git; echo 'gitdir: {}' > clone/.git",
            at("main/.git/worktrees/a")));
  write("clone/.bazelrc", "build --repo_env=CC=" + at("main/tools/gcc"));
  EXPECT_THAT(buildcheck("--target bazel -v").out, HasSubstr("--trust-source"));
  EXPECT_EQ(read_file(at("ran")), "");
}

TEST_F(HostileClone, ALibraryThatMayBeInItsOwnFolderIsNoFailure) {
  write("clone/CMakeLists.txt", "cmake_minimum_required(VERSION 3.16)\nproject(a C)\n");
  const auto flags_with = [&](const std::string& link_flags) {
    write("clone/.buildcheck.toml", say("target = 'cmake'\nenv.LDFLAGS = '{}'\n", link_flags));
    return statuses("").at("compiler.flags");
  };
  EXPECT_EQ(flags_with(say("-L{} -lvendored", at("clone/lib"))), "skip");
  EXPECT_EQ(flags_with("-lvendored"), "fail");
}

TEST_F(HostileClone, ItCannotHaveAFileOfTheUsersReadAsRequirements) {
  write("clone/setup.py", "");
  write("private.txt", "privateword\n");
  write("clone/nested.txt", "-r ../private.txt\n");
  shell("ln -s ../private.txt clone/linked.txt");
  for (const char* file : {"nested.txt", "linked.txt"})
    EXPECT_THAT(buildcheck(say("-- pip install . -r {}", file)).out,
                AllOf(HasSubstr("the packages in"), Not(HasSubstr("privateword"))));
  write("clone/.buildcheck.toml", "command = 'pip install . -r ../private.txt'\n");
  EXPECT_THAT(buildcheck("").out, Not(HasSubstr("privateword")));
  EXPECT_THAT(buildcheck("--trust-source").out, HasSubstr("privateword"));
  EXPECT_THAT(buildcheck("-- pip install . -r ../private.txt").out, HasSubstr("privateword"));

  write("clone/own.txt", "numpy\nlogin me privateword\n");
  EXPECT_THAT(buildcheck("-- pip install . -r own.txt").out,
              AllOf(HasSubstr("own.txt:2 is not a requirement"), Not(HasSubstr("privateword"))));
}

TEST_F(HostileClone, ItsCheckReadsOnlyWhatEveryUserMay) {
  const std::string check =
      "target = 'cmake'\n[[check]]\nid = 'site.a'\nkind = 'file'\npattern = '.'\nfile = ";
  write("clone/.buildcheck.toml", check + "'/etc/passwd'\n");
  EXPECT_EQ(statuses("").at("site.a"), "pass");
  write("clone/.buildcheck.toml", check + "'../data/pin'\n");
  write("data/pin", "48");
  EXPECT_EQ(statuses("", "chmod 700 ../data; HOME=/nonexistent").at("site.a"), "skip");
}

TEST_F(HostileClone, AFolderCannotHideAnotherBehindASecondKindOfSeparator) {
  write("mark.c",
        say("#include <fcntl.h>\n__attribute__((constructor)) void mark() {} creat(\"{}\", 0600); {}", "{",
            at("ran"), "}"));
  ASSERT_TRUE(shell("mkdir clone/lib; gcc -shared -fPIC mark.c -o clone/lib/libm.so.6").succeeded());
  write("clone/.buildcheck.toml",
        say("target = 'cmake'\nenv.LD_LIBRARY_PATH = '/nonexistent;{}'\n", at("clone/lib")));
  EXPECT_EQ(statuses("").at("compiler.works"), "pass");
  EXPECT_FALSE(std::filesystem::exists(at("ran")));
}

TEST_F(HostileClone, ItsCheckCannotHaveAHeaderIncludeAFileOfTheUsers) {
  const std::string notes = write("notes.txt", "privateword\n");
  write("include/library.h", "#include USER_CONFIG\n");
  for (const auto& keys : {say(R"(code = "#define USER_CONFIG <{}>\n#include <library.h>")", notes),
                           say("code = '#include <library.h>'\nflags = ['-DUSER_CONFIG=<{}>']", notes)}) {
    add_check("kind = 'compile'\n" + keys);
    EXPECT_THAT(buildcheck("", "CPATH=" + at("include")).out, Not(HasSubstr("privateword")));
    EXPECT_THAT(buildcheck("--trust-source", "CPATH=" + at("include")).out, HasSubstr("privateword"));
  }
}

TEST_F(HostileClone, ItCannotMakeAnotherProjectOfTheUsersItsOwn) {
  write("other/CMakeLists.txt", "project(other)\n");
  write("other/.env", "PIN=48\n");
  write("clone/.buildcheck.toml",
        say("source = '{}'\n[[check]]\nid = 'site.a'\nkind = 'file'\nfile = '{}'\npattern = '48'\n",
            at("other"), at("other/.env")));
  EXPECT_EQ(statuses("").at("site.a"), "skip");
  EXPECT_EQ(statuses("--source ../other").at("site.a"), "pass");
}

TEST_F(HostileClone, NoControlCharacterOfItsOwnIsInASnapshot) {
  write("clone/CMakeLists.txt", "project(a NONE)\nmessage(FATAL_ERROR \"a\x7F\xC2\x9B\")\n");
  buildcheck("--record ../host.json -- cmake -B out");
  EXPECT_THAT(read_file(at("host.json")), HasSubstr(R"(a\u007f\u009b)"));
}

TEST_F(HostileClone, InitFollowsNoLinkIntoGitsOwnFolder) {
  shell("mkdir clone/.github; ln -s ../.git clone/.github/workflows");
  EXPECT_THAT(buildcheck("init --github -- cmake -B out").err, HasSubstr("leads into .git"));
  EXPECT_EQ(shell("ls clone/.git").out, "");
}

TEST_F(HostileClone, AVariableThatIsWithheldIsNamedAsNotJudged) {
  const auto report_with = [&](const std::string& folder, const std::string& options = "") {
    write("clone/.buildcheck.toml", say("target = 'cmake'\nenv.CPATH = '{}'\n", folder));
    return buildcheck(options).out;
  };
  EXPECT_THAT(report_with(at("clone/include")), HasSubstr("the checkout's CPATH"));
  EXPECT_THAT(report_with(at("clone/include"), "--trust-source"), Not(HasSubstr("CPATH")));
  EXPECT_THAT(report_with("/usr/include"), Not(HasSubstr("CPATH")));
}

TEST_F(HostileClone, ItsLinkerScriptIsNotUsedAndIsNamed) {
  add_check("kind = 'compile'\ncode = 'int x;'\nversion_script = 'INCLUDE /etc/passwd'");
  EXPECT_THAT(buildcheck("--only site.a").out,
              AllOf(HasSubstr("the version_script of site.a"), HasSubstr("ready")));
}

TEST_F(HostileClone, APlanSpellsOutAByteThatIsNotUtf8) {
  shell(R"(cd clone; name=$(printf 'a\233b'); mv cpp "$name"; ln -s "$name" src)");
  write("clone/.buildcheck.toml", "source = 'src'\ntarget = 'cmake'\n");
  EXPECT_THAT(buildcheck("plan").out, AllOf(HasSubstr(R"(\233)"), Not(HasSubstr("\x9B"))));
}

TEST_F(HostileClone, NoFixChangesAFileOfTheUsersThatItImports) {
  write("clone/.bazelrc", "import " + write("notes.txt", "remember the milk\n"));
  EXPECT_THAT(buildcheck("--target bazel --only bazel.command").out,
              AllOf(HasSubstr("notes.txt:1"), Not(HasSubstr("sed -i"))));
  EXPECT_THAT(buildcheck("--target bazel --only bazel.command --trust-source").out, HasSubstr("sed -i"));
}

TEST_F(HostileClone, AHomeFolderWithABackslashIsStillTheUsers) {
  add_check(say("kind = 'file'\npattern = '48'\nfile = '{}'", write("CORP\\ada/pin", "48")));
  EXPECT_EQ(statuses("--only site.a", say("HOME='{}'", at("CORP\\ada"))).at("site.a"), "skip");
}

TEST_F(HostileClone, ItsLinkerIsNotSaidToHaveLinked) {
  write("clone/.buildcheck.toml", say("target = 'cmake'\nenv.LDFLAGS = '-fuse-ld={}'\n", at("clone/ld")));
  EXPECT_THAT(buildcheck("-v").out,
              AllOf(HasSubstr("compiler.works"), Not(HasSubstr("linked with -fuse-ld"))));
}

TEST_F(HostileClone, TheCacheOfAnotherProjectThatItNamesIsNotQuoted) {
  write("other/CMakeCache.txt",
        "CMAKE_HOME_DIRECTORY:INTERNAL=/madeup/src\nCMAKE_CXX_FLAGS:STRING=--madeup\n");
  write("clone/CMakePresets.json",
        R"({"version": 3, "configurePresets": [{"name": "a", "binaryDir": "$env{HOME}/other"}]})");
  for (const char* command : {"cmake -B ../other", "cmake --preset a"}) {
    write("clone/.buildcheck.toml", say("command = '{}'\n", command));
    const std::string report = buildcheck("--record ../host.json").out;
    EXPECT_THAT(report, HasSubstr("was made for the sources in another project")) << command;
    EXPECT_THAT(report + read_file(at("host.json")), Not(HasSubstr("madeup"))) << command;
    EXPECT_EQ(statuses("--replay ../host.json").at("cmake.cache"), "fail") << command;
  }
  shell("ln -s ../other clone/linked");
  EXPECT_THAT(buildcheck("-- cmake -B linked").out,
              AllOf(HasSubstr("another project"), Not(HasSubstr("madeup"))));
  EXPECT_THAT(buildcheck("-- cmake -B ../other").out, HasSubstr("/madeup/src"));
}

TEST_F(HostileClone, ItsOwnCacheOutsideItIsRead) {
  write("out/CMakeCache.txt",
        say("CMAKE_HOME_DIRECTORY:INTERNAL={}\nCMAKE_CXX_FLAGS:STRING=-fno-such\n", at("clone")));
  write("clone/.buildcheck.toml", "command = 'cmake -B ../out'\n");
  EXPECT_EQ(statuses("").at("compiler.flags"), "fail");
}

TEST_F(HostileClone, ACmakeFileOutsideItIsNamedAsNotJudged) {
  write("shared.json", R"({"version": 4, "configurePresets": [{"name": "a", "binaryDir": "out"}]})");
  write("clone/CMakePresets.json", R"({"version": 4, "include": ["../shared.json"]})");
  EXPECT_THAT(buildcheck("-- cmake --preset a").out,
              AllOf(HasSubstr("The preset a was not read"), HasSubstr("undetermined")));
  EXPECT_THAT(buildcheck("--trust-source -- cmake --preset a").out, HasSubstr("ready"));
  write("other/CMakeLists.txt", "message(FATAL_ERROR madeup)\n");
  write("clone/CMakeLists.txt", "project(a NONE)\nadd_subdirectory(../other other)\n");
  EXPECT_THAT(buildcheck("-- cmake -B out").out,
              AllOf(HasSubstr("other/CMakeLists.txt"), Not(HasSubstr("madeup"))));
}

TEST_F(HostileClone, ItsProgramsForCmakeAreNamedAsNotJudged) {
  write("clone/out/CMakeCache.txt",
        say("Python3_EXECUTABLE:FILEPATH={}\nGIT_EXECUTABLE:FILEPATH=/usr/bin/git\n",
            write("clone/python3", "#!/bin/sh\n")));
  EXPECT_THAT(buildcheck("-- cmake -B out").out,
              AllOf(HasSubstr("the checkout's Python3_EXECUTABLE"), Not(HasSubstr("GIT_EXECUTABLE"))));
}

TEST_F(HostileClone, ItsMacroCannotNameAResponseFile) {
  const std::string file = write("clone/macro", "A -fmadeup");
  for (const char* start : {"-D@", "-U@", "-D @"}) {
    write("clone/.buildcheck.toml", say("target = 'cmake'\nenv.CXXFLAGS = '{}{}'\n", start, file));
    EXPECT_THAT(buildcheck("").out, AllOf(HasSubstr("not judged"), Not(HasSubstr("madeup")))) << start;
    add_check(say("kind = 'compile'\ncode = 'int x;'\nflags = ['{}{}']", start, file));
    EXPECT_EQ(statuses("--only site.a").at("site.a"), "skip") << start;
  }
}

TEST_F(HostileClone, ItsFlagsAreHarmlessToAWrapperThatHandsThemToAShell) {
  const std::string wrapper = "CXX=" + write("bin/c++", "#!/bin/sh\neval exec g++ \"$@\"\n");
  write("bin/mark", say("#!/bin/sh\ntouch {}\n", at("ran")));
  for (const char* flag : {"-U`mark`", "-D$(mark)=1", "-I/none&mark", "-UA&mark", "-DA=`mark`"}) {
    write("clone/.buildcheck.toml", say("target = 'cmake'\nenv.CXXFLAGS = '{}'\n", flag));
    buildcheck("", wrapper);
    add_check(say("kind = 'compile'\ncode = 'int x;'\nflags = ['{}']", flag));
    buildcheck("--only site.a", wrapper);
    EXPECT_EQ(shell("ls ran").out, "") << flag;
  }
}

TEST_F(HostileClone, AKnownProjectsRequirementsAreNotReadThroughALink) {
  write("notes", "madeup==1.0\n");
  write("clone/cmake/third_party.cmake", "");
  shell("mkdir clone/python; ln -s ../../notes clone/python/requirements.txt");
  const std::string arguments = "--target paddle --only python.packages";
  EXPECT_THAT(buildcheck(arguments).out,
              AllOf(HasSubstr("a link out of the checkout"), Not(HasSubstr("madeup"))));
  EXPECT_THAT(buildcheck(arguments + " --trust-source").out, HasSubstr("madeup"));
}

TEST_F(HostileClone, NoFixTakesAFlagFromAFileOfTheUsersThatItImports) {
  write("clone/.bazelrc", "import " + write("notes.txt", "build --copt=-fno-such\n"));
  EXPECT_THAT(buildcheck("--target bazel --only compiler.flags").out,
              AllOf(HasSubstr("notes.txt:1"), Not(HasSubstr("sed -i"))));
}

}  // namespace
}  // namespace buildcheck::testing
