#pragma once

#include "support/builder.hpp"

namespace buildcheck::testing {

/// A Debian host in memory that is sound for a CPU build of Paddle 3.0, with a clone in /src/paddle.
class PaddleBuilder : public Builder {
 protected:
  PaddleBuilder();

  void install_cmake(const std::string& version, const std::string& prefix = "/usr");
  /// With all the packages that Paddle needs.
  void install_paddle_python(const std::string& version, const std::string& prefix);
  /// A configure command for the CPU, with more options.
  static std::string cmake(const std::string& options = "") {
    return "cmake -S . -B build -DWITH_GPU=OFF " + options;
  }

  Words packages = split(
      "numpy-1.26.4 protobuf-4.25.3 wheel-0.42.0 setuptools-69.0.0 PyYAML-6.0.1 Jinja2-3.1.3 "
      "pybind11_stubgen-2.5 httpx-0.27.0");
};

}  // namespace buildcheck::testing
