#include "support/paddle_builder.hpp"
#include "systems/cmake/system.hpp"

namespace buildcheck::testing {
namespace {

using CmakeVersion = PaddleBuilder;

TEST_F(CmakeVersion, TooOldIsMendedByOneThatIsUnpackedAtHome) {
  install_cmake("3.15.0");
  EXPECT_THAT(check("cmake.version"), is("pass"));
  install_cmake("3.12.2");
  EXPECT_THAT(check("cmake.version"), AllOf(is("fail", "needs 3.15 or later"), offers("'cmake>=3.15,<4'")));
  install_cmake("3.16.0", "/home/ada/cmake-3.16.0-Linux-x86_64");
  EXPECT_THAT(check("cmake.version"), offers_tried("/home/ada/cmake-3.16.0-Linux-x86_64/bin/cmake -S"));
}

TEST_F(CmakeVersion, TheFloorIsThisSystemsHoweverTheFileIsWritten) {
  for (const char* text : {"cmake_minimum_required(VERSION 3.26)\n",
                           "\xEF\xBB\xBF CMAKE_MINIMUM_REQUIRED (VERSION 3.26...3.28)\r\n",
                           "if(APPLE AND WITH_ARM)\r\ncmake_minimum_required(VERSION 3.19.2)\r\nelse(APPLE "
                           "AND WITH_ARM)\r\n# why\r\ncmake_minimum_required(VERSION 3.26)"}) {
    host.add_file("CMakeLists.txt", text);
    EXPECT_THAT(check("cmake.version"), is("fail", "needs 3.26 or later")) << text;
  }
}

TEST_F(CmakeVersion, FourFailsOnlyWhileTheTreeAsksForTheOldPolicy) {
  install_cmake("4.1.2");
  EXPECT_THAT(check("cmake.version", cmake("-DCMAKE_POLICY_VERSION_MINIMUM=3.5")), is("fail", "CMP0026"));
  host.add_file("CMakeLists.txt", "cmake_minimum_required(VERSION 3.18)\n");
  EXPECT_THAT(check("cmake.version"), is("pass"));
}

TEST_F(CmakeVersion, WithNoCheckoutTheFixNamesAReleaseThatFits) {
  host.remove("/src/paddle/CMakeLists.txt");
  target = "paddle";
  install_cmake("4.1.2");
  EXPECT_THAT(check("cmake.version"), AllOf(is("fail"), offers("--target paddle@3.3")));
}

TEST_F(CmakeVersion, AnOldTreeLetsThroughOneThatCannotBuildIt) {
  host.add_file("version.txt", "2.1.0");
  host.add_file("CMakeLists.txt", "cmake_minimum_required(VERSION 3.10)\n");
  install_cmake("3.10.2");
  EXPECT_THAT(check("cmake.version"), AllOf(is("warn", "3.15 or later"), offers("cmake>=3.15")));
}

TEST_F(CmakeVersion, MissingBrokenAndHungAreThreeAnswers) {
  host.remove("/usr/bin/cmake");
  EXPECT_THAT(check("cmake.version"), is("fail", "not on PATH"));
  host.add_program("/usr/bin/cmake", fails_with("ModuleNotFoundError: No module named 'cmake'"));
  EXPECT_THAT(check("cmake.version"), is("fail", "No module named"));
  host.add_program("/usr/bin/cmake", hangs());
  EXPECT_THAT(check("cmake.version"), is("error"));
}

using CmakeCommandCheck = PaddleBuilder;

TEST_F(CmakeCommandCheck, SlipsInADefinitionAreMendedToWhatWasMeant) {
  EXPECT_THAT(check("cmake.command", cmake("-Wno-dev --log-level STATUS -D WITH_MKL:BOOL=ON")), is("pass"));
  for (const char* typo : {"-DWITH_MKL = OFF", "-DWITH_MKL OFF", "-D WITH_MKL =OFF", "--DWITH_MKL=OFF",
                           "–DWITH_MKL=OFF", "WITH_MKL=OFF"}) {
    EXPECT_THAT(check("cmake.command", cmake(typo)), AllOf(is("fail"), offers_tried("\n-DWITH_MKL=OFF")))
        << typo;
  }
  for (const char* typo : {"-Dwith_mkl=OFF", "-WITH_MKL=OFF"})
    EXPECT_THAT(check("cmake.command", cmake(typo)), AllOf(is("warn"), offers_tried("-DWITH_MKL=OFF")))
        << typo;
}

TEST_F(CmakeCommandCheck, AJobCountIsRefusedOnlyByNewerVersions) {
  EXPECT_THAT(check("cmake.command", cmake("-j8")),
              AllOf(is("fail", "build step"), offers_tried("remove -j8")));
  install_cmake("3.16.3");
  EXPECT_THAT(check("cmake.command", cmake("-j8")), is("warn"));
}

TEST_F(CmakeCommandCheck, FreshCameIn324AndTheMakeProgramMustExist) {
  EXPECT_THAT(check("cmake.command", cmake("--fresh -DCMAKE_MAKE_PROGRAM=/usr/bin/make")), is("pass"));
  EXPECT_THAT(check("cmake.command", cmake("-DCMAKE_MAKE_PROGRAM=/gone/make")), is("fail", "not installed"));
  install_cmake("3.22.1");
  EXPECT_THAT(check("cmake.command", cmake("--fresh")), is("fail", "no option --fresh"));
}

TEST_F(CmakeCommandCheck, GeneratorLauncherAndSourceFolder) {
  EXPECT_THAT(check("cmake.command", cmake("-G ninja")), AllOf(is("fail"), offers_tried("-GNinja")));
  EXPECT_THAT(check("system.tools", cmake("-GNinja")), AllOf(is("fail", "ninja"), offers("ninja-build")));
  EXPECT_THAT(check("cmake.command", cmake("-DCMAKE_CXX_COMPILER_LAUNCHER=ccache")),
              is("fail", "not installed"));
  EXPECT_THAT(check("cmake.command", "cmake python -DWITH_GPU=OFF"),
              AllOf(is("fail", "no CMakeLists.txt"), offers_tried("-S/src/paddle")));
}

TEST_F(CmakeCommandCheck, TheCommandLeadsToTheCheckoutAndTheBuildFolder) {
  EXPECT_EQ(cmake_of(build("cmake ..")).build_folder.text(), "/src/paddle/build");
  host.add_folder("/work/out");
  host.edit_machine().working_folder = host.path("/work/out");
  EXPECT_EQ(report("cmake ../../src/paddle").source, "/src/paddle");
  EXPECT_EQ(cmake_of(build("cmake ../../src/paddle")).build_folder.text(), "/work/out");
}

TEST_F(CmakeCommandCheck, WhatCannotBeReadIsRefused) {
  for (const char* command :
       {"--preset release", "-Cinit.cmake .", "-D CMAKE_TOOLCHAIN_FILE:FILEPATH=arm.cmake .",
        "--toolchain=arm.cmake .", "--build build"}) {
    EXPECT_EQ(cli(split(say("-- cmake {}", command))).exit_code, 2) << command;
  }
  EXPECT_THAT(cli(split("--target paddle -- bazel build //:all")).err, HasSubstr("does not build paddle"));
}

TEST_F(CmakeCommandCheck, TheJobCountComesFromTheNearestSource) {
  host.set_variable("MAKEFLAGS", "-s -j 40");
  EXPECT_THAT(check("system.memory", cmake()), AllOf(is("warn", "40 jobs: MAKEFLAGS"), offers("-j15")));
  EXPECT_THAT(check("system.memory", cmake("-GNinja")), is("pass", "4 jobs"));
  host.set_variable("CMAKE_BUILD_PARALLEL_LEVEL", "3");
  EXPECT_THAT(check("system.memory", cmake()), is("pass", "3 jobs"));
  EXPECT_THAT(cli({"--build-jobs", "7"}).out, HasSubstr("7 jobs"));
  EXPECT_THAT(check("system.memory", cmake("&& make -j")), is("warn", "no limit"));
}

class CmakeCache : public PaddleBuilder {
 protected:
  void write_cache(const std::string& lines) {
    host.add_file("build/CMakeCache.txt", "# This is the CMakeCache file.\r\n\r\n" + lines);
  }
};

TEST_F(CmakeCache, ASoundOnePassesAndAnUnsetOptionIsNoVersion) {
  EXPECT_THAT(check("cmake.cache"), is("absent"));
  write_cache(
      "//The "
      "compiler\nCMAKE_CXX_COMPILER:FILEPATH=/usr/bin/"
      "c++\nPY_VERSION:BOOL=OFF\nCUDNN_LIBRARY:FILEPATH=CUDNN_LIBRARY-NOTFOUND\n"
      "CMAKE_HOME_DIRECTORY:INTERNAL=/src/paddle\nCMAKE_CACHEFILE_DIR:INTERNAL=/src/paddle/"
      "build\nCMAKE_GENERATOR:INTERNAL=Unix Makefiles\n");
  EXPECT_THAT(check("cmake.cache"), is("pass"));
  EXPECT_THAT(ids_with({"warn", "fail", "error", "skip"}), IsEmpty());
}

TEST_F(CmakeCache, AToolThatIsGoneIsOneFailure) {
  write_cache("PYTHON_EXECUTABLE:FILEPATH=/opt/gone/python3\n");
  EXPECT_THAT(check("cmake.cache"),
              AllOf(is("fail", "build/CMakeCache.txt:3"), offers("rm -rf /src/paddle/build/CMakeCache.txt")));
  EXPECT_THAT(ids_with({"warn", "fail", "skip"}), ElementsAre("cmake.cache"));
  EXPECT_THAT(check("cmake.cache", cmake("-UPYTHON_*")), is("pass"));
  EXPECT_THAT(check("cmake.cache", cmake("--fresh")), is("absent"));
}

TEST_F(CmakeCache, ItsCompilerBeatsTheEnvironmentAndIsTheOneJudged) {
  install_gcc({9, 4, 0}, "-9");
  write_cache("CMAKE_CXX_COMPILER:FILEPATH=/usr/bin/g++-9\n");
  host.set_variable("CXX", "g++");
  EXPECT_THAT(check("cmake.cache"), is("warn", "CXX=g++ is ignored"));
  EXPECT_EQ(check("compiler.version").found, "9.4.0");
  EXPECT_THAT(check("cmake.cache", cmake("-DCMAKE_CXX_COMPILER=g++")),
              is("warn", "forgets the command's other -D"));
  EXPECT_THAT(check("cmake.cache", cmake("-DCMAKE_CXX_COMPILER=g++-9")), is("pass"));
}

TEST_F(CmakeCache, TheSameCompilerUnderAnotherNameIsAChange) {
  write_cache("CMAKE_CXX_COMPILER:FILEPATH=/usr/bin/c++\n");
  EXPECT_THAT(check("cmake.cache", cmake("-DCMAKE_CXX_COMPILER=/usr/bin/g++")),
              AllOf(is("warn", "deletes the cache"), offers_tried("rm -rf")));
}

TEST_F(CmakeCache, AnEmptyEntryKeepsTheEnvironmentOut) {
  write_cache("CMAKE_CXX_FLAGS:STRING=\n");
  host.set_variable("CXXFLAGS", "-march=znver5");
  EXPECT_THAT(check("compiler.flags"), is("pass"));
}

TEST_F(CmakeCache, ANewPyVersionKeepsTheOldInterpreter) {
  write_cache("PY_VERSION:BOOL=3.10\nPYTHON_EXECUTABLE:FILEPATH=/usr/bin/python3\n");
  EXPECT_THAT(check("cmake.cache", cmake("-DPY_VERSION=3.10")), is("pass"));
  EXPECT_THAT(check("cmake.cache", cmake("-DPY_VERSION=3.9")), is("warn", "was found for -DPY_VERSION=3.10"));
}

TEST_F(CmakeCache, OneMadeElsewhereOrForAnotherGeneratorFails) {
  for (const char* line : {"CMAKE_HOME_DIRECTORY:INTERNAL=/old", "CMAKE_CACHEFILE_DIR:INTERNAL=/old/build",
                           "CMAKE_GENERATOR:INTERNAL=Unix Makefiles"}) {
    write_cache(line);
    EXPECT_THAT(check("cmake.cache", cmake("-GNinja")), is("fail", "was made for")) << line;
  }
}

TEST_F(CmakeCache, ADamagedLineIsNamedAndTheOtherChecksRun) {
  write_cache("WITH_MKL:BOOL=ON\nCMAKE_CXX_COMP");
  EXPECT_THAT(check("cmake.cache"), is("fail", "build/CMakeCache.txt:4"));
  EXPECT_THAT(ids_with({"warn", "error", "skip"}), IsEmpty());
  host.add_device("build/CMakeCache.txt");
  EXPECT_THAT(check("cmake.cache"), is("error", "CMakeCache.txt"));
}

TEST_F(CmakeCache, OneInTheCheckoutCannotHaveItsProgramsRun) {
  host.add_program("tools/g++", gcc({12, 2, 0}));
  host.add_program("tools/bin/nvcc", prints(""));
  host.add_program("tools/bin/python3", prints(""));
  write_cache(
      "CMAKE_CXX_COMPILER:FILEPATH=/src/paddle/tools/g++\nWITH_GPU:BOOL=ON\nCUDA_TOOLKIT_ROOT_DIR:PATH=/src/"
      "paddle/tools\n"
      "CMAKE_CUDA_COMPILER:FILEPATH=/src/paddle/tools/bin/nvcc\nCMAKE_PREFIX_PATH:PATH=/src/paddle/tools\n");
  EXPECT_EQ(report().target, "paddle-cuda");
  EXPECT_THAT(check("compiler.selected"), is("skip", "--trust-source"));
  EXPECT_THAT(all_runs(), Not(HasSubstr("/src/paddle/tools")));
}

using CmakeCompiler = PaddleBuilder;

TEST_F(CmakeCompiler, TakesFlagsAndALauncherInItsName) {
  host.set_variable("CXX", "ccache g++ -march=znver5");
  EXPECT_THAT(check("compiler.flags"), AllOf(is("fail", "-march=znver5"), offers_tried("CXX=ccache g++")));
}

TEST_F(CmakeCompiler, ItsOwnFlagsReplaceThoseOfTheEnvironment) {
  host.set_variable("CXXFLAGS", "-O2 -march=znver5");
  EXPECT_THAT(check("compiler.flags"), AllOf(is("fail", "in CXXFLAGS"), offers_tried("CXXFLAGS=-O2")));
  EXPECT_THAT(check("compiler.flags", cmake("-DCMAKE_CXX_FLAGS=-O3")), is("pass"));
}

TEST_F(CmakeCompiler, FlagsAreSplitAsAShellDoesAndTheBuildTypesCount) {
  host.set_variable("CXXFLAGS", R"(-DNAME="a b" '-O2')");
  EXPECT_THAT(check("compiler.flags"), is("pass"));
  EXPECT_THAT(check("compiler.flags", cmake("-DCMAKE_CXX_FLAGS_RELEASE=-march=znver5")),
              is("fail", "znver5"));
  EXPECT_THAT(
      check("compiler.flags", cmake("-DCMAKE_CXX_FLAGS_RELEASE=-march=znver5 -DCMAKE_BUILD_TYPE=Debug")),
      is("pass"));
}

TEST_F(CmakeCompiler, CFilesHaveTheirOwn) {
  host.set_variable("CC", "gcc");
  EXPECT_THAT(check("compiler.selected"), is("pass"));
  install_gcc({14, 2, 0}, "-14");
  host.set_variable("CC", "gcc-14");
  host.set_variable("CFLAGS", "-march=znver5");
  EXPECT_THAT(check("compiler.flags"), is("pass"));
  EXPECT_THAT(check("compiler.selected"),
              AllOf(is("warn", "not the gcc-14"), offers_tried("-DCMAKE_CXX_COMPILER=/usr/bin/g++-14")));
  host.set_variable("CC", "gcc-8");
  EXPECT_THAT(check("compiler.selected"), is("fail", "no C compiler"));
}

}  // namespace
}  // namespace buildcheck::testing
