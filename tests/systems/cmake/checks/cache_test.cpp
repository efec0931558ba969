#include "support/paddle_builder.hpp"
#include "systems/cmake/system.hpp"

namespace buildcheck::testing {
namespace {

class CmakeCache : public PaddleBuilder {
 protected:
  void write_cache(const std::string& lines) {
    host.add_file("build/CMakeCache.txt", "# This is the CMakeCache file.\r\n\r\n" + lines);
  }
};

TEST_F(CmakeCache, ASoundOnePassesAndAnUnsetOptionIsNoVersion) {
  EXPECT_THAT(check("cmake.cache"), is("absent"));
  write_cache(
      "//The "
      "compiler\nCMAKE_CXX_COMPILER:FILEPATH=/usr/bin/"
      "c++\nPY_VERSION:BOOL=OFF\nCUDNN_LIBRARY:FILEPATH=CUDNN_LIBRARY-NOTFOUND\n"
      "CMAKE_HOME_DIRECTORY:INTERNAL=/src/paddle\nCMAKE_CACHEFILE_DIR:INTERNAL=/src/paddle/"
      "build\nCMAKE_GENERATOR:INTERNAL=Unix Makefiles\n");
  EXPECT_THAT(check("cmake.cache"), is("pass"));
  EXPECT_THAT(ids_with({"warn", "fail", "error", "skip"}), IsEmpty());
}

TEST_F(CmakeCache, AToolThatIsGoneIsOneFailure) {
  write_cache("PYTHON_EXECUTABLE:FILEPATH=/opt/gone/python3\n");
  EXPECT_THAT(check("cmake.cache"),
              AllOf(is("fail", "build/CMakeCache.txt:3"), offers("rm -rf /src/paddle/build/CMakeCache.txt")));
  EXPECT_THAT(ids_with({"warn", "fail", "skip"}), ElementsAre("cmake.cache"));
  EXPECT_THAT(check("cmake.cache", cmake("-UPYTHON_*")), is("pass"));
  EXPECT_THAT(check("cmake.cache", cmake("--fresh")), is("absent"));
}

TEST_F(CmakeCache, ItsCompilerBeatsTheEnvironmentAndIsTheOneJudged) {
  install_gcc({9, 4, 0}, "-9");
  write_cache("CMAKE_CXX_COMPILER:FILEPATH=/usr/bin/g++-9\n");
  host.set_variable("CXX", "g++");
  EXPECT_THAT(check("cmake.cache"), is("warn", "CXX=g++ is ignored"));
  EXPECT_EQ(check("compiler.version").found, "9.4.0");
  EXPECT_THAT(check("cmake.cache", cmake("-DCMAKE_CXX_COMPILER=g++")),
              is("warn", "forgets the command's other -D"));
  EXPECT_THAT(check("cmake.cache", cmake("-DCMAKE_CXX_COMPILER=g++-9")), is("pass"));
}

TEST_F(CmakeCache, TheSameCompilerUnderAnotherNameIsAChange) {
  write_cache("CMAKE_CXX_COMPILER:FILEPATH=/usr/bin/c++\n");
  EXPECT_THAT(check("cmake.cache", cmake("-DCMAKE_CXX_COMPILER=/usr/bin/g++")),
              AllOf(is("warn", "deletes the cache"), offers_tried("rm -rf")));
}

TEST_F(CmakeCache, AnEmptyEntryKeepsTheEnvironmentOut) {
  write_cache("CMAKE_CXX_FLAGS:STRING=\n");
  host.set_variable("CXXFLAGS", "-march=znver5");
  EXPECT_THAT(check("compiler.flags"), is("pass"));
}

TEST_F(CmakeCache, ANewPyVersionKeepsTheOldInterpreter) {
  write_cache("PY_VERSION:BOOL=3.10\nPYTHON_EXECUTABLE:FILEPATH=/usr/bin/python3\n");
  EXPECT_THAT(check("cmake.cache", cmake("-DPY_VERSION=3.10")), is("pass"));
  EXPECT_THAT(check("cmake.cache", cmake("-DPY_VERSION=3.9")), is("warn", "was found for -DPY_VERSION=3.10"));
}

TEST_F(CmakeCache, OneMadeElsewhereOrForAnotherGeneratorFails) {
  for (const char* line : {"CMAKE_HOME_DIRECTORY:INTERNAL=/old", "CMAKE_CACHEFILE_DIR:INTERNAL=/old/build",
                           "CMAKE_GENERATOR:INTERNAL=Unix Makefiles"}) {
    write_cache(line);
    EXPECT_THAT(check("cmake.cache", cmake("-GNinja")), is("fail", "was made for")) << line;
  }
}

TEST_F(CmakeCache, ADamagedLineIsNamedAndTheOtherChecksRun) {
  write_cache("WITH_MKL:BOOL=ON\nCMAKE_CXX_COMP");
  EXPECT_THAT(check("cmake.cache"), is("fail", "build/CMakeCache.txt:4"));
  EXPECT_THAT(ids_with({"warn", "error", "skip"}), IsEmpty());
  host.add_device("build/CMakeCache.txt");
  EXPECT_THAT(check("cmake.cache"), is("error", "CMakeCache.txt"));
}

TEST_F(CmakeCache, OneInTheCheckoutCannotHaveItsProgramsRun) {
  host.add_program("tools/g++", gcc({12, 2, 0}));
  host.add_program("tools/bin/nvcc", prints(""));
  host.add_program("tools/bin/python3", prints(""));
  write_cache(
      "CMAKE_CXX_COMPILER:FILEPATH=/src/paddle/tools/g++\nWITH_GPU:BOOL=ON\nCUDA_TOOLKIT_ROOT_DIR:PATH=/src/"
      "paddle/tools\n"
      "CMAKE_CUDA_COMPILER:FILEPATH=/src/paddle/tools/bin/nvcc\nCMAKE_PREFIX_PATH:PATH=/src/paddle/tools\n");
  EXPECT_EQ(report().target, "paddle-cuda");
  EXPECT_THAT(check("compiler.selected"), is("skip", "--trust-source"));
  EXPECT_THAT(all_runs(), Not(HasSubstr("/src/paddle/tools")));
}

}  // namespace
}  // namespace buildcheck::testing
