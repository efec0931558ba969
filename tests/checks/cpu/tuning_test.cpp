#include "support/paddle_builder.hpp"

namespace buildcheck::testing {
namespace {

using Tuning = Builder;

TEST_F(Tuning, NamesWhatIsUnusedAndTheThreadsForThePhysicalCores) {
  for (int cpu = 0; cpu < 4; ++cpu)
    host.add_file(say("/sys/devices/system/cpu/cpu{}/topology/thread_siblings_list", cpu),
                  cpu % 2 == 0 ? "0,2\n" : "1,3\n");
  EXPECT_THAT(check("cpu.tuning"),
              AllOf(is("note", "sse4.1, sse4.2, avx, avx2, fma and MKL"),
                    offers("--copt=-mavx2 --copt=-mfma"), offers("only on CPUs that have them"),
                    offers("--config=mkl"), offers("OMP_NUM_THREADS=2\n"), offers("KMP_AFFINITY")));
  EXPECT_THAT(check("cpu.tuning", "--copt=-mavx"), is("note", "leaves avx2, fma and MKL"));
  EXPECT_THAT(check("cpu.tuning", "--copt=-march=haswell --config=mkl"), is("pass", "OMP_NUM_THREADS=2"));
}

TEST_F(Tuning, OffersOnlyWhatBothTheCpuAndTheCompilerHave) {
  FakeCompiler compiler = clang({18, 1, 8});
  compiler.rejects = {"-mfma"};
  host.add_program("/usr/bin/clang", compiler);
  EXPECT_THAT(check("cpu.tuning"), AllOf(offers("-mavx2"), Not(offers("-mfma")), Not(offers("avx512"))));
  use_cpu(false);
  EXPECT_THAT(check("cpu.tuning"), AllOf(offers("-msse4.2"), Not(offers("-mavx"))));
}

TEST_F(Tuning, ConfigOptMeansNativeOnlyUpTo24) {
  const std::string command = "bazel build --config=opt --config=mkl //tensorflow:all";
  EXPECT_THAT(check("cpu.tuning", command).summary, HasSubstr("has not meant -march=native since 2.5"));
  check_out("1.12.0");
  host.remove(".tf_configure.bazelrc");
  EXPECT_THAT(check("cpu.tuning", command), is("pass"));
}

TEST_F(RocmBuilder, AGpuBuildIsNotTuned) { EXPECT_THAT(check("cpu.tuning"), is("absent")); }

TEST_F(PaddleBuilder, PaddleUsesAvxAndMklByItself) {
  EXPECT_THAT(check("cpu.tuning", cmake("-DCMAKE_CXX_FLAGS=-O3")),
              AllOf(is("note", "leaves avx2 and fma unused"), offers("-DCMAKE_CXX_FLAGS=-O3 -mavx2 -mfma")));
  EXPECT_THAT(check("cpu.tuning", cmake("-DWITH_MKL=OFF")), offers("-DWITH_MKL=ON"));
}

}  // namespace
}  // namespace buildcheck::testing
