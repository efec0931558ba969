#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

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

TEST_F(CompilerWorks, OnlyAMissingCc1plusIsCalledAMissingCompiler) {
  add_rc("build --repo_env=CC=/usr/bin/gcc");
  const auto with_complaint = [&](const std::string& complaint) {
    host.add_program("/usr/bin/gcc", [complaint, sound = gcc({12, 2, 0})](const RunRequest& request) {
      return request.files.contains("test.cc") ? fails_with(complaint)(request) : sound(request);
    });
    return check("compiler.works");
  };
  EXPECT_THAT(
      with_complaint("gcc: fatal error: cannot execute 'cc1plus': execvp: No such file or directory\n"),
      is("fail", "no C++ compiler beside it"));
  EXPECT_THAT(with_complaint("cc1plus: out of memory allocating 65536 bytes\n"),
              is("fail", "cannot compile"));
}

}  // namespace
}  // namespace buildcheck::testing
