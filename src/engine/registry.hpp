#pragma once

#include "buildcheck/check.hpp"

namespace buildcheck {

/// In the order of every report.
using Registry = std::vector<Check>;

/// The checks written in C++, and those that the projects' files declare.
Registry make_registry(const std::vector<Project>& projects);

Words ids_of(const Registry& registry);

}  // namespace buildcheck
