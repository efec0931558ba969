#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

using CompilerFlags = Builder;

TEST_F(CompilerFlags, ARejectedFlagIsOneFailure) {
  EXPECT_THAT(check("compiler.flags", "--copt=-O3 --copt=-march=znver4"), is("pass", "GCC 12.3 or Clang 16"));
  const std::string command = "--copt=-O3 --copt -march=znver5 --copt=-fno-plt";
  EXPECT_THAT(check("compiler.flags", command),
              AllOf(is("fail", "GCC 14.1 or Clang 19.1"), offers_tried("remove --copt -march=znver5"),
                    offers_tried("CC=/usr/bin/gcc")));
  EXPECT_THAT(ids_with({"fail", "error", "skip"}, command), ElementsAre("compiler.flags"));
}

TEST_F(CompilerFlags, EveryRejectedFlagIsNamedWhereverItGoes) {
  FakeCompiler picky = clang({18, 1, 8});
  picky.rejects = {"-fa", "-fb", "-lnone"};
  host.add_program("/usr/bin/clang", picky);
  add_rc("build --host_cxxopt=-fb");
  EXPECT_THAT(check("compiler.flags", "--copt=-fa --linkopt=-lnone"),
              AllOf(is("fail", "-fa in the command"), is("fail", "-fb in .bazelrc.user:1"),
                    is("fail", "when it links"), offers("sed -i")));
}

TEST_F(CompilerFlags, CommonSlips) {
  EXPECT_THAT(check("compiler.flags", "--copt=-std=c++17"), is("fail", "in C files"));
  EXPECT_THAT(check("compiler.flags", "--copt=AVX2"), is("fail", "not a compiler option"));
  EXPECT_THAT(check("compiler.flags", "--cxxopt=-std=gnu++14"), is("fail", "overrides the c++17"));
  EXPECT_THAT(check("compiler.flags", "--cxxopt=-std=c++14 --cxxopt=-std=c++2a"), is("pass"));
}

TEST_F(CompilerFlags, MovingAFlagToCxxLeavesTheProjectsOwn) {
  add_to_file(".bazelrc", "build --cxxopt=-std=c++17\n");
  EXPECT_THAT(check("compiler.flags", "--copt=-std=c++17"),
              AllOf(offers_tried("remove --copt=-std=c++17\n--cxxopt=-std=c++17"), Not(offers("sed"))));
}

TEST_F(CompilerFlags, TwoWordsInOneOptionAreSplit) {
  add_rc("build --cxxopt='-include cstdint' --copt='-DNAME=a -b'");
  EXPECT_THAT(
      check("compiler.flags"),
      AllOf(is("fail", "one word"), offers("--cxxopt=-include --cxxopt=cstdint"), Not(offers("NAME"))));
}

TEST_F(CompilerFlags, ACrossCompilersFlagsAreNotTriedOnTheHosts) {
  FakeCompiler for_x86 = clang({18, 1, 8});
  for_x86.rejects = {"-mfp16-format=ieee"};
  host.add_program("/usr/bin/clang", for_x86);
  const std::string cross =
      "--crosstool_top=@local_config_embedded_arm//:toolchain --copt=-mfp16-format=ieee";
  EXPECT_THAT(ids_with({"warn", "fail", "error"}, cross), IsEmpty());
  EXPECT_THAT(check("compiler.selected", cross), is("note", "not judged"));
}

}  // namespace
}  // namespace buildcheck::testing
