#include "support/project_builder.hpp"

namespace buildcheck::testing {
namespace {

class CmakeSettings : public ProjectBuilder {
 protected:
  CmakeSettings() {
    host.add_file("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.16)
      project(demo CXX)
      option(WITH_INK "" OFF)
      if(WITH_INK)
        message(FATAL_ERROR "No ink yet")
      endif())");
    host.add_file("CMakePresets.json", R"({"version": 4, "include": ["more.json"], "configurePresets": [
      {"name": "lean", "inherits": "base"},
      {"name": "full", "inherits": "base", "cacheVariables": {"WITH_INK": {"type": "BOOL", "value": "$env{INK}"}}, "environment": {"INK": "ON"}},
      {"name": "mac", "condition": {"type": "equals", "lhs": "${hostSystemName}", "rhs": "Darwin"}}]})");
    host.add_file("more.json", R"({"version": 4, "configurePresets": [
      {"name": "base", "hidden": true, "binaryDir": "out/${presetName}", "cacheVariables": {"WITH_INK": false}}]})");
  }
};

TEST_F(CmakeSettings, APresetGivesOptionsThatTheCommandCanOverride) {
  EXPECT_THAT(problems("cmake --preset lean"), IsEmpty());
  EXPECT_THAT(check("cmake.command", "cmake --preset=lean"), is("pass", "/src/project/out/lean"));
  EXPECT_THAT(check("cmake.refusals", "cmake --preset full"),
              AllOf(is("fail", "No ink yet"), offers_tried("-DWITH_INK=OFF")));
}

TEST_F(CmakeSettings, APresetThatCmakeRefusesIsAFailure) {
  EXPECT_THAT(check("cmake.command", "cmake --preset laen"),
              AllOf(is("fail"), offers_tried("--preset=lean")));
  EXPECT_THAT(check("cmake.command", "cmake --preset base"), is("fail", "hidden"));
  EXPECT_THAT(check("cmake.command", "cmake --preset mac"), is("fail", "condition"));
  install_cmake("3.22.1");
  EXPECT_THAT(check("cmake.version", "cmake --preset lean"), is("fail", "3.23"));
  host.add_file("CMakeUserPresets.json", "{,}");
  EXPECT_THAT(check("cmake.command", "cmake --preset lean"), is("fail", "not valid JSON"));
}

TEST_F(CmakeSettings, ACacheScriptGivesOptions) {
  host.add_file("ink.cmake", "set(WITH_INK ON CACHE BOOL \"\")");
  EXPECT_THAT(problems("cmake -C ink.cmake -B build"), ElementsAre("cmake.refusals"));
  EXPECT_THAT(problems("cmake -DWITH_INK=OFF -C ink.cmake -B build"), IsEmpty());
  EXPECT_THAT(check("cmake.command", "cmake -C gone.cmake"), is("fail", "does not exist"));
  host.add_file("cut.cmake", "set(WITH_INK ON");
  EXPECT_THAT(check("cmake.command", "cmake -C cut.cmake"), is("fail", "cannot parse cut.cmake: line 1"));
}

TEST_F(CmakeSettings, AToolchainFileChoosesTheCompiler) {
  host.add_file("board.cmake",
                "set(CMAKE_SYSTEM_NAME Linux)\nset(CMAKE_SYSROOT /opt/board)\nset(CPU "
                "aarch64)\nset(CMAKE_CXX_COMPILER ${CPU}-linux-gnu-g++)");
  for (const char* command : {"cmake --toolchain board.cmake", "CMAKE_TOOLCHAIN_FILE=board.cmake cmake ."})
    EXPECT_THAT(check("compiler.selected", command), is("fail", "aarch64-linux-gnu-g++")) << command;
  host.add_program("/usr/bin/aarch64-linux-gnu-g++", gcc({12, 2, 0}));
  EXPECT_THAT(check("compiler.works", "CXX=gone cmake --toolchain board.cmake"),
              is("pass", "another machine"));
  EXPECT_THAT(all_runs(), HasSubstr("--sysroot=/opt/board"));
  EXPECT_THAT(check("cmake.command", "cmake --toolchain build/conan_toolchain.cmake"),
              AllOf(is("fail"), offers("conan install")));
}

TEST_F(CmakeSettings, TheBuildStepNeedsAFolderThatWasConfiguredToTheEnd) {
  const std::string step = "cmake --build build -j 1";
  EXPECT_THAT(check("cmake.cache", step), is("fail", "not been configured"));
  host.add_file("build/CMakeCache.txt",
                "CMAKE_GENERATOR:INTERNAL=Ninja\nCMAKE_HOME_DIRECTORY:INTERNAL=/src/project\n");
  EXPECT_THAT(
      check("cmake.cache", step),
      AllOf(is("fail", "no build.ninja"), offers_tried("-B /src/project/build && cmake --build build")));
  host.add_file("build/build.ninja");
  EXPECT_THAT(problems(step), IsEmpty());
}

}  // namespace
}  // namespace buildcheck::testing
