#pragma once

#include "report/printed_plan.hpp"

namespace buildcheck {

/// A script for the report's shell. `report` is of the planned build.
std::string to_script(const PrintedPlan& plan, const Report& report);

/// The changes as lines for .bazelrc.user. What an rc file cannot do is a comment.
std::string to_bazelrc(const PrintedPlan& plan, const Report& report);

}  // namespace buildcheck
