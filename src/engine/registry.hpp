#pragma once

#include "buildcheck/check.hpp"

namespace buildcheck {

/// In the order of every report.
using Registry = std::vector<Check>;

/// The checks written in C++, and those that the projects' files declare.
Registry make_registry(const std::vector<Project>& projects);

/// The same for judging one project, whose file alone is read. The others' checks are there only by id.
Registry registry_for(const std::vector<Project>& projects, const std::string& name);

Words ids_of(const Registry& registry);

}  // namespace buildcheck
