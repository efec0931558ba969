#include "report/json.hpp"

#include <fmt/chrono.h>

#include <nlohmann/json.hpp>

namespace buildcheck {
namespace {

using Json = nlohmann::ordered_json;

constexpr int schema_version = 1;

Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

std::string dump(const Json& json) { return json.dump(2, ' ', false, Json::error_handler_t::replace); }

Json fix_json(const PrintedFix& fix) {
  return {
      {"summary", fix.summary},         {"commands", fix.commands},         {"env", fix.env},
      {"build_flags", fix.build_flags}, {"remove_flags", fix.remove_flags}, {"needs_root", fix.needs_root},
      {"verified", fix.verified}};
}

Json check_json(const CheckReport& check) {
  const Finding& finding = check.outcome.finding;
  Json json{{"id", check.outcome.id}, {"status", name_of(finding.status)}};
  if (check.outcome.skipped_because) json["skipped_because"] = name_of(*check.outcome.skipped_because);
  json["summary"] = finding.summary;
  json["found"] = or_null(finding.found);
  json["required"] = or_null(finding.required);
  json["basis"] = name_of(finding.basis);
  json["evidence"] = finding.evidence;
  json["symptom"] = or_null(finding.symptom);
  json["fixes"] = Json::array();
  for (const auto& fix : check.fixes) json["fixes"].push_back(fix_json(fix));
  json["duration_ms"] = check.outcome.duration.count();
  return json;
}

}  // namespace

std::string to_json(const Report& report) {
  Json json;
  json["schema_version"] = schema_version;
  json["tool"] = {{"name", "buildcheck"}, {"version", tool_version()}};
  json["generated_at"] = fmt::format("{:%Y-%m-%dT%H:%M:%SZ}",
                                     fmt::gmtime(std::chrono::system_clock::to_time_t(report.generated_at)));
  json["target"] = {{"name", report.target},
                    {"release", report.release},
                    {"release_from", report.release_from},
                    {"accelerator", or_null(report.accelerator)}};
  json["host"] = {{"name", report.host_name},
                  {"os", report.platform.os},
                  {"distribution", or_null(report.distribution)},
                  {"arch", report.platform.arch},
                  {"container", report.is_container},
                  {"cpu_features", report.cpu_features},
                  {"shell", name_of(report.shell.kind)}};
  json["labels"] = report.labels;
  json["invocation"] = {{"source", or_null(report.source)},
                        {"command", report.command},
                        {"command_from", report.is_documented_command ? "default" : "arguments"},
                        {"script", or_null(report.script)}};
  json["selection"] = {{"only", report.selection.only},
                       {"skip", report.selection.skip},
                       {"scope", report.selection.is_image ? "image" : "host"},
                       {"strict", report.selection.is_strict}};
  json["verdict"] = name_of(report.verdict);
  for (const Status status :
       {Status::pass, Status::note, Status::warn, Status::fail, Status::skip, Status::error}) {
    json["summary"][std::string(name_of(status))] = report.count(status);
  }
  json["checks"] = Json::array();
  for (const auto& check : report.checks) json["checks"].push_back(check_json(check));
  return dump(json) + '\n';
}

std::string valid_utf8(const std::string& text) { return Json::parse(dump(text)).get<std::string>(); }

}  // namespace buildcheck
