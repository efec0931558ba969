#pragma once

#include "engine/log_reader.hpp"
#include "report/page.hpp"
#include "report/report.hpp"

namespace buildcheck {

class Mask;

struct ExplainedCause {
  std::string id;
  LogLine line;
  std::string reason;
  /// This host's own if it still has the fault, and otherwise advice.
  std::vector<PrintedFix> fixes;
  /// How the check comes out here. Nothing if no build is at hand, or the check does not apply to it.
  std::optional<Finding> here;
};

/// Why a build failed, with secrets already removed.
struct Explanation {
  std::vector<ExplainedCause> causes;
  std::optional<LogLine> first_error;
  /// The target and release that were judged on this host, if any.
  std::string judged;
  Shell shell;
};

/// `report` is of this host, if a build is at hand.
Explanation make_explanation(const LogReading& reading, const std::optional<Report>& report,
                             const Mask& mask);

std::string to_text(const Explanation& explanation, PageStyle style);

}  // namespace buildcheck
