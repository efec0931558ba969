#pragma once

#include "buildcheck/resolve/build.hpp"

namespace buildcheck {

struct CmakeNeeds {
  Setting minimum;
  /// Older versions may fail, though the checkout lets them through.
  VersionRange advised;
  /// The project's folder within the checkout.
  std::string source_folder;
  /// What happens with these versions.
  VersionRange too_new_versions;
  std::optional<Obstacle> too_new;
};

CmakeNeeds read_cmake_needs(const Rows& rows);
/// For the release that `needs` are of.
CmakeNeeds cmake_needs(const Build& build, const Needs& needs);
/// Every row, whatever its condition.
CmakeNeeds all_cmake_needs(const Project& project);

}  // namespace buildcheck
