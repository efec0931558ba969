#include "report/releases.hpp"

#include "report/fields.hpp"
#include "report/mask.hpp"

namespace buildcheck {
namespace {

std::string ids_in(const Outcomes& outcomes) {
  Words ids;
  for (const auto& outcome : outcomes) ids.push_back(outcome.id);
  return join(ids, ", ");
}

}  // namespace

ReleaseList make_release_list(const std::string& target, std::vector<ReleaseVerdict> releases,
                              const Mask& mask) {
  for (auto& release : releases) {
    for (Outcomes* outcomes : {&release.blocking, &release.warnings}) {
      for (auto& outcome : *outcomes)
        outcome.finding = {outcome.finding.status, mask.text(outcome.finding.summary)};
    }
  }
  return {target, std::move(releases)};
}

std::string to_text(const ReleaseList& list, bool shows_reasons, PageStyle style) {
  constexpr std::size_t release_width = 6;
  constexpr std::size_t lead_width = 20;
  Page page(style);
  for (const auto& [release, verdict, blocking, warnings] : list.releases) {
    std::string lead = name_of_release(release);
    lead.resize(std::max(release_width, lead.size() + 1), ' ');
    lead += name_of(verdict);
    const std::string checks = !blocking.empty()  ? ids_in(blocking)
                               : warnings.empty() ? ""
                                                  : say("(warns: {})", ids_in(warnings));
    if (!checks.empty()) lead.resize(std::max(lead_width, lead.size() + 1), ' ');
    page.paragraph(lead, colour_of(verdict), checks, lead_width);
    if (!shows_reasons) continue;
    for (const Outcomes* outcomes : {&blocking, &warnings}) {
      for (const auto& outcome : *outcomes) {
        const auto [sign, colour] = sign_of(outcome.finding.status);
        page.paragraph(say("    {} {}  ", sign, outcome.id), colour, outcome.finding.summary, release_width);
      }
    }
  }
  return page.text();
}

}  // namespace buildcheck
