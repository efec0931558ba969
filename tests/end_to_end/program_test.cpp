#include "support/end_to_end.hpp"

// The built program, with this machine's own compilers and Python.

namespace buildcheck::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

TEST_F(EndToEnd, RealCompilersWorkAndRejectABadFlag) {
  for (const std::string compiler : {"gcc", "clang"}) {
    if (!has_program(compiler)) GTEST_SKIP() << "no " << compiler;
    const Json json =
        report(option(say("--repo_env=CC={} --copt=-O2 --copt=-march=nonesuch --copt=-Wall", compiler)));
    EXPECT_EQ(check(json, "compiler.works")["status"], "pass") << json;
    EXPECT_EQ(check(json, "compiler.flags")["found"], "-march=nonesuch");
    EXPECT_EQ(check(json, "compiler.flags")["fixes"][0]["verified"], true);
    EXPECT_THAT(shell(compiler + " --version").out,
                HasSubstr(check(json, "compiler.version")["found"].get<std::string>()));
  }
}

TEST_F(EndToEnd, RealCompilersFailWithoutTheirHeadersOrLinker) {
  EXPECT_THAT(check(report(option("--cxxopt=-nostdinc++")), "compiler.works")["summary"].get<std::string>(),
              HasSubstr("finds no C++ library"));
  write("headers/vector", "#error shadowed\n");
  EXPECT_EQ(
      check(report(option("--action_env=CPLUS_INCLUDE_PATH=" + at("headers"))), "compiler.works")["status"],
      "fail");
  const Json linker = check(report(option("--linkopt=-fuse-ld=nonesuch")), "compiler.works");
  EXPECT_THAT(linker["summary"].get<std::string>(), HasSubstr("cannot link with ld.nonesuch"));
  EXPECT_EQ(linker["fixes"][0]["verified"], true);
}

TEST_F(EndToEnd, EachKnownClashIsDecidedByARealCompile) {
  for (const char* release : {"2.4.0", "2.12.0", "2.18.0"}) {
    write("tf/tensorflow/tools/pip_package/setup.py", say("_VERSION = '{}'\n", release));
    const Json json = report("--only 'known.*,compiler.isa'");
    EXPECT_EQ(json["summary"]["error"], 0) << json;
    for (const auto& entry : json["checks"]) {
      if (entry["status"] == "fail" && entry["id"] == "known.numeric-limits") {
        EXPECT_EQ(entry["fixes"][0]["verified"], true);
      }
    }
  }
}

TEST_F(EndToEnd, NothingFromTheCheckoutRunsAndNothingIsLeftBehind) {
  const std::string marker = at("was-run");
  for (const char* name : {"bazel", "as", "ld", "gcc"})
    write(say("tf/tools/{}", name), say("#!/bin/sh\n: > {}\n", marker));
  for (const char* name : {"sitecustomize", "pkgutil", "numpy"})
    write(say("tf/{}.py", name), say("open('{}', 'w')\n", marker));
  write("bin/bazel", "#!/bin/sh\n[ -x tools/bazel ] && exec tools/bazel\necho 'bazel 5.3.0'\n");
  write("tf/.tf_configure.bazelrc",
        say("build --copt=-B{} --action_env=PATH={}:/usr/bin --action_env=PYTHONPATH={}\n", at("tf/tools"),
            at("tf/tools"), at("tf")));
  const std::string before = shell("find tf tmp").out;
  const Json json = report(option("--repo_env=PATH=/usr/bin"));
  EXPECT_EQ(check(json, "compiler.works")["status"], "pass") << json;
  EXPECT_THAT(shell("python3 -V").out, HasSubstr(check(json, "python.version")["found"].get<std::string>()));
  EXPECT_FALSE(std::filesystem::exists(marker));
  EXPECT_EQ(shell("find tf tmp").out, before);
}

TEST_F(EndToEnd, AnInterruptKillsItsProgramsAndRemovesItsFiles) {
  write("bin/bazel", say("#!/bin/sh\nsleep 600 & echo $! > {}\nwait\n", at("pid")));
  for (const auto& [signal, code] : {std::pair{"INT", "130"}, {"TERM", "143"}}) {
    const RunOutput output =
        shell(say("rm -f pid; {} & until [ -s ../pid ]; do sleep .05; done; kill -{} $!; wait $!; echo $?",
                  line("--only bazel.version --timeout 500"), signal));
    EXPECT_EQ(trim(output.out), code);
    EXPECT_TRUE(dies("pid"));
    EXPECT_TRUE(std::filesystem::is_empty(folder / "tmp"));
  }
}

TEST_F(EndToEnd, AHungProgramIsAnErrorAndTheRestIsJudged) {
  write("bin/bazel", "#!/bin/sh\nsleep 600\n");
  const Json json = report("--timeout 0.5 --only 'bazel.*'");
  EXPECT_EQ(json["verdict"], "undetermined");
  EXPECT_EQ(check(json, "bazel.command")["status"], "pass");
}

TEST_F(EndToEnd, EveryTargetsReportIsValidWithNoCheckout) {
  for (const char* target : {"tensorflow", "tensorflow-rocm"}) {
    const Json json = report(say("--target {} --scope image --redact --label a=b", target), "cd ..;");
    EXPECT_EQ(json["target"]["release_from"], "default");
    EXPECT_EQ(json["invocation"]["source"], nullptr);
  }
}

TEST_F(EndToEnd, WritesFilesBesideStdoutOrFailsWithNothingPrinted) {
  const RunOutput output = shell(line("--only 'bazel.*' --write json=../a.json --write text=../a.txt"));
  EXPECT_EQ(read_file(at("a.txt")), output.out);
  EXPECT_EQ(Json::parse(read_file(at("a.json")))["verdict"], "ready");
  const RunOutput refused = shell(line("--only 'bazel.*' --write json=/nowhere/a.json"));
  EXPECT_EQ(std::pair(refused.exit_code, refused.out), std::pair(2, std::string()));
}

TEST_F(EndToEnd, ThePlanRunsAndKeepsEveryWord) {
  write("bin/bazel",
        "#!/bin/sh\n[ \"$1\" = --version ] && exec echo bazel 5.3.0\nprintf '[%s]' \"$OWN\" \"$@\"\n");
  const std::string words =
      R"-(OWN='a $b' bazel build //tensorflow:all --copt='-DA="$(id)"; it'\''s' $'--define=a=\nb' -j 512)-";
  const RunOutput output = shell(line("plan --only system.memory --output ../plan.sh -- " + words) +
                                 "; cd /; sh " + at("plan.sh"));
  EXPECT_THAT(output.out,
              ::testing::StartsWith(
                  "[a $b][build][//tensorflow:all][--copt=-DA=\"$(id)\"; it's][--define=a=\nb][--jobs="));
}

TEST_F(EndToEnd, ExplainReadsARealCompilerThroughAPipe) {
  write("a.cc", "uint32_t count;\n");
  const std::string compile = "LC_ALL=C.UTF-8 g++ -fdiagnostics-color=always -c ../a.cc 2>&1 |";
  EXPECT_EQ(Json::parse(shell(line("explain --json -", compile)).out)["causes"][0]["check"], "known.cstdint");
}

TEST_F(EndToEnd, TheExamplePluginGetsTheBuildAndTheEnvironment) {
  const std::string plugin = "--only 'site.*,cpu.features' --plugin " BUILDCHECK_REPOSITORY
                             "/examples/licence-plugin --target tensorflow-rocm";
  EXPECT_EQ(check(report(plugin), "site.licence")["status"], "fail");
  EXPECT_EQ(check(report(plugin, "LICENCE_SERVER=a"), "site.licence")["status"], "pass");
}

TEST_F(EndToEnd, ItsOwnCheckoutIsJudgedAsACmakeProject) {
  const Json json =
      report("--target cmake --scope image --source " BUILDCHECK_REPOSITORY " -- cmake -B " + at("own"));
  EXPECT_EQ(check(json, "cmake.version")["required"], ">=3.21");
  EXPECT_EQ(check(json, "compiler.works")["status"], "pass") << json;
}

TEST_F(EndToEnd, TheDriverForCIsNotBlamedOnTheLinker) {
  const Json works =
      check(report("--target cmake --only compiler.works -- CXX=gcc cmake ."), "compiler.works");
  EXPECT_THAT(works["summary"].get<std::string>(), HasSubstr("driver for C"));
  EXPECT_EQ(works["fixes"][0]["verified"], true);
}

TEST_F(EndToEnd, TheAffinityMaskLimitsTheJobs) {
  const Json json = report("--only system.memory",
                           R"-(taskset -c "$(grep -oP 'Cpus_allowed_list:\s+\K\d+' /proc/self/status)")-");
  EXPECT_THAT(check(json, "system.memory")["evidence"][0].get<std::string>(), HasSubstr("1 job:"));
}

#ifdef __x86_64__
TEST_F(EndToEnd, CpuFeaturesAgreeWithTheKernel) {
  const Words kernel = split(shell("grep -m1 ^flags /proc/cpuinfo").out);
  const auto features = report("--only cpu.features")["host"]["cpu_features"].get<Words>();
  for (const char* name : {"ssse3", "avx", "avx2", "fma", "bmi2", "avx512f", "avx512bw", "avx512vl"})
    EXPECT_EQ(has(features, name), has(kernel, name)) << name;
}

// A sanitizer does not start under qemu.
#if BUILDCHECK_IS_STATIC
TEST_F(EndToEnd, EmulatedCpus) {
  if (!has_program("qemu-x86_64")) GTEST_SKIP() << "no qemu-user";
  for (const auto& [cpu, status] : {std::pair{"Nehalem", "fail"},
                                    {"Haswell,-xsave", "fail"},
                                    {"Haswell", "pass"},
                                    {"EPYC-Rome", "pass"}}) {
    const Json json =
        report("--only 'cpu.*' " + option("--host_copt=-mavx2"), say("qemu-x86_64 -cpu {}", cpu));
    EXPECT_EQ(check(json, "cpu.flags")["status"], status) << cpu;
    EXPECT_THAT(json["host"]["cpu_features"].get<Words>(), Contains("sse4.2")) << cpu;
  }
}
#endif
#endif

TEST_F(EndToEnd, RealCmakePythonAndNvccAreAsked) {
  if (!shell("test -x /usr/local/cuda/bin/nvcc && command -v cmake").succeeded())
    GTEST_SKIP() << "no CUDA toolkit";
  const std::string command =
      "--target paddle-cuda -- CUDACXX=/usr/local/cuda/bin/nvcc cmake . -DWITH_GPU=ON "
      "-DCUDA_ARCH_NAME=Manual -DCUDA_ARCH_BIN=";
  const Json json = report(command + "80,21");
  for (const auto& [id, program] : {std::pair{"cmake.version", "cmake"},
                                    {"python.version", "python3"},
                                    {"cuda.toolkit", "/usr/local/cuda/bin/nvcc"}}) {
    EXPECT_THAT(shell(say("{} --version", program)).out,
                HasSubstr(check(json, id)["found"].get<std::string>()))
        << id;
  }
  write("kernel.cu", "__global__ void kernel() {}\n");
  EXPECT_EQ(check(json, "cuda.host-compiler")["status"] == "pass",
            shell("/usr/local/cuda/bin/nvcc -c kernel.cu").succeeded());
  EXPECT_THAT(check(json, "cuda.architectures")["summary"].get<std::string>(),
              HasSubstr("cannot build for 21;"));
}

}  // namespace
}  // namespace buildcheck::testing
