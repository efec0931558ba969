// A variable that was left set breaks a build that is otherwise sound.

#include "support/builder.hpp"
#include "support/real_machine.hpp"

namespace buildcheck::testing {
namespace {

class LeftOverVariable : public RealMachine {
 protected:
  std::string report(const std::string& variable, const std::string& more_cmake = "") const {
    write("app/CMakeLists.txt", "cmake_minimum_required(VERSION 3.16)\nproject(app C CXX)\n" + more_cmake);
    return shell(say("cd app && {} {} --brief -- cmake -B build", variable, BUILDCHECK_PROGRAM)).out;
  }
};

TEST_F(LeftOverVariable, OneThatHidesAnInstalledLibraryIsNamed) {
  if (!has_program("pkg-config")) GTEST_SKIP() << "needs pkg-config";
  const std::string needs_zlib = "find_package(PkgConfig REQUIRED)\npkg_check_modules(Z REQUIRED zlib)\n";
  EXPECT_THAT(report("PKG_CONFIG_LIBDIR=/nowhere", needs_zlib), HasSubstr("unset PKG_CONFIG_LIBDIR"));
  EXPECT_THAT(report("", needs_zlib), Not(HasSubstr("cmake.packages")));
}

TEST_F(LeftOverVariable, OneThatNamesNoCompilerIsUnset) {
  EXPECT_THAT(report("CXX=g++-99"), HasSubstr("unset CXX"));
}

TEST_F(LeftOverVariable, TheCompilerInUseIsNotOfferedAsAnother) {
  shell("mkdir -p app/build && echo CMAKE_CXX_FLAGS:STRING=-march=natve > app/build/CMakeCache.txt");
  EXPECT_THAT(report("CC=gcc CXX=g++"), AllOf(HasSubstr("-march=natve"), Not(HasSubstr("at /usr/bin/gcc "))));
}

TEST_F(LeftOverVariable, MacrosThatTheCLibraryRefusesAreNamed) {
  EXPECT_THAT(report("CXXFLAGS='-D_FILE_OFFSET_BITS=32 -D_TIME_BITS=64'"),
              HasSubstr("headers refuse -D_FILE_OFFSET_BITS=32"));
  EXPECT_THAT(report("CXXFLAGS='-D_FILE_OFFSET_BITS=64 -D_TIME_BITS=64'"), HasSubstr("ready"));
}

}  // namespace
}  // namespace buildcheck::testing
