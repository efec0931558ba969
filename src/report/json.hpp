#pragma once

#include "report/report.hpp"

namespace buildcheck {

struct Explanation;
struct PrintedPlan;
struct ReleaseList;
struct ReportDiff;

/// The report as docs/report.schema.json describes it.
std::string to_json(const Report& report);
/// `report` is of the planned build.
std::string to_json(const PrintedPlan& plan, const Report& report);
std::string to_json(const ReleaseList& list);
std::string to_json(const Explanation& explanation);
std::string to_json(const ReportDiff& diff);

/// With each byte that is not part of valid UTF-8 replaced.
std::string valid_utf8(const std::string& text);

}  // namespace buildcheck
