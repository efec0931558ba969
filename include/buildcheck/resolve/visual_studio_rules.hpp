#pragma once

#include "buildcheck/probe/msvc.hpp"
#include "buildcheck/value/finding.hpp"

namespace buildcheck {

struct Build;

/// How a build system finds Visual Studio's C++ tools.
class VisualStudioRules {
 public:
  /// The variables that steer its search. Each may be empty.
  struct Steering {
    /// They name an installation. The first wins.
    Words folder_variables;
    std::string toolset_variable;
    std::string sdk_variable;
  };

  virtual ~VisualStudioRules() = default;

  virtual Steering steering() const { return {}; }
  /// Cause::absent if the build finds none, and Cause::broken if what it finds is not whole.
  virtual Result<VisualCpp> find(const Build& build) const = 0;
  virtual std::vector<Edit> use(const Build& build, const VisualCpp& tools) const = 0;
  /// What this version of the tool has against that installation.
  virtual Finding judge(const Build& /*build*/, const VisualCpp& /*tools*/) const { return {}; }
};

}  // namespace buildcheck
