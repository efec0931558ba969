#pragma once

#include "log/reader.hpp"
#include "report/page.hpp"
#include "report/report.hpp"

namespace buildcheck {

class Mask;

struct ExplainedCause {
  std::string id;
  logs::Quote quote;
  std::string reason;
  std::optional<Wanted> missing;
  /// This host's own if it still has the fault, and otherwise advice.
  std::vector<PrintedFix> fixes;
  /// How the check comes out here. Nothing if no build is at hand, or the check does not apply to it.
  std::optional<Finding> here;
};

/// Why a build failed, with secrets already removed.
struct Explanation {
  std::vector<ExplainedCause> causes;
  std::optional<logs::Quote> first_error;
  bool is_in_own_source = false;
  Shell shell;
};

/// `report` is of this host, if a build is at hand.
Explanation make_explanation(const logs::Reading& reading, const std::optional<Report>& report, Host& host,
                             const Mask& mask);

std::string to_text(const Explanation& explanation, PageStyle style);

}  // namespace buildcheck
