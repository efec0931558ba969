#include <nlohmann/json.hpp>

#include "report/fleet.hpp"
#include "value/embedded.hpp"

namespace buildcheck {
namespace {

using Json = nlohmann::json;

/// Most hosts share most findings, so each is in the page once, and rows refer to it by number.
class Findings {
 public:
  std::size_t number_of(const StoredCheck& check) {
    const auto [entry, is_new] = numbers_.try_emplace(check, numbers_.size());
    if (!is_new) return entry->second;
    Json fixes = Json::array();
    for (const auto& fix : check.fixes) fixes.push_back({{"summary", fix.summary}, {"lines", fix.lines}});
    json_.push_back({{"id", check.id},
                     {"status", check.status},
                     {"summary", check.summary},
                     {"found", check.found},
                     {"symptom", check.symptom},
                     {"evidence", check.evidence},
                     {"fixes", fixes}});
    return entry->second;
  }
  const Json& json() const { return json_; }

 private:
  std::map<StoredCheck, std::size_t> numbers_;
  Json json_ = Json::array();
};

Json data_of(const Fleet& fleet) {
  Findings findings;
  Json data{{"madeAt", fleet.made_at.time_since_epoch().count()},
            {"maxAge", fleet.max_age.count()},
            {"hosts", fleet.hosts},
            {"readyHosts", fleet.ready_hosts},
            {"damaged", fleet.damaged},
            {"rows", Json::array()},
            {"problems", Json::array()},
            {"drifts", Json::array()}};
  for (const auto& [report, age, state] : fleet.rows) {
    Json numbers = Json::array();
    for (const auto& check : report.checks) numbers.push_back(findings.number_of(check));
    data["rows"].push_back({{"host", report.host},
                            {"build", report.target + ' ' + report.release},
                            {"state", state},
                            {"verdict", report.verdict},
                            {"age", age.count()},
                            {"system", report.system},
                            {"labels", report.labels},
                            {"command", join(report.command)},
                            {"file", report.file},
                            {"isPartial", report.is_partial},
                            {"findings", numbers}});
  }
  for (const auto& problem : fleet.problems) {
    Json cases = Json::array();
    for (const auto& [check, count] : problem.cases)
      cases.push_back({{"finding", findings.number_of(check)}, {"count", count}});
    data["problems"].push_back(
        {{"id", problem.id}, {"status", problem.status}, {"hosts", problem.hosts}, {"cases", cases}});
  }
  for (const auto& [id, build, versions] : fleet.drifts) {
    Json counts = Json::array();
    for (const auto& [version, count] : versions) counts.push_back({{"version", version}, {"count", count}});
    data["drifts"].push_back({{"id", id}, {"build", build}, {"versions", counts}});
  }
  data["findings"] = findings.json();
  return data;
}

}  // namespace

std::string to_html(const Fleet& fleet) {
  // With no "<", the data cannot end its own element. The script sets it only as text.
  std::string data;
  for (const char letter : data_of(fleet).dump(-1, ' ', false, Json::error_handler_t::replace)) {
    if (letter == '<') {
      data += "\\u003c";
    } else {
      data += letter;
    }
  }
  const auto& files = embedded_files();
  std::string page(files.at("data/dashboard.html"));
  page = replace_all(
      page, "{ready}",
      say("{} of {} ready", fleet.ready_hosts, counted(static_cast<std::int64_t>(fleet.hosts), "host")));
  page = replace_all(replace_all(page, "{style}", files.at("data/dashboard.css")), "{script}",
                     files.at("data/dashboard.js"));
  return replace_all(page, "{data}", data);
}

}  // namespace buildcheck
