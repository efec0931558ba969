#include "report/formats.hpp"
#include "report/page.hpp"

namespace buildcheck {
namespace {

std::string label(const std::string& name, std::string_view value) {
  return say("{}=\"{}\"", name,
             replace_all(replace_all(printable(std::string(value)), "\\", "\\\\"), "\"", "\\\""));
}

/// Those of every sample. A name of the user's that Prometheus or a metric has a use for gets a prefix.
std::string common_labels(const Report& report) {
  Words labels{label("host", report.host_name), label("target", report.target),
               label("release", report.release)};
  Words taken = split("host target release check status verdict le quantile job instance");
  static const Pattern odd(R"(\W)");
  for (const auto& [key, value] : report.labels) {
    if (key == "host") continue;
    std::string name = lowercase(odd.replace(key, "_"));
    while (has(taken, name) || name.starts_with("__")) name.insert(0, "label_");
    taken.push_back(name);
    labels.push_back(label(name, value));
  }
  return join(labels, ",");
}

}  // namespace

std::string to_prometheus(const Report& report) {
  const std::string common = common_labels(report);
  std::string text;
  std::string metric;
  const auto start = [&](const char* name, const char* help) {
    metric = say("buildcheck_{}", name);
    text += say("# HELP {} {}\n# TYPE {} gauge\n", metric, help, metric);
  };
  const auto add = [&](const std::string& own_labels, const auto& value) {
    text +=
        say("{}{}{}{}{}{} {}\n", metric, "{", common, own_labels.empty() ? "" : ",", own_labels, "}", value);
  };

  start("ready", "1 if the build is judged ready, else 0.");
  add("", report.verdict == Verdict::ready ? 1 : 0);
  start("verdict", "1 for the verdict of the last run, and 0 for the others.");
  for (const Verdict verdict : {Verdict::ready, Verdict::blocked, Verdict::undetermined})
    add(label("verdict", name_of(verdict)), report.verdict == verdict ? 1 : 0);
  start("checks", "How many checks have each status.");
  for (const Status status :
       {Status::pass, Status::note, Status::warn, Status::fail, Status::skip, Status::error})
    add(label("status", name_of(status)), report.count(status));
  start("check_status", "1 for the status that each check has.");
  for (const auto& [outcome, fixes] : report.checks)
    add(label("check", outcome.id) + ',' + label("status", name_of(outcome.finding.status)), 1);
  // The collector drops a whole file if a sample has a timestamp of its own.
  start("last_run_timestamp_seconds", "When the last run began.");
  add("", std::chrono::system_clock::to_time_t(report.generated_at));
  start("duration_seconds", "How long the last run took.");
  add("", in_seconds(report.duration));
  return text;
}

}  // namespace buildcheck
