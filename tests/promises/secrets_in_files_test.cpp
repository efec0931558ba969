// No secret is kept of a build file. A new reader adds its files to `projects`.

#include "promises/clone.hpp"
#include "support/builder.hpp"
#include "support/rocm_rules.hpp"

namespace buildcheck::testing {
namespace {

/// How a kind of file can hold a value that no check reads. "@" stands for the secret.
const Words in_cmake{"set(SEAT @)",
                     R"(set(SEAT "a @" CACHE STRING "@"))",
                     "list(APPEND DEFS SEAT=@)",
                     "# @",
                     "add_definitions(-DSEAT=a>@)",
                     "sign_with(@)",
                     "message(STATUS \"@\")",
                     "set(ENV{SEAT} @)",
                     "set(ROW @)\nif(ROW STREQUAL \"\")\nendif()",
                     "if(BAY STREQUAL \"@\")\nendif()",
                     "file(DOWNLOAD https://example.org/@/a.zip a.zip)",
                     "execute_process(COMMAND login @)"};
const Words in_python{"seat = '@'", "# @", "login('@')", "rows = {'a': ['@']}"};
const Words in_toml{"# @", "[tool.@]\nseat = '@'", "[[own]]\nseat = '@'"};
const Words in_requirements{"# @", "--index-url https://example.org/@/", "a @ https://example.org/@/a.zip",
                            "b --config-settings=seat=@", "-r https://example.org/@/more.txt"};
const Words in_script{"SEAT=@", "# @", ": login @"};

struct PlantedFile {
  std::string name;
  std::string text;
  const Words& ways;
};

struct PlantedProject {
  std::string arguments;
  std::vector<PlantedFile> files;
};

const std::string first_lines = "cmake_minimum_required(VERSION 3.16)\nproject(a C)\n";
const std::vector<PlantedProject> projects{
    {"-- cmake -B out -C first.cmake --toolchain cross.cmake",
     {{"CMakeLists.txt", first_lines + "include(more.cmake)\nfind_package(Nope REQUIRED)", in_cmake},
      {"more.cmake", "", in_cmake},
      {"first.cmake", "", in_cmake},
      {"cross.cmake", "set(CMAKE_C_FLAGS_INIT -O1)", in_cmake}}},
    {"-- pip install -r dev.in .",
     {{"setup.py", "import numpy\next_modules = ['a.cpp']", in_python},
      {"pyproject.toml", "[build-system]\nrequires = ['setuptools']", in_toml},
      {"dev.in", "numpy", in_requirements},
      {".python-version", "system", in_toml}}},
    {"-- bazel build //a:bb", {{"a/BUILD", "cc_library(name = 'b')", in_python}}},
    {"--target tensorflow-rocm",
     {{"configure.py", "", in_python},
      {"configure", "#!/bin/sh", in_script},
      {"WORKSPACE", "", in_python},
      {"tensorflow/BUILD", "", in_python},
      {"tensorflow/tf_version.bzl", "TF_VERSION = '2.20.0'", in_python},
      {"third_party/gpus/rocm_configure.bzl", small_rocm_rule, in_python},
      {"third_party/gpus/find_rocm_config.py", small_rocm_finder, in_python},
      {"third_party/gpus/crosstool/clang/bin/crosstool_wrapper_driver_rocm.tpl", "#!/usr/bin/env python3",
       in_python},
      {"../bin/bazel", "#!/bin/sh\necho 'bazel 7.4.1'", in_script}}}};

class SecretsInFiles : public Clone {
 protected:
  void plant(const PlantedFile& file) {
    std::string text = file.text + '\n';
    for (int line = 0; line < 4; ++line) {
      static const Pattern mark("(?<! )@|@(?! )");
      text += mark.replace(any_of(file.ways), say("madeup{}", random())) + '\n';
    }
    write("clone/" + file.name, text);
  }

  std::string secrets_in_snapshot() const { return shell("grep -aio '.\\{0,60\\}MADEUP.*' host.json").out; }
};

TEST_F(SecretsInFiles, NoneIsKeptHoweverItIsWritten) {
  for (std::size_t round = 0; round < 3 * projects.size(); ++round) {
    const auto& [arguments, files] = projects[round % projects.size()];
    start_afresh();
    shell("rm clone/CMakeLists.txt");
    for (const auto& file : files) plant(file);
    const auto live = statuses("--record ../host.json " + arguments);
    EXPECT_EQ(secrets_in_snapshot(), "") << arguments;
    EXPECT_EQ(statuses("--replay ../host.json"), live) << arguments;
    EXPECT_THAT(buildcheck("--json " + arguments).out, Not(HasSubstr("madeup"))) << arguments;
  }
}

TEST_F(SecretsInFiles, TheirTextIsKeptOnlyWhenAskedFor) {
  write("clone/CMakeLists.txt", first_lines + "if(WITH_X)\nmessage(FATAL_ERROR No)\nendif() # MADEUP1\n");
  EXPECT_EQ(buildcheck("--record ../host.json --with-files -- cmake -B out").exit_code, 0);
  EXPECT_THAT(secrets_in_snapshot(), HasSubstr("MADEUP1"));
  EXPECT_EQ(statuses("--replay ../host.json -- cmake -B out -DWITH_X=ON").at("cmake.refusals"), "fail");

  EXPECT_EQ(buildcheck("--record ../host.json -- cmake -B out").exit_code, 0);
  EXPECT_EQ(secrets_in_snapshot(), "");
  EXPECT_EQ(statuses("--replay ../host.json -- cmake -B out -DWITH_X=ON").at("snapshot.complete"), "skip");
}

TEST_F(SecretsInFiles, AValueIsShownIfTheListsChooseByItAndNotIfTheyOnlyHoldIt) {
  write("clone/CMakeLists.txt", first_lines + R"(set(SEAT madeup CACHE STRING "")
set(SSL_CHOICES OpenSSL mbedTLS)
if(SSL IN_LIST SSL_CHOICES)
  message(FATAL_ERROR "No ${SSL} for ${SEAT}")
endif()
)");
  write("clone/out/CMakeCache.txt", "SEAT:STRING=madeup\n");
  for (const char* more : {"", "-DSEAT=madeup"}) {
    const auto run = buildcheck(say("--json --record ../host.json -- cmake -B out -DSSL=mbedTLS {}", more));
    EXPECT_THAT(run.out,
                AllOf(HasSubstr("-DSSL=mbedTLS"), HasSubstr("No mbedTLS for ***"), Not(HasSubstr("madeup"))));
    EXPECT_EQ(secrets_in_snapshot(), "");
    EXPECT_EQ(statuses("--replay ../host.json").at("cmake.refusals"), "fail");
  }
}

TEST_F(SecretsInFiles, TheFlagsOfAToolchainFileAreReadAndReplayed) {
  write("clone/cross.cmake", "set(CMAKE_CXX_FLAGS_INIT \"-fno-such-flag -DSEAT=MADEUP1\")\n");
  buildcheck("--record ../host.json -- cmake -B out --toolchain cross.cmake");
  EXPECT_EQ(secrets_in_snapshot(), "");
  EXPECT_THAT(buildcheck("--replay ../host.json").out, HasSubstr("-fno-such-flag in cross.cmake"));
}

TEST_F(SecretsInFiles, NoneIsKeptOfASitesProgramOrItsArguments) {
  write("bin/seats", "#!/bin/sh\n[ \"$1\" = MADEUP1 ] && echo 'seats 2.5 for MADEUP2'\n");
  write("site.toml",
        "[[check]]\nid = 'site.a'\nkind = 'program'\nprogram = 'seats'\narguments = ['MADEUP1']\nversion = "
        "'>=2'\n");
  EXPECT_EQ(statuses("--config ../site.toml --record ../host.json -- cmake -B out").at("site.a"), "pass");
  EXPECT_EQ(secrets_in_snapshot(), "");
  EXPECT_EQ(statuses("--replay ../host.json").at("site.a"), "pass");
}

TEST_F(SecretsInFiles, NoneIsKeptOfAPackagesOwnWaysToSetAMacroOrAnOption) {
  write("clone/CMakeLists.txt",
        "project(a CXX)\nadd_library(a a.cc)\ntarget_compile_definitions(a PRIVATE LIC=\"MADEUP1\")\n"
        "set_target_properties(a PROPERTIES COMPILE_DEFINITIONS \"LIC=MADEUP2\")\nset(ENV{API_TOKEN} "
        "MADEUP3)\n");
  write("clone/setup.py", "Extension('a', ['a.c'], define_macros=[('SEAT', 'MADEUP4')])\n");
  write(
      "clone/pyproject.toml",
      "[build-system]\nrequires = ['scikit-build-core']\n[tool.scikit-build.cmake.define]\nSEAT = 'MADEUP5'\n"
      "API_TOKEN = { env = 'T', default = 'MADEUP6' }\n[tool.own]\ntoken = \"MADEUP7\"\n");
  write("clone/all.txt", "other --config-settings=cmake.define.SEAT=MADEUP8\n.\n");
  for (const char* command :
       {"pip install -r all.txt", "python3 setup.py build_ext --seat MADEUP9 -pMADEUP10",
        "cmake -B out '-DCMAKE_CXX_FLAGS=-DKEY(x)=MADEUP11'"}) {
    const auto live = statuses(say("--record ../host.json -- {}", command));
    EXPECT_EQ(secrets_in_snapshot(), "") << command;
    EXPECT_EQ(statuses("--replay ../host.json"), live) << command;
  }
}

TEST_F(SecretsInFiles, NoneIsKeptOfOtherToolsSettings) {
  write("clone/CMakeLists.txt", "cmake_minimum_required(VERSION 3.16)\nproject(a NONE)\n");
  write("clone/pyproject.toml",
        "[tool.pytest.ini_options]\nenv = [\n  'SEAT=MADEUP1',\n]\n[[tool.uv.index]]\nrow = 'MADEUP2'\n"
        "[project]\nname = 'a'\nrequires-python = '>=9'\n");
  write("clone/setup.py", "DB_PWD = 'MADEUP3'\n");
  write("clone/CMakeUserPresets.json", R"({"version": 3, "configurePresets": [{"name": "a", "binaryDir": "b",
      "vendor": {"ide": {"seat": "MADEUP4}", "rows": ["MADEUP5"]}}}]})");
  for (const char* command : {"pip install .", "cmake --preset a"}) {
    const auto live = statuses(say("--record ../host.json -- {}", command));
    EXPECT_EQ(secrets_in_snapshot(), "") << command;
    EXPECT_EQ(statuses("--replay ../host.json"), live) << command;
  }
}

TEST_F(SecretsInFiles, NoMacroIsKeptHoweverItIsWrittenAndTheSnapshotStillParses) {
  write("clone/CMakeLists.txt", R"-(cmake_minimum_required(VERSION 3.16)
project(a C)
add_definitions(-DA="MADEUP1 MADEUP2" "-DB=\"MADEUP3\"" -D C=MADEUP4 /DD=MADEUP5)
add_compile_definitions(-DE="MADEUP6" $<$<CONFIG:Debug>:F=MADEUP7>)
add_definitions(-DDB_PWD="MADEUP8")
add_definitions(-DAPI_TOKEN=MADEUP9)
)-");
  for (const char* compiler : {"gcc", "clang"}) {
    const std::string wrapper =
        write("bin/cc", say("#!/bin/sh\nexec {} -DSEAT=MADEUP10 '-DROW=\"a MADEUP11\"' \"$@\"\n", compiler));
    const auto live = statuses("--record ../host.json -- cmake -B out", "CC=" + wrapper);
    EXPECT_EQ(secrets_in_snapshot(), "") << compiler;
    EXPECT_EQ(statuses("--replay ../host.json"), live);
  }
}

TEST_F(SecretsInFiles, NoneIsCachedOfAnInstalledPackage) {
  write("prefix/lib/cmake/Quill/QuillConfig.cmake", "set(Quill_SEAT MADEUP1)\n");
  write("prefix/lib/pkgconfig/ink.pc", "Name: ink\nDescription: a\nVersion: 1\nCflags: -DSEAT=MADEUP2\n");
  for (const char* search :
       {"find_package(Quill REQUIRED)", "find_package(PkgConfig)\npkg_check_modules(INK REQUIRED ink)"}) {
    write("clone/CMakeLists.txt", first_lines + search);
    EXPECT_EQ(
        statuses("-- cmake -B out", "sleep 0.1; CMAKE_PREFIX_PATH=" + at("prefix")).at("cmake.packages"),
        "pass");
    EXPECT_EQ(shell("grep -rl MADEUP .cache").out, "") << search;
  }
}

}  // namespace
}  // namespace buildcheck::testing
