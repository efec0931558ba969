#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

using HermeticPython = Builder;

TEST_F(HermeticPython, NeedsALockFileAndNothingElseOfTheHost) {
  install_python("3.14.0", "/usr");
  EXPECT_THAT(check("python.version"), AllOf(is("fail", "no lock file for Python 3.14"),
                                             offers_tried("HERMETIC_PYTHON_VERSION=3.13")));
  EXPECT_THAT(check("python.packages"), is("absent"));
  host.add_file("requirements_lock_3_14.txt");
  EXPECT_THAT(check("python.version"), is("pass"));
  EXPECT_EQ(check("python.version").basis, "checkout");
}

TEST_F(HermeticPython, TheVariableWinsAndTakesNoPatchNumber) {
  host.remove("/usr/bin/python3");
  EXPECT_THAT(check("python.version"), is("fail", "python3 is not on PATH"));
  host.set_variable("TF_PYTHON_VERSION", "3.10");
  EXPECT_THAT(check("python.version"), is("pass", "3.10"));
  host.set_variable("HERMETIC_PYTHON_VERSION", "3.12.4");
  EXPECT_THAT(check("python.version"), AllOf(is("fail"), offers_tried("HERMETIC_PYTHON_VERSION=3.12")));
}

TEST_F(HermeticPython, AnEarlyReleaseFallsBackSilently) {
  check_out("2.14.0");
  EXPECT_THAT(check("python.version"), is("pass"));
  install_python("3.11.2", "/usr");
  EXPECT_THAT(check("python.version"),
              AllOf(is("warn", "downloads Python 3.10"), offers_tried("TF_PYTHON_VERSION=3.11")));
  host.set_variable("TF_PYTHON_VERSION", "3.12");
  EXPECT_THAT(check("python.version"), is("warn", "ignores TF_PYTHON_VERSION=3.12"));
}

TEST_F(HermeticPython, PyenvIsToldTheCheckoutsChoice) {
  host.add_file(".python-version", "3.11.9\r\n../../evil\n");
  EXPECT_THAT(check("python.version"), is("pass"));
  EXPECT_THAT(all_runs(), HasSubstr(" PYENV_VERSION=3.11.9 "));
}

class HostPython : public Builder {
 protected:
  HostPython() { check_out("2.12.0"); }
};

TEST_F(HostPython, VersionNewerWarnsOlderFailsAndNeitherSkipsTheRest) {
  EXPECT_THAT(check("python.version"), is("pass", "3.10.12"));
  install_python("3.13.1", "/usr");
  EXPECT_THAT(check("python.version"), is("warn", "newer"));
  install_python("3.6.8", "/usr");
  install_python("3.11.9", "/home/ada/.pyenv/versions/3.11.9");
  EXPECT_THAT(check("python.version"),
              AllOf(is("fail", "older"),
                    offers_tried("PYTHON_BIN_PATH=/home/ada/.pyenv/versions/3.11.9/bin/python3.11")));
  EXPECT_THAT(check("python.headers"), is("pass"));
}

TEST_F(HostPython, AConfiguredOneThatIsGoneIsOneFailure) {
  add_rc("build --action_env PYTHON_BIN_PATH=/opt/gone/bin/python3");
  EXPECT_THAT(check("python.version"), is("fail", "PYTHON_BIN_PATH in .bazelrc.user:1"));
  EXPECT_THAT(ids_with({"skip"}),
              ElementsAre("python.pip", "python.headers", "python.packages", "python.libstdcxx"));
}

TEST_F(HostPython, PipOfAnotherEnvironmentWithTheSameVersion) {
  EXPECT_THAT(check("python.pip"), is("pass"));
  install_python("3.10.12", "/opt/venv");
  add_rc("build --action_env PYTHON_BIN_PATH=/opt/venv/bin/python3");
  EXPECT_THAT(check("python.pip"),
              AllOf(is("warn", "another Python"), offers("/opt/venv/bin/python3 -m pip")));
}

TEST_F(HostPython, Headers) {
  EXPECT_THAT(check("python.headers"), is("pass"));
  host.remove("/usr/include");
  EXPECT_THAT(check("python.headers"), is("fail", "/usr/include/python3.10/Python.h"));
}

TEST_F(HostPython, PackagesMissingOrOutOfRange) {
  EXPECT_THAT(check("python.packages"), is("pass"));
  install_python("3.10.12", "/usr",
                 split("numpy-2.1.0 wheel-0.42.0 packaging-23.2 requests-2.31.0 opt_einsum-3.3.0"));
  EXPECT_THAT(check("python.packages"), is("warn", "numpy 2.1.0"));
  install_python("3.10.12", "/usr");
  EXPECT_THAT(check("python.packages"),
              AllOf(is("fail", "no numpy"), offers("/usr/bin/python3 -m pip install 'numpy<2' wheel")));
}

TEST_F(HostPython, CondasLibstdcxxMustBeAsNewAsTheCompilers) {
  EXPECT_THAT(check("python.libstdcxx"), is("pass", "the system's"));
  install_python("3.10.12", "/opt/conda");
  add_rc("build --action_env PYTHON_BIN_PATH=/opt/conda/bin/python3");
  host.add_file("/opt/conda/lib/libstdc++.so.6", "GLIBCXX_3.4.28 GLIBCXX_3.4.29");
  EXPECT_THAT(check("python.libstdcxx"), is("pass"));
  install_gcc({12, 2, 0});
  EXPECT_THAT(check("python.libstdcxx"),
              AllOf(is("warn", "GLIBCXX_3.4.30"), offers("--prefix /opt/conda 'libstdcxx-ng>=12'")));
  add_rc("build --linkopt=-static-libstdc++");
  EXPECT_THAT(check("python.libstdcxx"), is("pass"));
}

}  // namespace
}  // namespace buildcheck::testing
