#include "support/project_builder.hpp"
#include "systems/python/requested.hpp"

namespace buildcheck::testing {
namespace {

class Pip : public ProjectBuilder {
 protected:
  Pip() {
    install_toolkit();
    install_torch("11.8");
  }

  void install_torch(const std::string& cuda) {
    install_python("3.12.3", "/usr", split("torch-2.6.0 setuptools-78.0.0 packaging-24.2 psutil-7.0.0"));
    host.add_file(site + "torch/version.py", say("cuda = '{}'\nhip = None\n", cuda));
  }

  const std::string site = "/usr/lib/python3.12/site-packages/";
  const std::string install = "python3 -m pip install --no-build-isolation ";
};

TEST(Requirements, EachSpellingNamesItsPackage) {
  for (const char* text :
       {"Flash_Attn", "flash.attn[dev]>=2.6", "flash-attn @ git+https://example.org/a/b.git",
        "git+https://example.org/a/b.git@main#egg=flash-attn", "git+ssh://git@example.org/a/flash-attn.git",
        "https://example.org/flash_attn-2.8.3.tar.gz"})
    EXPECT_EQ(read_requested(text).name, "flash-attn") << text;
  EXPECT_EQ(read_requested("git+https://example.org/a/b.git@v2.8.1").version, "2.8.1");
  EXPECT_EQ(read_requested("./a[dev]").source, Requested::Source::folder);
  EXPECT_EQ(read_requested("https://example.org/flash_attn-2.8.3-cp312-cp312-linux_x86_64.whl").source,
            Requested::Source::wheel);
}

TEST_F(Pip, ThePackageIsFoundAmongOptionsAndFiles) {
  host.add_file("requirements.txt", "-r base.txt\n");
  host.add_file("base.txt",
                "\xEF\xBB\xBF"
                "einops\r\nflash_attn>=2.6  # kernels\r\n");
  for (const char* rest : {"--progress-bar off -vU einops flash-attn==2.5.8", "-rrequirements.txt"})
    EXPECT_THAT(check("python.extension", install + rest), is("fail", "11.8")) << rest;
  EXPECT_THAT(check("python.extension", install + "git+https://example.org/xformers.git"),
              is("warn", "only warns"));
}

TEST_F(Pip, IsolationIsWhatEachToolMakesOfItsOptions) {
  host.add_program("/usr/bin/uv", prints(""));
  for (const char* shared : {"PIP_NO_BUILD_ISOLATION=0 pip install", "UV_NO_BUILD_ISOLATION=1 uv pip install",
                             "uv pip install --no-build-isolation-package flash_attn"})
    EXPECT_THAT(check("python.command", say("{} flash-attn", shared)), is("pass")) << shared;
  for (const char* isolated :
       {"PIP_NO_BUILD_ISOLATION=1 pip install", "uv pip install --no-build-isolation-package other"})
    EXPECT_THAT(check("python.command", say("{} flash-attn", isolated)), is("warn", "isolated")) << isolated;
}

TEST_F(Pip, AnUnknownPackageIsNotJudged) {
  EXPECT_THAT(problems("pip install einops"), IsEmpty());
  EXPECT_THAT(cli(split("-- pip install einops")).out, HasSubstr("not judged  einops"));
  EXPECT_THAT(problems("pip install deepspeed"), IsEmpty());
}

TEST_F(Pip, TorchMustComeInAnInstallOfItsOwn) {
  host.remove(site + "torch");
  install_python("3.12.3", "/usr", split("setuptools-78.0.0 packaging-24.2 psutil-7.0.0"));
  EXPECT_THAT(ids_with({"fail"}, install + "torch flash-attn"), ElementsAre("python.command"));
  EXPECT_THAT(ids_with({"fail"}, "pip install torch && " + install + "flash-attn"), IsEmpty());
}

TEST_F(Pip, AnyExtensionOfTorchIsHeldToItsBounds) {
  host.add_file("setup.py", "from torch.utils.cpp_extension import CUDAExtension\n");
  const std::string command = "TORCH_CUDA_ARCH_LIST=8.0 " + install + ".";
  EXPECT_THAT(ids_with({"fail"}, command), ElementsAre("python.extension"));
  install_torch("12.8");
  EXPECT_THAT(problems(command), IsEmpty());
  EXPECT_THAT(check("python.command", install + "."), is("fail", "which GPUs"));
  host.add_file(site + "torch/utils/cpp_extension.py",
                "CUDA_GCC_VERSIONS: VersionMap = {\n    '12.8': ((6, 0, 0), (12, 0)),\n}\n");
  install_gcc({11, 4, 0}, "-11");
  EXPECT_THAT(check("python.extension", command),
              AllOf(is("fail", "before version 12"), offers_tried("CXX=/usr/bin/g++-11")));
}

TEST_F(Pip, PyprojectGivesThePythonsAndWhatTheBuildImports) {
  host.add_file("pyproject.toml",
                "[build-system]\nrequires = ['cython>=3']\n[project]\nrequires-python = '>=3.13'\n");
  EXPECT_THAT(ids_with({"fail", "warn"}, "pip install ."), ElementsAre("python.version"));
  host.add_file("pyproject.toml", "[build-system]\nrequires = ['cython>=3']\n");
  EXPECT_THAT(problems("pip install ."), IsEmpty());
  EXPECT_THAT(check("python.packages", install + "."), is("warn", "cython"));
  EXPECT_THAT(check("python.command", "python3 -m build"), is("fail", "no module named build"));
  host.add_file("pyproject.toml", "[build-system\n");
  EXPECT_THAT(check("python.command", "pip install ."), is("fail", "pyproject.toml:1"));
}

TEST_F(Pip, ScikitBuildLeadsIntoTheLists) {
  host.add_file("pyproject.toml",
                "[build-system]\nrequires = "
                "['scikit-build-core']\n[tool.scikit-build.cmake.define]\nWITH_INK = true\n");
  host.add_file(
      "CMakeLists.txt",
      "project(a CXX)\noption(WITH_INK \"\" OFF)\nif(WITH_INK)\nmessage(FATAL_ERROR \"No ink\")\nendif()");
  EXPECT_THAT(check("cmake.refusals", "pip install ."),
              AllOf(is("warn", "No ink"), offers_tried("CMAKE_ARGS=-DWITH_INK=OFF")));
  EXPECT_THAT(check("cmake.refusals", "pip install . -Ccmake.define.WITH_INK=OFF"), is("pass"));
  EXPECT_THAT(check("cmake.refusals", "cmake -B build"), is("pass"));
}

TEST_F(Pip, ASettingOfScikitBuildsThatIsLeftOutIsNamed) {
  host.add_file("pyproject.toml",
                "[build-system]\nrequires = ['scikit-build-core']\n[tool.scikit-build]\n"
                "cmake.args = ['-DCMAKE_CXX_COMPILER=/no/g++', '-DWITH_INK=ON']\n");
  host.add_file("CMakeLists.txt", "project(a CXX)\n");
  EXPECT_THAT(cli(split("-- pip install . -Ccmake.define.INK_DIR=/opt/ink")).out,
              AllOf(HasSubstr("setting -DCMAKE_CXX_COMPILER"), HasSubstr("setting -DINK_DIR"),
                    Not(HasSubstr("WITH_INK"))));
}

TEST_F(Pip, AFolderMustHoldAPackage) {
  host.add_folder("submodules/knn");
  EXPECT_THAT(check("python.command", "pip install submodules/knn"),
              AllOf(is("fail", "neither setup.py"), offers("git submodule update")));
  host.add_file("submodules/knn/setup.py");
  EXPECT_THAT(problems("pip install submodules/knn"), IsEmpty());
}

TEST_F(Pip, AnOldSetuptoolsNeedsWheel) {
  EXPECT_THAT(check("python.command", install + "einops"), is("pass"));
  install_python("3.12.3", "/usr", {"setuptools-65.5.0"});
  EXPECT_THAT(check("python.command", install + "einops"), is("warn", "package wheel"));
}

TEST_F(Pip, TheFlagsThatSetupPySpellsOutAreJudged) {
  install_torch("12.8");
  host.add_file("setup.py",
                "from torch.utils.cpp_extension import CUDAExtension\nflags = ['-std=c++14', "
                "'-gencode=arch=compute_35,code=sm_35']\n");
  EXPECT_THAT(check("cuda.architectures", install + "."), is("warn", "3.5"));
  EXPECT_THAT(check("python.extension", install + "."), is("warn", "C++17"));
}

TEST_F(Pip, TheSystemsPythonTakesNoPackageUnlessItIsTold) {
  host.add_program("/usr/bin/python3", [sound = python("3.12.3", "/usr", {})](const RunRequest& request) {
    RunOutput output = sound(request).value();
    output.out += "managed 1\n";
    return output;
  });
  EXPECT_THAT(check("python.command", "python3 -m pip install einops"),
              AllOf(is("fail", "externally managed"), offers("-m venv")));
  EXPECT_THAT(check("python.command", "python3 -m pip wheel einops"), is("pass"));
  host.add_file("/etc/pip.conf", "[global]\nbreak-system-packages = true\n");
  EXPECT_THAT(check("python.command", "python3 -m pip install einops"), is("pass"));
}

TEST_F(Pip, AnOptionMustBeOneOfTheInstalledPips) {
  install_python("3.12.3", "/usr", split("torch-2.6.0 setuptools-78.0.0 pip-23.0.1"));
  EXPECT_THAT(check("python.command", install + "--config-settings a=b --no-cache flash-attn"), is("pass"));
  EXPECT_THAT(check("python.command", install + "-C a=b flash-attn"), is("fail", "needs pip >=23.1"));
  EXPECT_THAT(check("python.command", install + "--no-isolation flash-attn"), is("warn", "--no-isolation"));
}

TEST_F(Pip, ItsConfigFileMayTurnIsolationOff) {
  EXPECT_THAT(check("python.command", "python3 -m pip install flash-attn"), is("warn"));
  host.add_file("/etc/pip.conf", "[install]\r\nno_build_isolation = false\r\n");
  EXPECT_THAT(check("python.command", "python3 -m pip install flash-attn"), is("pass"));
}

TEST_F(Pip, AConstraintPinsTheRelease) {
  host.add_file("pins.txt", "flash_attn==2.6.3\n");
  install_toolkit({11, 6, 55});
  EXPECT_THAT(check("cuda.toolkit", install + "flash-attn"), is("fail", "11.7"));
  EXPECT_THAT(check("cuda.toolkit", install + "-c pins.txt flash-attn"), is("pass"));
}

TEST_F(Pip, AFolderMustBeThere) {
  EXPECT_THAT(check("python.command", install + "./submodules/knn"), is("fail", "does not exist"));
}

TEST_F(Pip, WhatSetupPyImportsMustBeWhereItsBuildLooks) {
  host.add_file("setup.py", "from Cython.Build import cythonize\nimport own_helper\ntry:\n  import numpy\n");
  EXPECT_THAT(check("python.packages", "python3 setup.py build_ext"),
              AllOf(is("fail", "Cython"), Not(is("fail", "numpy"))));
  host.add_file("pyproject.toml", "[build-system]\nrequires = [\"setuptools\"]\n");
  EXPECT_THAT(check("python.command", "python3 -m pip install ."), is("warn", "imports Cython"));
  host.add_file("pyproject.toml", "[build-system]\nrequires = [\"setuptools\", \"cython>=3\"]\n");
  EXPECT_THAT(problems("python3 -m pip install ."), IsEmpty());
}

TEST_F(Pip, TheProgramsThatSetupPyRunsAreLookedFor) {
  host.add_file("setup.py",
                "setup(ext_modules=[Extension('a', ['a.i'])], rust_extensions=[RustExtension('b')])\n");
  EXPECT_THAT(check("system.tools", "python3 -m pip install ."),
              AllOf(is("warn", "swig"), is("warn", "cargo")));
  host.add_file("setup.py", "# check_call(['swig'])\ncheck_call(['protoc', 'a.proto'])\n");
  host.add_program("/usr/bin/protoc", prints(""));
  EXPECT_THAT(problems("python3 -m pip install ."), IsEmpty());
}

TEST_F(Pip, TheCompilerThatPythonWasBuiltWithMustBeThere) {
  host.add_file("setup.py", "setup(ext_modules=[Extension('a', ['a.c'])])\n");
  host.add_program(
      "/usr/bin/python3",
      prints("version 3.12.3\ninclude /usr/include/python3.12\ntool CC gone-cc -pthread\nmodule pip\n"));
  EXPECT_THAT(check("python.command", "python3 -m pip install ."),
              AllOf(is("warn", "gone-cc"), offers_tried("CC=gcc")));
}

TEST_F(Pip, OnlyAnExtensionInCxxNeedsACompilerForIt) {
  const std::string command = "CXX=gone python3 -m pip install .";
  host.add_file("setup.py", "setup(ext_modules=[Extension('a', ['a.c'])])\n");
  EXPECT_THAT(problems(command), IsEmpty());
  host.add_file("setup.py", "setup(ext_modules=[Extension('a', ['a.cpp'])])\n");
  EXPECT_THAT(problems("python3 -m pip install ."), IsEmpty());
  EXPECT_THAT(check("compiler.selected", command), is("fail", "gone"));
}

TEST_F(Pip, AnEditableRequirementIsAFolder) {
  host.add_file("python/setup.py", "import Cython\n");
  EXPECT_THAT(check("python.packages", install + "-e python"), is("fail", "Cython"));
}

TEST_F(Pip, ASetupPyThatRunsCmakeLeadsIntoItsLists) {
  host.add_file("setup.py", "check_call(['cmake', source])\n");
  host.add_file("CMakeLists.txt", "project(a CXX)\nmessage(FATAL_ERROR \"No ink\")\n");
  EXPECT_THAT(check("cmake.refusals", install + "."), is("warn", "No ink"));
}

TEST_F(Pip, ThePythonThatRunsItMustHaveIt) {
  host.add_file("setup.py", "");
  host.add_program("/usr/bin/python3", prints("version 3.12.3\nprefix /usr\n"));
  EXPECT_THAT(check("python.command", install + "."), is("fail", "no module named pip"));
}

}  // namespace
}  // namespace buildcheck::testing
