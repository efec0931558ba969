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
  EXPECT_THAT(check("cmake.version", "cmake -B b && cmake --build b"),
              offers_tried("x86_64/bin/cmake --build"));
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

TEST_F(CmakeVersion, OneThatWasCopiedWithoutItsModulesFails) {
  host.add_program("/home/ada/bin/cmake", [](const auto&...) {
    return RunOutput{.out = "cmake version 3.25.1\n", .err = "CMake Error: Could not find CMAKE_ROOT !!!\n"};
  });
  host.set_variable("PATH", "/home/ada/bin:/usr/bin");
  EXPECT_THAT(check("cmake.version"), AllOf(is("fail", "no Modules folder"), offers_tried("/usr/bin/cmake")));
}

}  // namespace
}  // namespace buildcheck::testing
