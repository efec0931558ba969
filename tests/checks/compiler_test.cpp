#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

using CompilerSelected = Builder;

TEST_F(CompilerSelected, SaysWhichAndWhy) {
  EXPECT_THAT(check("compiler.selected"), is("pass", "/usr/bin/clang, from CC in .tf_configure.bazelrc:2"));
  EXPECT_THAT(check("compiler.selected", "--repo_env=CC=gcc"), is("pass", "GCC 14.2.0"));
}

TEST_F(CompilerSelected, AnExportedCompilerLosesToTheRcFile) {
  host.set_variable("CC", "gcc");
  EXPECT_THAT(check("compiler.selected"),
              AllOf(is("warn", "not the gcc"), offers_tried("--repo_env=CC=/usr/bin/gcc")));
}

TEST_F(CompilerSelected, AMissingOneIsOneFailureAndAnotherIsOffered) {
  host.remove("/usr/bin/clang");
  EXPECT_THAT(check("compiler.selected"),
              AllOf(is("fail", "does not exist"), offers_tried("CC=/usr/bin/gcc"), Not(offers("install"))));
  EXPECT_THAT(ids_with({"fail", "warn", "error"}), ElementsAre("compiler.selected"));
  EXPECT_THAT(check("known.cstdint"), is("skip", "compiler.selected"));
}

TEST_F(CompilerSelected, WithNoClangForConfigureGccIsJudged) {
  host.remove("/usr/bin/clang");
  host.remove(".tf_configure.bazelrc");
  EXPECT_THAT(check("compiler.selected"),
              AllOf(is("warn", "GCC 14.2.0"), offers_tried("export TF_NEED_CLANG=0")));
}

TEST_F(CompilerSelected, ADownloadedOneIsNotAskedOfTheHost) {
  check_out("2.21.0");
  add_rc("build --repo_env USE_HERMETIC_CC_TOOLCHAIN=1");
  host.remove("/usr/bin/clang");
  host.remove("/usr/bin/gcc");
  EXPECT_THAT(check("compiler.selected"), is("note", "downloads Clang 18"));
  EXPECT_THAT(ids_with({"warn", "fail", "error", "skip"}), IsEmpty());
  EXPECT_THAT(check("compiler.flags", "--copt=-march=znver5"), is("warn", "Clang 19.1"));
}

using CompilerVersion = Builder;

TEST_F(CompilerVersion, NewerWarnsAndKnownTooOldFails) {
  EXPECT_THAT(check("compiler.version"), is("pass", "18.1.8"));
  host.add_program("/usr/bin/clang", clang({20, 1, 0}));
  EXPECT_THAT(check("compiler.version"), is("warn", "newer"));
  host.add_program("/usr/bin/clang", clang({14, 0, 6}));
  host.add_program("/usr/lib/llvm-18/bin/clang", clang({18, 1, 8}));
  EXPECT_THAT(check("compiler.version"),
              AllOf(is("fail", "16 or later"), offers_tried("CC=/usr/lib/llvm-18/bin/clang")));
  EXPECT_THAT(check("compiler.works"), is("pass"));
}

TEST_F(CompilerVersion, ACompilerThatBreaksSomethingElseIsPassedOver) {
  host.add_program("/usr/bin/clang", clang({14, 0, 6}));
  host.add_program("/usr/bin/clang-18", clang({18, 1, 8}, 16));
  EXPECT_THAT(check("compiler.version"), offers_tried("CC=/usr/bin/gcc"));
}

using CompilerWorks = Builder;

TEST_F(CompilerWorks, PassesWithTheLinkerThatBazelWouldPick) {
  EXPECT_THAT(check("compiler.works"), is("pass", "-fuse-ld=lld"));
  FakeCompiler only_bfd = clang({18, 1, 8});
  only_bfd.linkers = {"bfd"};
  host.add_program("/usr/bin/clang", only_bfd);
  EXPECT_THAT(check("compiler.works"), is("pass"));
  EXPECT_THAT(check("compiler.works", "--host_linkopt=-fuse-ld=lld"),
              AllOf(is("fail", "cannot link with ld.lld"), offers("install -y lld"),
                    offers_tried("--host_linkopt=-fuse-ld=bfd")));
}

TEST_F(CompilerWorks, ClangTakesAGccThatHasNoHeaders) {
  host.add_program("/usr/bin/clang", FakeCompiler{"clang", {18, 1, 8}, {11, 12}, {12}});
  EXPECT_THAT(check("compiler.works"),
              AllOf(is("fail", "libstdc++ 12 are missing"), offers("libstdc++-12-dev"),
                    offers_tried("--host_copt=--gcc-install-dir=/usr/lib/gcc/x86_64-linux-gnu/11")));
  EXPECT_THAT(ids_with({"fail"}), ElementsAre("compiler.works"));
}

TEST_F(CompilerWorks, ALibraryThatIsTooNewForTheClang) {
  host.add_program("/usr/bin/clang", clang({18, 1, 8}, 16));
  EXPECT_THAT(check("compiler.works"), is("fail", "libstdc++ 16"));
}

TEST_F(CompilerWorks, ProgramsThatLoadTheSystemsOlderLibrary) {
  FakeCompiler own = gcc({14, 2, 0});
  own.needs_own_library = true;
  host.add_program("/opt/gcc/bin/gcc", own);
  host.add_file("/opt/gcc/lib64/libstdc++.so.6");
  add_rc("build --repo_env=CC=/opt/gcc/bin/gcc");
  EXPECT_THAT(check("compiler.works"),
              AllOf(is("fail", "GLIBCXX_3.4.32"), offers_tried("--host_linkopt=-Wl,-rpath,/opt/gcc/lib64")));
  host.set_variable("LD_LIBRARY_PATH", "/opt/gcc/lib64");
  EXPECT_THAT(check("compiler.works"), is("warn", "only with your LD_LIBRARY_PATH"));
}

TEST_F(CompilerWorks, AGccThatLacksTheStandard) {
  host.add_program("/usr/bin/gcc", gcc({4, 8, 5}));
  EXPECT_THAT(check("compiler.works", "--repo_env=CC=gcc"), is("fail", "does not know -std=c++17"));
}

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

using CompilerIsa = Builder;

TEST_F(CompilerIsa, Gcc11LacksFp16AndOnlyLaterReleasesCanLeaveItOut) {
  EXPECT_THAT(check("compiler.isa"), is("pass", "avx512fp16"));
  for (const std::string release : {"2.17.0", "2.18.0"}) {
    check_out(release);
    host.add_program("/usr/bin/gcc", gcc({11, 4, 0}));
    const Seen seen = check("compiler.isa", "--repo_env=CC=gcc");
    EXPECT_THAT(seen, AllOf(is("fail", "avx512fp16"), offers_tried("CC=/usr/bin/clang")));
    EXPECT_EQ(contains(seen.verified, "--define=xnn_enable_avx512fp16=false"), release == "2.18.0");
  }
}

TEST_F(CompilerIsa, AnOldAssemblerIsBlamed) {
  FakeCompiler old_binutils = gcc({14, 2, 0});
  old_binutils.unknown_instructions = {"vdpbf16ps"};
  host.add_program("/usr/bin/gcc", old_binutils);
  EXPECT_THAT(check("compiler.isa", "--repo_env=CC=gcc"), AllOf(is("fail", "assembler"), offers("binutils")));
}

TEST_F(CompilerIsa, Vnniint8FailsOnlyWhereTheCheckoutShowsIt) {
  host.add_program("/usr/bin/gcc", gcc({12, 2, 0}));
  EXPECT_THAT(check("compiler.isa", "--repo_env=CC=gcc"), is("warn", "avxvnniint8"));
  add_to_file(".bazelrc", "build:android --define=xnn_enable_avxvnniint8=false\n");
  EXPECT_THAT(check("compiler.isa", "--repo_env=CC=gcc"), is("fail", "avxvnniint8"));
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

TEST_F(CompilerWorks, AMissingLibcxxIsNotBlamedOnLibstdcxx) {
  host.add_program("/usr/bin/clang", [](const RunRequest& request) -> Result<RunOutput> {
    if (!has(request.steps[0], "-stdlib=libc++") || request.steps.size() == 1)
      return clang({18, 1, 8})(request);
    return RunOutput{.exit_code = 1, .err = "test.cc:1:10: fatal error: 'iostream' file not found\n"};
  });
  EXPECT_THAT(check("compiler.works", "--cxxopt=-stdlib=libc++"),
              AllOf(is("fail", "no libc++"), offers("libc++-18-dev"),
                    offers_tried("remove --cxxopt=-stdlib=libc++")));
}

}  // namespace
}  // namespace buildcheck::testing
