#include "report/fleet.hpp"

#include <set>

#include "buildcheck/value/pattern.hpp"

namespace buildcheck {
namespace {

std::ptrdiff_t rank_in(std::initializer_list<std::string_view> order, std::string_view name) {
  return std::ranges::find(order, name) - order.begin();
}

std::ptrdiff_t rank_of(const std::string& status) { return rank_in({"fail", "error", "warn"}, status); }

template <class Item>
void put_commonest_first(std::vector<std::pair<Item, std::size_t>>& counted) {
  std::ranges::stable_sort(counted, std::greater<>(), &std::pair<Item, std::size_t>::second);
}

std::vector<Fleet::Problem> problems_in(const std::vector<Fleet::Row>& rows) {
  struct Tally {
    std::set<std::string> hosts;
    std::map<std::pair<std::string, std::vector<StoredFix>>, std::pair<StoredCheck, std::size_t>> cases;
  };
  std::map<std::string, Tally> tallies;
  for (const auto& row : rows) {
    for (const auto& check : row.report.checks) {
      if (!check.is_trouble()) continue;
      tallies[check.id].hosts.insert(row.report.host);
      ++tallies[check.id].cases.try_emplace({check.status, check.fixes}, check, 0).first->second.second;
    }
  }
  std::vector<Fleet::Problem> problems;
  for (const auto& [id, tally] : tallies) {
    Fleet::Problem problem{id, "warn", tally.hosts.size()};
    for (const auto& [key, one] : tally.cases) {
      problem.cases.push_back(one);
      if (rank_of(key.first) < rank_of(problem.status)) problem.status = key.first;
    }
    put_commonest_first(problem.cases);
    problems.push_back(std::move(problem));
  }
  std::ranges::stable_sort(problems, {}, [](const Fleet::Problem& problem) {
    return std::pair(SIZE_MAX - problem.hosts, rank_of(problem.status));
  });
  return problems;
}

/// Some checks repeat the version that another has found, or find numbers of another kind.
bool finds_a_tools_version(const std::string& id, const std::string& found) {
  static const Pattern repeating(
      R"(known\..*|source\..*|system\..*|compiler\.version|python\.(pip|libstdcxx)|cuda\.architectures|windows\..*)");
  static const Pattern version(R"(([A-Za-z-]+ )?\d+(\.\d+)+\S*)");
  return !repeating.matches(id) && (version.matches(found) || id.ends_with(".version"));
}

std::vector<Fleet::Drift> drifts_in(const std::vector<Fleet::Row>& rows) {
  std::map<std::pair<std::string, std::string>, std::map<std::string, std::size_t>> counts;
  for (const auto& [report, age, state] : rows) {
    const std::string build = report.target + ' ' + report.release;
    for (const auto& check : report.checks) {
      if (!check.found.empty()) ++counts[{build, check.id}][check.found];
    }
  }
  std::vector<Fleet::Drift> drifts;
  for (auto& [key, found] : counts) {
    std::erase_if(found,
                  [&id = key.second](const auto& entry) { return !finds_a_tools_version(id, entry.first); });
    if (found.size() < 2) continue;
    drifts.push_back({key.second, key.first, {found.begin(), found.end()}});
    put_commonest_first(drifts.back().versions);
  }
  return drifts;
}

}  // namespace

Fleet survey(std::vector<StoredReport> reports, std::chrono::sys_seconds now, std::chrono::seconds max_age) {
  // A report from far in the future has a wrong clock, and must neither hide later ones nor stay fresh for
  // ever.
  const auto is_misdated = [&](const StoredReport& report) {
    return report.generated_at > now + std::max<std::chrono::seconds>(max_age, std::chrono::days(1));
  };
  std::ranges::stable_sort(reports, {}, [&](const StoredReport& report) {
    return std::pair(!is_misdated(report), report.generated_at);
  });
  std::map<std::array<std::string, 3>, StoredReport*> newest;
  for (auto& report : reports) newest[{report.host, report.target, report.release}] = &report;

  Fleet fleet{now, max_age};
  std::map<std::string, bool> is_ready;
  for (const auto& [key, report] : newest) {
    const auto age = now - report->generated_at;
    const std::string state = age > max_age || is_misdated(*report) ? "stale" : report->verdict;
    is_ready.try_emplace(report->host, true).first->second &= state == "ready";
    fleet.rows.push_back({std::move(*report), age, state});
  }
  std::ranges::stable_sort(fleet.rows, {}, [](const Fleet::Row& row) {
    return rank_in({"blocked", "undetermined", "stale"}, row.state);
  });
  fleet.hosts = is_ready.size();
  fleet.ready_hosts =
      static_cast<std::size_t>(std::ranges::count_if(is_ready, [](const auto& host) { return host.second; }));
  fleet.problems = problems_in(fleet.rows);
  fleet.drifts = drifts_in(fleet.rows);
  return fleet;
}

}  // namespace buildcheck
