#include "support/paddle_builder.hpp"

namespace buildcheck::testing {

PaddleBuilder::PaddleBuilder() {
  host.edit_machine().working_folder = host.path("/src/paddle");
  host.edit_machine().open_files_soft_limit = 8192;
  host.add_file("CMakeLists.txt", R"(if(APPLE AND WITH_ARM)
  cmake_minimum_required(VERSION 3.19.2)
else()
  cmake_minimum_required(VERSION 3.15)
endif()
cmake_policy(SET CMP0026 OLD)
if(NOT PY_VERSION)
  set(PY_VERSION 3.8)
endif()
)");
  host.add_file("version.txt", "3.0.0\n");
  host.add_file("cmake/third_party.cmake");
  host.add_file("python/requirements.txt", "httpx\nnumpy>=1.21\nprotobuf>=3.20.2\n");
  host.add_file(".git/HEAD", "ref: refs/heads/develop\n");
  for (const char* tool : {"make", "bzip2", "wget"}) host.add_program(say("/usr/bin/{}", tool), prints(""));
  host.remove("/usr/bin/clang");
  install_gcc({12, 2, 0});
  install_cmake("3.25.1");
  install_paddle_python("3.10.12", "/usr");
}

void PaddleBuilder::install_cmake(const std::string& version, const std::string& prefix) {
  host.add_program(
      prefix + "/bin/cmake",
      prints(say("cmake version {}\n\nCMake suite maintained and supported by Kitware (kitware.com/cmake).\n",
                 version)));
}

void PaddleBuilder::install_paddle_python(const std::string& version, const std::string& prefix) {
  install_python(version, prefix, packages);
  host.add_file(say("{}/lib/libpython{}.so", prefix, Version::parse(version).value().shortened(2)));
}

}  // namespace buildcheck::testing
