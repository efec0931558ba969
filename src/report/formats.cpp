#include "report/formats.hpp"

namespace buildcheck {

Words detail_lines(const CheckReport& check, Shell shell) {
  const Finding& finding = check.outcome.finding;
  Words details = finding.evidence_lines();
  if (!finding.symptom.empty() && finding.status != Status::pass)
    details.push_back("you'd see: " + finding.symptom);
  for (const auto& fix : check.fixes) {
    details.push_back("fix: " + fix.summary);
    for (const auto& line : fix_lines(fix, shell)) details.push_back("  " + line);
  }
  return details;
}

}  // namespace buildcheck
