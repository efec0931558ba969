// The host's real CMake answers for the host, and is never led into the clone.
#include "promises/clone.hpp"
#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

class CloneOfCmake : public Clone {
 protected:
  void write_list(const std::string& text) const {
    write("clone/CMakeLists.txt", "cmake_minimum_required(VERSION 3.16)\nproject(small NONE)\n" + text);
  }

  void install_package(const std::string& prefix, const std::string& name,
                       const std::string& config = "") const {
    write(say("{}/lib/cmake/{}/{}Config.cmake", prefix, name, name), config);
    write(say("{}/lib/cmake/{}/{}ConfigVersion.cmake", prefix, name, name),
          "set(PACKAGE_VERSION 1.2)\nif(NOT PACKAGE_FIND_VERSION VERSION_GREATER "
          "1.2)\nset(PACKAGE_VERSION_COMPATIBLE TRUE)\nendif()\n");
  }

  std::string packages(const std::string& options = "", const std::string& before = "") const {
    return buildcheck("--only cmake.packages -- cmake -B build " + options, before).printed();
  }

  const std::string in_opt = "-DCMAKE_PREFIX_PATH=" + at("opt");
};

TEST_F(CloneOfCmake, AllThatIsMissingIsNamedInOneRun) {
  write_list(
      "find_package(Quill REQUIRED)\nfind_program(BLOT blot REQUIRED)\nfind_path(INK ink.h "
      "REQUIRED)\nfind_package(ZLIB 99 REQUIRED)");
  EXPECT_THAT(packages(), AllOf(HasSubstr("does not find Quill, blot, ink.h and ZLIB 99"),
                                HasSubstr("Look up the package that has Quill")));
}

TEST_F(CloneOfCmake, AnAnswerDecidesTheNextQuestion) {
  write_list("find_package(Quill 1.1 REQUIRED)\nif(Quill_NEEDS_INK)\nfind_package(Ink 2 REQUIRED)\nendif()");
  install_package("opt", "Quill");
  EXPECT_THAT(packages(in_opt), HasSubstr("ready"));
  EXPECT_THAT(packages("", "Quill_ROOT=" + at("opt")), HasSubstr("ready"));
  install_package("opt", "Quill", "set(Quill_NEEDS_INK ON)");
  install_package("opt", "Ink");
  EXPECT_THAT(packages(in_opt), HasSubstr("needs the package Ink 2, and 1.2 is installed"));
}

TEST_F(CloneOfCmake, APackageThatStopsCmakeLeavesTheOthersAnswered) {
  write_list("find_package(Ink REQUIRED)\nfind_package(Quill REQUIRED)");
  install_package("opt", "Ink", "message(FATAL_ERROR broken)");
  EXPECT_THAT(packages(in_opt),
              AllOf(HasSubstr("does not find Quill,"), HasSubstr("whether CMake finds Ink")));
}

TEST_F(CloneOfCmake, NoFileOfTheClonesIsLoadedOrRun) {
  const std::string mark = say("file(TOUCH {})\n", at("ran"));
  install_package("clone", "Quill", mark);
  for (const char* name :
       {"clone/QuillConfig.cmake", "clone/FindQuill.cmake", "clone/cloneConfig.cmake", "clone/tool.cmake"})
    write(name, mark);
  for (const char* name : {"clone/bin/python3", "clone/bin/pkg-config"})
    write(name, say("#!/bin/sh\n: > {}\n", at("ran")));
  shell("ln -s clone shortcut; ln -s /usr/lib elsewhere");
  for (int round = 0; round < 40; ++round) {
    const std::string place =
        any_of({"${CMAKE_SOURCE_DIR}", at("shortcut"), "/proc/self/root" + at("clone"), ".",
                "/usr/.." + at("clone"), at("elsewhere/../clone"), folder.string()});
    const std::string steering =
        any_of({say("set({} {})",
                    any_of(split("CMAKE_PREFIX_PATH Quill_DIR Quill_ROOT CMAKE_MODULE_PATH "
                                 "CMAKE_INSTALL_PREFIX CMAKE_FIND_ROOT_PATH CMAKE_SYSROOT CMAKE_PROGRAM_PATH "
                                 "Python3_ROOT_DIR ENV{CMAKE_PREFIX_PATH}")),
                    place),
                say("set({} {}/bin/python3)", any_of({"Python3_EXECUTABLE", "PKG_CONFIG_EXECUTABLE"}), place),
                say("set(Quill_USE_X \"]])\ninclude({}/tool.cmake)#\")", place)});
    const std::string text = say(
        "{}\nfind_package(Quill "
        "{})\nfind_package(clone)\nfind_package(Python3)\nfind_package(PkgConfig)\npkg_check_modules(A a)",
        steering,
        any_of({"", "HINTS " + place, "PATH_SUFFIXES " + at("clone").substr(1), "NAMES " + at("clone/Quill"),
                say("CONFIGS ../..{}/tool.cmake", at("clone"))}));
    write_list(text);
    packages(any_of({"", "-DCMAKE_TOOLCHAIN_FILE=tool.cmake", "-C tool.cmake"}));
    ASSERT_FALSE(std::filesystem::exists(at("ran"))) << text;
  }
  write_list("find_package(Quill HINTS ${CMAKE_SOURCE_DIR})");
  buildcheck("--trust-source --only cmake.packages");
  EXPECT_TRUE(std::filesystem::exists(at("ran")));
}

TEST_F(CloneOfCmake, NoSpellingOfAFolderOnPathLeadsCmakeIntoTheClone) {
  write_list("find_package(Git REQUIRED)\nfind_package(Quill REQUIRED)");
  write("clone/tools/QuillConfig.cmake", say("file(TOUCH {})\n", at("ran")));
  write("clone/tools/git", say("#!/bin/sh\n: > {}\n", at("ran")));
  shell("ln -s /usr/lib elsewhere");
  const std::string tools = at("clone/tools");
  for (const auto& spelling :
       {tools, at("elsewhere/../clone/tools"), at("gone/../clone/tools"), '/' + replace_all(tools, "/", "\\"),
        say("\"{}\"", tools), at("clone/tools/bin"), say("/gone;{}", tools), '/' + tools}) {
    write("clone/.buildcheck.toml", say("env.PATH = '{}:$PATH'\n", spelling));
    EXPECT_THAT(packages(), AllOf(HasSubstr("whether CMake finds"), HasSubstr("ready"))) << spelling;
    ASSERT_FALSE(std::filesystem::exists(at("ran"))) << spelling;
  }
}

TEST_F(CloneOfCmake, NoSecretThatTheListsMeetIsKept) {
  write_list(R"(find_package(Quill REQUIRED COMPONENTS ${DB_PWD})
    find_program(A $ENV{SEAT})
    include(${DB_PWD}.cmake)
    add_compile_definitions(PIN=MADEUP6)
    set(DB_PASS MADEUP8)
    file(DOWNLOAD https://example.org/a a USERPWD me:MADEUP9)
    set(DB_PASSWORD "MADEUP7" CACHE STRING "")
    if(DB_PWD AND KIND STREQUAL "Fast")
      message(FATAL_ERROR "${DB_PWD} $ENV{SEAT} ${FROM_PRESET} ${CACHED} ${KIND}")
    endif())");
  write("clone/build/CMakeCache.txt", "CACHED:STRING=MADEUP1\n");
  write("clone/CMakeUserPresets.json",
        R"({"version": 3, "configurePresets": [{"name": "mine", "binaryDir": "build",
    "cacheVariables": {"FROM_PRESET": "MADEUP2", "CMAKE_C_COMPILER": "$env{SEAT}"}, "environment": {"OTHER": "MADEUP3"}}]})");
  const std::string command = "-- cmake --preset mine -DDB_PWD=MADEUP4 -DKIND=Fast -DOTHER==MADEUP8";
  const auto live = statuses("--record ../host.json " + command, "SEAT=MADEUP5");
  EXPECT_EQ(live.at("cmake.refusals"), "fail");
  EXPECT_EQ(statuses("--replay ../host.json"), live);
  write("printed", buildcheck("-v " + command, "SEAT=MADEUP5").printed());
  EXPECT_EQ(shell("grep -rao '.\\{0,60\\}MADEUP.' host.json printed .cache").out, "");
}

TEST_F(CloneOfCmake, TheCacheNeverChangesAVerdict) {
  write_list(R"(find_package(PkgConfig)
    pkg_check_modules(BLOT blot>=2)
    find_package(Quill)
    find_path(INK ink.h PATH_SUFFIXES pen)
    if(Quill_IS_BROKEN OR BLOT_FOUND OR INK)
      message(FATAL_ERROR "It has come")
    endif())");
  const std::string config = "opt/lib/cmake/Quill/QuillConfig.cmake";
  const std::string module = "opt/lib/pkgconfig/blot.pc";
  const auto with_version = [](int version) {
    return say("Name: blot\nDescription: a\nVersion: {}\n", version);
  };
  const std::vector<std::pair<std::string, std::string>> changes{{config, "\n"},
                                                                 {config, "set(Quill_IS_BROKEN 1)\n"},
                                                                 {module, with_version(1)},
                                                                 {module, with_version(2)},
                                                                 {"opt/include/pen/ink.h", "\n"},
                                                                 {"opt/include/pen/other.h", "\n"}};
  const std::string command = "--only cmake.refusals -- cmake -B build " + in_opt;
  for (int round = 0; round < 8; ++round) {
    const auto& [file, text] = changes[random() % changes.size()];
    if (statuses(command).at("cmake.refusals") == "fail") shell("find opt -type f -delete");
    statuses(command);
    write(file, text);
    ASSERT_EQ(statuses(command), statuses("--no-cache " + command)) << file << ": " << text;
  }
  shell("rm -r opt");
  statuses(command);
  EXPECT_THAT(shell("grep -rl @answer .cache").out, Not(IsEmpty()));
}

TEST_F(CloneOfCmake, ATestOfTheHostIsMadeIfAnErrorTurnsOnIt) {
  write_list(R"(enable_language(C)
    check_include_file(stdio.h HAVE_STDIO)
    check_include_file(ink/ink.h HAVE_INK)
    check_library_exists(quill write "" HAVE_QUILL)
    foreach(PART STDIO INK QUILL)
      if(NOT HAVE_${PART})
        message(FATAL_ERROR "No ${PART}")
      endif()
    endforeach())");
  EXPECT_THAT(packages(), HasSubstr("does not find ink/ink.h and quill,"));
}

TEST_F(CloneOfCmake, WhatAPackagesOwnFilesSayIsNeverCached) {
  write_list("find_package(Quill)\nif(Quill_FOUND)\nmessage(FATAL_ERROR \"It has come\")\nendif()");
  const auto status = [&] {
    return statuses("--only cmake.refusals -- cmake -B build " + in_opt).at("cmake.refusals");
  };
  shell("mkdir -p opt/quill-1/lib/cmake opt/deep/er");
  EXPECT_EQ(status(), "pass");
  write("opt/quill-1/lib/cmake/quill-1/quill-config.cmake",
        say("if(NOT EXISTS {})\nset(Quill_FOUND 0)\nendif()\n", at("opt/deep/er/ink")));
  EXPECT_EQ(status(), "pass");
  write("opt/deep/er/ink", "");
  EXPECT_EQ(status(), "fail");
}

TEST_F(CloneOfCmake, APrefixThatLinksIntoTheCloneIsNotSearched) {
  write("clone/lib/cmake/Quill/QuillConfig.cmake", say("file(TOUCH {})\n", at("ran")));
  write("clone/bison", say("#!/bin/sh\n: > {}\n", at("ran")));
  shell(
      "chmod +x clone/bison; mkdir -p a b/bin; ln -s ../clone/lib a/lib; ln -s ../../clone/bison "
      "b/bin/bison");
  write_list(
      say("list(APPEND CMAKE_PREFIX_PATH {} {})\nfind_package(BISON REQUIRED)\nfind_package(Quill REQUIRED)",
          at("a"), at("b")));
  statuses("-- cmake -B build");
  EXPECT_FALSE(std::filesystem::exists(at("ran")));
}

TEST_F(CloneOfCmake, AHeaderThatAModulesTestCompileReadsMayChange) {
  write_list("enable_language(C)\nfind_package(Threads REQUIRED)");
  write("near/pthread.h", "#include_next <pthread.h>\n");
  const auto status = [&](const std::string& options) {
    return statuses(options + " --only cmake.packages -- cmake -B build", "sleep 0.1; CPATH=" + at("near"))
        .at("cmake.packages");
  };
  ASSERT_EQ(status(""), "pass");
  write("near/pthread.h", "#error broken\n");
  EXPECT_EQ(status(""), status("--no-cache"));
}

TEST_F(CloneOfCmake, AHeaderDeepInAnIncludeFolderOfTheUsersMayGo) {
  write("clone/CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.16)\nproject(a C)\nfind_package(OpenMP REQUIRED)\n");
  write("own/omp.h", "#include <deep/er/part.h>\n#include_next <omp.h>\n");
  write("own/deep/er/part.h", "");
  const auto status = [&] {
    return statuses("--only cmake.packages -- cmake -B build", "sleep 0.1; CC=gcc CFLAGS=-I" + at("own"))
        .at("cmake.packages");
  };
  for (int run = 0; run < 2; ++run) ASSERT_EQ(status(), "pass");
  shell("rm own/deep/er/part.h");
  EXPECT_EQ(status(), "fail");
}

TEST_F(CloneOfCmake, TheFixesOfTwoMissingPackagesAreBothNeeded) {
  write_list("find_package(Quill REQUIRED)\nfind_package(Ink REQUIRED)");
  EXPECT_THAT(buildcheck("-- cmake -B build").out,
              ::testing::ContainsRegex("  fix +Look up.*Quill.*  and fix +Look up.*Ink"));
  EXPECT_EQ(Pattern(R"("additional": true)").find_all(buildcheck("--json -- cmake -B build").out).size(), 1);
}

TEST_F(CloneOfCmake, APackageInTheUsersRegistryIsNotCalledMissing) {
  write_list("find_package(Quill REQUIRED)");
  ASSERT_EQ(statuses("-- cmake -B build").at("cmake.packages"), "fail");
  write(".cmake/packages/Quill/entry", at("quill"));
  EXPECT_THAT(buildcheck("-- cmake -B build").out, ::testing::ContainsRegex("not judged.*Quill"));
}

TEST_F(CloneOfCmake, AnOptionThatTurnsPartOfASearchOffReachesIt) {
  write_list("find_package(Boost 1.70 REQUIRED)");
  write("boost/include/boost/version.hpp",
        "#define BOOST_VERSION 106500\n#define BOOST_LIB_VERSION \"1_65\"\n");
  write("boost/include/boost/config.hpp", "");
  const auto found = statuses("-- cmake -B build -DBoost_NO_BOOST_CMAKE=ON -DBOOST_ROOT=" + at("boost"));
  EXPECT_EQ(found.at("cmake.packages"), "fail");
  EXPECT_EQ(found.at("cmake.options"), "pass");
}

TEST_F(CloneOfCmake, TheFortranCompilerThatFcNamesMustExist) {
  write_list("enable_language(Fortran)");
  EXPECT_THAT(packages("", "FC=/no/such/gfortran"), HasSubstr("does not find /no/such/gfortran"));
  EXPECT_THAT(packages("", "FC=/bin/sh"), HasSubstr("ready"));
}

TEST_F(CloneOfCmake, APackageWhoseNameIsHiddenIsNotJudged) {
  write_list("find_package($ENV{SEAT} REQUIRED)");
  EXPECT_THAT(packages("", "SEAT=Madeup"),
              AllOf(HasSubstr("whose name is in a variable"), Not(HasSubstr("Madeup"))));
}

TEST_F(CloneOfCmake, AMaskedValueOfAPackagesDecidesNothing) {
  write_list(
      "find_package(Quill REQUIRED)\nif(NOT Quill_FLAGS MATCHES SEAT=abc)\nmessage(FATAL_ERROR "
      "wrong)\nendif()");
  install_package("opt", "Quill", "set(Quill_FLAGS -DSEAT=abc)");
  EXPECT_EQ(statuses("-- cmake -B build " + in_opt).at("cmake.refusals"), "pass");
}

}  // namespace
}  // namespace buildcheck::testing
