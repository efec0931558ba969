#include "engine/waivers.hpp"

namespace buildcheck {

void apply_waivers(const std::vector<Waiver>& waivers, Outcomes& outcomes) {
  for (const auto& waiver : waivers) {
    const Pattern pattern = Pattern::from_glob(waiver.glob);
    for (auto& outcome : outcomes) {
      if (!is_problem(outcome.finding.status) || !pattern.matches(outcome.id)) continue;
      outcome.waived = {std::exchange(outcome.finding.status, Status::note), waiver.reason};
      outcome.finding.summary += say(" (waived: {})", waiver.reason);
    }
  }
}

Check waiver_check(const std::vector<Waiver>& waivers, const Words& ids) {
  std::vector<Finding> findings{{.summary = "Each waiver names a check"}};
  for (const auto& [glob, reason, place] : waivers) {
    const Pattern pattern = Pattern::from_glob(glob);
    if (std::ranges::any_of(ids, [&](const std::string& id) { return pattern.matches(id); })) continue;
    findings.push_back(
        {.status = Status::warn,
         .summary = say("The waiver of {} in {} matches no check", glob, place),
         .fixes = {{say("Remove it, or correct it; did you mean {}?", nearest(glob, ids).value_or(""))}}});
  }
  return {.id = "config.waivers",
          .run = [finding = gravest(findings)](const Build& /*build*/) { return finding; }};
}

}  // namespace buildcheck
