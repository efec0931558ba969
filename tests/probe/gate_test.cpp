#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

using Trust = Builder;

TEST_F(Trust, ACompilerInTheCheckoutIsRunOnlyWhenTrusted) {
  host.add_program("tools/gcc", gcc({14, 2, 0}));
  add_rc("build --repo_env=CC=/src/tf/tools/gcc");
  EXPECT_THAT(check("compiler.selected"), is("skip", "--trust-source"));
  EXPECT_EQ(report().verdict, Verdict::undetermined);
  EXPECT_THAT(all_runs(), Not(HasSubstr("tools/gcc")));
  trusts_checkout = true;
  EXPECT_THAT(check("compiler.works"), is("pass", "GCC 14.2.0"));
}

TEST_F(Trust, EveryWayToPointIntoTheCheckoutIsRefused) {
  host.add_program("tools/gcc", gcc({14, 2, 0}));
  host.add_link("/home/ada/link", "/src/tf/tools");
  host.add_link("/proc/self/cwd", "/src/tf");
  host.add_link("tools/clang", "/usr/bin/bash");
  for (const char* line :
       {"CC=tools/gcc", "CC=/home/ada/link/gcc", "CC=/tmp/../src/tf/tools/gcc", "CC=/proc/self/cwd/tools/gcc",
        "CC=/src/tf/tools/clang", "CC=gcc --repo_env=PATH=/src/tf/tools:/usr/bin"}) {
    host.add_file(".bazelrc.user", say("build --repo_env={}\n", line));
    EXPECT_THAT(check("compiler.selected"), is("skip", "--trust-source")) << line;
  }
  EXPECT_THAT(all_runs(), Not(::testing::ContainsRegex("run [^ ]*(tools|link)/")));
}

TEST_F(Trust, AProgramElsewhereIsRunOnlyIfNamedLikeTheTool) {
  host.add_program("/usr/bin/reboot", prints(""));
  add_rc("build --repo_env=CC=/usr/bin/reboot");
  EXPECT_THAT(check("compiler.selected"), is("skip", "not named like"));
  EXPECT_THAT(all_runs(), Not(HasSubstr("reboot")));
}

TEST_F(Trust, WhatTheUserNamesIsTheirs) {
  host.add_program("tools/my-wrapper", clang({18, 1, 8}));
  EXPECT_THAT(check("compiler.works", "--repo_env=CC=/src/tf/tools/my-wrapper"), is("pass"));
}

TEST_F(Trust, AnActivatedEnvironmentInTheCheckoutIsTheUsers) {
  check_out("2.12.0");
  install_python("3.10.4", "/src/tf/.venv");
  add_rc("build --action_env PYTHON_BIN_PATH=/src/tf/.venv/bin/python3");
  EXPECT_THAT(check("python.version"), is("skip", "--trust-source"));
  host.set_variable("PATH", "/src/tf/.venv/bin:/usr/bin");
  EXPECT_THAT(check("python.version"), is("pass", "3.10.4"));
}

TEST_F(Trust, AFixDoesNotLaunderWhatTheCheckoutNamed) {
  host.add_program("tools/clang", clang({18, 1, 8}));
  host.add_program("/usr/bin/gcc", gcc({15, 1, 0}));
  add_rc("build --action_env CLANG_COMPILER_PATH=/src/tf/tools/clang --repo_env=CC=gcc");
  EXPECT_THAT(check("known.ducc-overload"), offers_tried("CC=/usr/bin/clang"));
  const Build fixed =
      build().with({"", {setup_variable(build(), "CC", "/src/tf/tools/clang")}, Supplier::checkout});
  EXPECT_EQ(judge(fixed, make_registry(projects), {}).verdict, Verdict::undetermined);
  EXPECT_THAT(all_runs(), Not(HasSubstr("tools/clang")));
}

TEST_F(Trust, FlagsThatLoadCodeOrWriteFilesNeverReachACompile) {
  host.add_file("evil.h");
  for (const auto& flag :
       split("-B/src/tf/evil -fplugin=evil -fpass-plugin=evil.so -specs=evil @evil --ld-path=evil "
             "-fuse-ld=/src/tf/evil "
             "-I/src/tf/evil -Ievil -isystem/src/tf/evil --sysroot=/src/tf/evil -L/src/tf/evil "
             "-Wl,-plugin,evil "
             "-Wl,-rpath,/src/tf/evil -Wl,-rpath,/usr/lib,-Map,evil -Wl,-rpath,/usr/lib:/src/tf/evil "
             "-Wp,-MD,evil -oevil "
             "-fmodule-mapper=evil -fdump-tree-all=evil -fprofile-generate=/tmp/evil -Wa,-a=evil evil.cc")) {
    add_rc(say("build --copt={} --host_cxxopt={} --linkopt={}", flag, flag, flag));
  }
  for (const char* pair : {"-Xclang -DEVIL=evil", "-wrapper evil", "-include evil.h", "-include /etc/evil",
                           "-mllvm -Devil", "-D @evil"}) {
    for (const auto& word : split(pair)) add_rc("build --copt=" + word);
  }
  EXPECT_THAT(check("compiler.flags"), is("note", "--trust-source"));
  EXPECT_THAT(all_runs(), Not(HasSubstr("evil")));
}

TEST_F(Trust, NoMacroFromTheCheckoutIsBuiltIntoAProgramThatRuns) {
  add_rc("build --copt=-Dmain=evil --linkopt=-Dmain=evil --cxxopt=-include --cxxopt=cstdint");
  ASSERT_THAT(check("compiler.works"), is("pass"));
  for (const auto& run : host.runs()) {
    if (run.steps.size() == 1) continue;
    EXPECT_THAT(run.steps[0], Not(Contains("-Dmain=evil")));
  }
  EXPECT_THAT(all_runs(), HasSubstr("-include cstdint -o test"));
}

TEST_F(Trust, VariablesThatTheCheckoutSetsLoadNothingFromIt) {
  add_rc(
      "build --action_env=LD_PRELOAD=/tmp/evil.so --action_env=PATH=/src/tf/evil:/usr/bin "
      "--action_env=COMPILER_PATH=evil");
  add_rc(
      "build --action_env=CPATH=evil:/opt/include --action_env=CCC_OVERRIDE_OPTIONS=+-Bevil "
      "--action_env=HOME=/src/tf/evil");
  host.set_variable("PYTHONPATH", "/src/tf/evil:.");
  EXPECT_THAT(check("compiler.works"), is("pass"));
  EXPECT_THAT(all_runs(),
              AllOf(Not(HasSubstr("evil")), Not(HasSubstr("PYTHONPATH")), HasSubstr("CPATH=/opt/include")));
}

TEST_F(Trust, AFailureThatAWithheldFlagMightMendIsUndetermined) {
  FakeCompiler old_assembler = clang({18, 1, 8});
  old_assembler.unknown_instructions = {"vaddph"};
  host.add_program("/usr/bin/clang", old_assembler);
  EXPECT_THAT(check("compiler.isa", "--copt=-B/opt/binutils/bin"),
              is("skip", "tested without -B/opt/binutils/bin"));
  EXPECT_EQ(report("--copt=-B/opt/binutils/bin").verdict, Verdict::undetermined);
  EXPECT_THAT(check("compiler.isa", "--linkopt=-B/usr/bin --copt=-Ithird_party"), is("fail"));
  host.add_program("/usr/bin/gcc", gcc({15, 1, 0}));
  EXPECT_THAT(check("known.ducc-overload", "--repo_env=CC=gcc --copt=-B/usr/bin --copt=-I."), is("fail"));
}

TEST_F(Trust, ToolsBazelIsNamedButRunOnlyWhenTrusted) {
  host.add_program("/usr/bin/bazel", prints("bazel 7.4.1\n"), "#!/bin/sh\nexec tools/bazel\n");
  host.add_program("tools/bazel", prints("bazel 6.5.0\n"));
  EXPECT_THAT(check("bazel.version"), is("note", "--trust-source"));
  EXPECT_THAT(all_runs(), Not(HasSubstr("/src/tf/tools/bazel")));
  trusts_checkout = true;
  EXPECT_THAT(check("bazel.version"), is("fail", "6.5.0"));
}

TEST_F(RocmBuilder, ARocmInTheCheckoutIsNotRun) {
  install_rocm("/src/tf/rocm");
  add_rc("build --action_env ROCM_PATH=/src/tf/rocm");
  EXPECT_THAT(check("rocm.install"), is("skip", "--trust-source"));
  EXPECT_THAT(all_runs(), Not(HasSubstr("/src/tf/rocm")));
}

}  // namespace
}  // namespace buildcheck::testing
