#pragma once

#include "buildcheck/check.hpp"

namespace buildcheck {

/// In the order of every report.
using Registry = std::vector<Check>;

/// The checks written in C++, and those that the projects' files and the site's config declare.
Registry make_registry(const std::vector<Project>& projects, const std::vector<SiteChecks>& sites = {});
/// The same for judging one project, whose file alone is read.
Registry registry_for(const Project& project, const std::vector<SiteChecks>& sites = {});
/// Adds the checks of the other projects, so that their ids are known. It takes the reading of every file.
void add_other_projects(Registry& registry, const std::vector<Project>& projects);
Words ids_of(const Registry& registry);

}  // namespace buildcheck
