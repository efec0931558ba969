#pragma once

#include "report/page.hpp"
#include "report/stored_report.hpp"

namespace buildcheck {

/// Each pair is of the first report and the second.
struct ReportDiff {
  struct Field {
    std::string name;
    std::array<std::string, 2> values;
  };
  struct Check {
    std::string id;
    /// Nothing where it is not in that report.
    std::array<std::optional<StoredCheck>, 2> sides;
  };
  std::array<std::string, 2> files;
  std::array<std::string, 2> hosts;
  std::vector<Field> fields;
  std::vector<Check> checks;

  bool empty() const { return fields.empty() && checks.empty(); }
};

/// Leaves out what differs between any two runs or machines: names, paths, times and free space.
ReportDiff compare_reports(const StoredReport& first, const StoredReport& second);

std::string to_text(const ReportDiff& diff, PageStyle style);

}  // namespace buildcheck
