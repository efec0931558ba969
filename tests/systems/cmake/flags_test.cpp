#include "support/paddle_builder.hpp"
#include "systems/cmake/system.hpp"

namespace buildcheck::testing {
namespace {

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

TEST_F(CmakeCompiler, ARejectedFlagIsRemovedHoweverItIsQuoted) {
  host.set_variable("CXXFLAGS", R"(-O2 -march="znver5" '-I/opt/a  b' -march=znver5)");
  EXPECT_THAT(check("compiler.flags"), offers_tried(R"(CXXFLAGS=-O2 '-I/opt/a  b')"));
}

TEST_F(CmakeCompiler, FlagsThatClangTakesFromAVariableAreNamedAsNotJudged) {
  const auto report = [&] { return cli(split("-- " + cmake(""))).out; };
  EXPECT_THAT(report(), Not(HasSubstr("CCC_OVERRIDE_OPTIONS")));
  host.set_variable("CCC_OVERRIDE_OPTIONS", "+-fno-such");
  EXPECT_THAT(report(), HasSubstr("CCC_OVERRIDE_OPTIONS"));
}

}  // namespace
}  // namespace buildcheck::testing
