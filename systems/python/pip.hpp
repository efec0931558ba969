#pragma once

#include "systems/script/wrapper.hpp"

namespace buildcheck {

/// pip, uv, the build module or setup.py itself, around the build system that compiles.
class PipBuild final : public Wrapper {
 public:
  using Wrapper::Wrapper;

  /// setup.py hands its variables to CMake, so -DNAME=value is given as NAME=value.
  std::string spelled(const std::string& option) const override { return replace_all(option, "-D", ""); }
  Fix finish_fix(const Build& build, Fix fix) const override;
  std::optional<Result<Program>> launching_python(const Build& build) const override;
  std::optional<Edit> launch_with_python(const Build& build, const std::string& python) const override;
  Fix move_output(const Build& build, const Path& parent) const override;
};

}  // namespace buildcheck
