#include "buildcheck/check.hpp"

namespace buildcheck {

Finding gravest(std::vector<Finding> findings) {
  // A known failure outranks an error, as it does in the verdict.
  const auto gravity = [](const Finding& finding) {
    constexpr std::array order{Status::pass, Status::note, Status::warn, Status::error, Status::fail};
    return std::ranges::find(order, finding.status) - order.begin();
  };
  std::vector<NotJudged> not_judged;
  for (const auto& finding : findings) append(not_judged, finding.not_judged);
  std::ranges::stable_sort(findings, std::greater<>(), gravity);
  constexpr std::size_t most_shown = 10;
  findings.resize(std::min(findings.size(), most_shown));

  Finding merged = findings.at(0);
  merged.not_judged = not_judged;
  for (auto other = findings.begin() + 1; other != findings.end(); ++other) {
    if (other->status == Status::pass) {
      if (is_fine(merged.status)) append(merged.evidence, other->evidence);
      continue;
    }
    if (other->summary != merged.summary)
      add_once(merged.evidence, Evidence::of_another_fault(other->summary));
    for (const auto& fix : other->fixes) {
      if (has(merged.fixes, fix.edits, &Fix::edits)) continue;
      merged.fixes.emplace_back(fix).is_additional = fix.is_additional || &fix == other->fixes.data();
    }
  }
  return merged;
}

}  // namespace buildcheck
