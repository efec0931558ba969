#include "support/fake_cuda.hpp"
#include "support/paddle_builder.hpp"

namespace buildcheck::testing {
namespace {

using Paddle = PaddleBuilder;

TEST_F(Paddle, ASoundHostHasNoProblemAndStartsPythonOnce) {
  EXPECT_THAT(cli({"--strict"}).out,
              AllOf(HasSubstr("paddle 3.0.0 (from version.txt)"), HasSubstr("ready: no problems")));
  EXPECT_EQ(std::ranges::count(host.runs(), "/usr/bin/python3",
                               [](const RunRequest& run) { return run.steps[0][0]; }),
            1);
}

TEST_F(Paddle, AHostedNotebookWithAnOldCmakeAnotherPipAndNoCtest) {
  host.add_file("version.txt", "2.4.0");
  host.add_file("CMakeLists.txt", "cmake_minimum_required(VERSION 3.15)");
  install_cmake("3.12.2");
  install_cmake("3.16.0", "/opt/cmake-3.16");
  host.add_program("/opt/cmake-3.16/bin/ctest", prints(""));
  install_paddle_python("3.7.4", "/usr/local");
  host.remove("/usr/local/bin/pip");
  const std::string command = "cmake .. -DPY_VERSION=3.7 -DWITH_GPU=OFF -DWITH_TESTING=ON";
  EXPECT_THAT(check("cmake.version", command),
              AllOf(is("fail", "3.12.2"), offers_tried("/opt/cmake-3.16/bin/cmake ..")));
  EXPECT_THAT(check("python.pip", command),
              AllOf(is("warn", "another Python (3.10)"),
                    offers("python3.7 -m pip install -r /src/paddle/python/requirements.txt")));
  EXPECT_THAT(check("system.tools", command),
              AllOf(is("warn", "ctest"), offers_tried("export PATH=/opt/cmake-3.16/bin:")));
  EXPECT_THAT(check("system.tools", cmake()), is("pass"));
}

TEST_F(Paddle, ATreeWithNoVersionFileIsDatedByItsBranchOrContent) {
  host.remove("version.txt");
  EXPECT_THAT(check("source.release"), is("note", "looks like that of Paddle 2.6"));
  target = "paddle@2.5";
  EXPECT_EQ(report().release, "2.5");
  target.clear();
  host.add_file(".git/HEAD", "ref: refs/heads/release/2.4\n");
  EXPECT_THAT(check("source.release"), is("pass", "Paddle 2.4"));
}

TEST_F(Paddle, PyVersionIsOnlyAMinimum) {
  EXPECT_THAT(check("python.version", cmake("-DPY_VERSION=3.10")), is("pass"));
  EXPECT_THAT(check("python.version", cmake("-DPY_VERSION=3.8")),
              AllOf(is("warn", "builds the wheel for that"), offers_tried("-DPY_VERSION=3.10")));
  EXPECT_THAT(check("python.version", cmake("-DPY_VERSION=3.12")), is("fail", "unsuitable version"));
  EXPECT_THAT(check("python.version", cmake("-DPY_VERSION=3.7")), is("fail", "below the 3.8"));
  EXPECT_THAT(check("python.version", cmake("-DPY_VERSION=3")), is("fail", "a major and a minor"));
  install_paddle_python("3.12.3", "/home/ada/.pyenv/versions/3.12.3");
  EXPECT_THAT(check("python.version", cmake("-DPY_VERSION=3.12")),
              offers_tried("-DPYTHON_EXECUTABLE=/home/ada/.pyenv/versions/3.12.3/bin/python3.12"));
  EXPECT_THAT(check("python.version",
                    cmake("-DPY_VERSION=3.12 -DCMAKE_PREFIX_PATH=/home/ada/.pyenv/versions/3.12.3")),
              is("pass", "3.12.3"));
  EXPECT_THAT(check("python.version", cmake("-DWITH_PYTHON=OFF")), is("absent"));
}

TEST_F(Paddle, PythonsHeadersAndLibraryMayBeGiven) {
  EXPECT_THAT(
      check("python.headers",
            cmake("-DPYTHON_INCLUDE_DIR=/usr/include/python3.10 -DPYTHON_LIBRARY=/usr/lib/libpython3.10.so")),
      is("pass"));
  EXPECT_THAT(check("python.headers", cmake("-DPYTHON_INCLUDE_DIR=/usr/include")),
              AllOf(is("fail", "no Python.h"), offers_tried("=/usr/include/python3.10")));
  EXPECT_THAT(check("python.headers", cmake("-DPYTHON_LIBRARY=/usr/lib")),
              AllOf(is("warn", "a folder"), offers_tried("libpython3.10.so")));
  host.add_file("/opt/old/Python.h");
  host.add_file("/opt/old/patchlevel.h",
                "#define PY_MAJOR_VERSION        3\n#define PY_MINOR_VERSION        8\n");
  EXPECT_THAT(check("python.headers", cmake("-DPYTHON_INCLUDE_DIR=/opt/old")),
              is("warn", "is of Python 3.8"));
  host.remove("/usr/lib/libpython3.10.so");
  EXPECT_THAT(check("python.headers"), AllOf(is("fail", "libpython3.10"), offers("python3.10-dev")));
}

TEST_F(Paddle, RequirementsAreReadWithTheirMarkersAndBounds) {
  host.add_file("python/requirements.txt",
                "\xEF\xBB\xBFNumPy >= 1.21, <2 # arrays\r\npywin32; platform_system == 'Windows'\r\n");
  EXPECT_THAT(check("python.packages"), is("pass"));
  add_to_file("python/requirements.txt", "protobuf~=3.20.2\n");
  EXPECT_THAT(check("python.packages"), AllOf(is("warn", "protobuf 4.25.3"), offers("'protobuf~=3.20.2'")));
  add_to_file("python/requirements.txt", "networkx=>3\n");
  EXPECT_THAT(check("python.packages"),
              AllOf(is("fail", "python/requirements.txt:4"), is("fail", "protobuf 4.25.3")));
}

TEST_F(Paddle, AListedPackageIsNeededOnlyWhereTheBuildImportsTheResult) {
  add_to_file("python/requirements.txt", "networkx\n");
  EXPECT_THAT(check("python.packages"),
              AllOf(is("fail", "no networkx"), offers("/usr/bin/python3 -m pip install networkx")));
  host.set_variable("SKIP_STUB_GEN", "ON");
  EXPECT_THAT(check("python.packages"), is("warn", "no networkx"));
}

TEST_F(Paddle, PackagesThatItNeedsAndDoesNotList) {
  std::erase(packages, "PyYAML-6.0.1");
  std::ranges::replace(packages, std::string("setuptools-69.0.0"), std::string("setuptools-20.7.0"));
  install_paddle_python("3.10.12", "/usr");
  EXPECT_THAT(check("python.packages"), AllOf(is("warn", "no pyyaml"), is("warn", "setuptools 20.7.0")));
  std::erase(packages, "wheel-0.42.0");
  install_paddle_python("3.10.12", "/usr");
  EXPECT_THAT(check("python.packages"), is("fail", "no wheel"));
}

TEST_F(Paddle, WithNoCheckoutTheTablesStandInForTheRequirements) {
  host.remove("CMakeLists.txt");
  target = "paddle";
  EXPECT_THAT(check("python.packages"), AllOf(is("warn"), offers("install pillow opt_einsum==3.3.0")));
}

TEST_F(Paddle, PatchelfMayBeInASystemFolderThatIsNotOnPath) {
  host.set_variable("PATH", "/usr/bin");
  host.remove("/usr/bin/patchelf");
  EXPECT_THAT(check("system.tools"), is("fail", "patchelf"));
  host.add_program("/usr/local/bin/patchelf", prints(""));
  EXPECT_THAT(check("system.tools"), is("pass"));
}

TEST_F(Paddle, MakeKeepsTheSoftLimitOfOpenFiles) {
  host.edit_machine().open_files_soft_limit = 1024;
  EXPECT_THAT(check("system.open-files"), AllOf(is("warn"), offers("\nulimit -n 8192")));
}

TEST_F(Paddle, ItWritesIntoItsCheckout) {
  host.forbid_writing("/src/paddle");
  EXPECT_THAT(check("system.disk", "cmake -S . -B /home/ada/out -DWITH_GPU=OFF"),
              AllOf(is("fail", "generated files"), offers("cp -RT")));
}

TEST_F(Paddle, SubmodulesAreFetchedByTheBuildUnlessACloneFailed) {
  host.add_file(".gitmodules", "[submodule \"o\"]\n\tpath = third_party/openvino\n");
  EXPECT_THAT(check("source.submodules"), is("pass"));
  add_to_file(".gitmodules", "[submodule \"w\"]\n\tpath = third_party/warprnnt\n");
  EXPECT_THAT(check("source.submodules"), is("note", "will be fetched"));
  host.add_file("third_party/warprnnt/.git", "gitdir: ../../.git/modules/w\n");
  EXPECT_THAT(check("source.submodules"), is("fail", "git folder that is gone"));
  host.add_file(".git/modules/w/HEAD");
  EXPECT_THAT(check("source.submodules"), AllOf(is("fail", "is empty"), offers("submodule update --init")));
}

TEST_F(Paddle, GitMustAcceptTheCheckout) {
  host.add_program("/usr/bin/git",
                   fails_with("fatal: detected dubious ownership in repository at '/src/paddle'\n", 128));
  EXPECT_THAT(check("source.submodules"),
              AllOf(is("fail", "another user"), offers("safe.directory /src/paddle")));
  host.remove(".git");
  EXPECT_THAT(check("source.submodules"), AllOf(is("fail", "archive"), offers("git clone")));
  host.add_file("version.txt", "2.4.2");
  EXPECT_THAT(check("source.submodules"), is("absent"));
}

TEST_F(Paddle, GitIsToldOnlyTheSafeDirectoriesInTheEnvironment) {
  for (const auto& word :
       split("COUNT=2 KEY_0=http.extraHeader VALUE_0=hunter2 KEY_1=safe.directory VALUE_1=*"))
    host.set_variable("GIT_CONFIG_" + cut(word, '=').first, cut(word, '=').second);
  EXPECT_THAT(check("source.submodules"), is("pass"));
  EXPECT_THAT(all_runs(), AllOf(HasSubstr("-c safe.directory=*"), Not(HasSubstr("hunter2"))));
}

TEST_F(Paddle, ItMustBeToldOfArmAndIgnoresAvxThatTheCpuLacks) {
  EXPECT_THAT(check("target.platform", cmake("-DWITH_AVX=ON")), is("pass"));
  use_cpu(false);
  EXPECT_THAT(check("target.platform", cmake("-DWITH_AVX=1")),
              AllOf(is("warn", "SSE3"), offers_tried("-DWITH_AVX=OFF")));
  host.edit_machine().platform.arch = "aarch64";
  EXPECT_THAT(check("target.platform"), AllOf(is("fail", "-m64"), offers_tried("-DWITH_ARM=ON")));
}

TEST_F(Paddle, AToolkitTurnsTheGpuBuildOn) {
  EXPECT_EQ(report("cmake ..").target, "paddle");
  install_cuda(host, "/usr/local/cuda");
  EXPECT_EQ(report("cmake ..").target, "paddle-cuda");
  EXPECT_THAT(check("cmake.command", "cmake .."), AllOf(is("note", "by itself"), offers("-DWITH_GPU=OFF")));
  EXPECT_THAT(check("cuda.toolkit", "cmake .. -DWITH_GPU=no"), is("absent"));
  target = "paddle";
  EXPECT_THAT(check("cmake.command", "cmake .."), AllOf(is("warn"), offers_tried("-DWITH_GPU=OFF")));
}

TEST_F(Paddle, RocmNeedsItsComponentsAndExcludesCuda) {
  target = "paddle-rocm";
  install_rocm();
  EXPECT_THAT(check("target.platform"), is("warn", "Hygon"));
  EXPECT_THAT(check("rocm.libraries"), AllOf(is("fail", "rocThrust"), offers("rocthrust-dev")));
  host.add_file("/opt/rocm/include/thrust/version.h");
  host.add_file("cmake/hip.cmake", "--offload-arch=gfx950");
  EXPECT_THAT(ids_with({"warn", "fail", "error", "skip"}), IsEmpty());
  EXPECT_THAT(check("rocm.install", cmake("-DWITH_ROCM=ON -DROCM_PATH=/gone")),
              offers_tried("-DROCM_PATH=/opt/rocm"));
  install_cuda(host, "/usr/local/cuda");
  EXPECT_THAT(check("cmake.command", "cmake .. -DWITH_ROCM=ON"),
              AllOf(is("fail", "at the same time"), offers_tried("-DWITH_GPU=OFF")));
}

}  // namespace
}  // namespace buildcheck::testing
