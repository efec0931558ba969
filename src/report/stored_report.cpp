#include "report/stored_report.hpp"

#include <nlohmann/json.hpp>

#include "report/report.hpp"
#include "value/json_limits.hpp"

namespace buildcheck {
namespace {

using Json = nlohmann::json;

/// A field that is absent or null is empty.
template <class Value = std::string>
Value optional_field(const Json& json, const char* name) {
  const auto field = json.find(name);
  return field == json.end() || field->is_null() ? Value{} : field->get<Value>();
}

std::string one_of(const Json& json, const char* name, std::initializer_list<std::string_view> choices) {
  auto text = json.at(name).get<std::string>();
  if (!has(choices, text)) throw std::invalid_argument(say("'{}' is not a known {}", text, name));
  return text;
}

std::chrono::sys_seconds read_time(const std::string& text) {
  static const Pattern form(R"(\A(\d{4})-(\d\d)-(\d\d)T(\d\d):(\d\d):(\d\d)(?:\.\d+)?(?:Z|\+00:00)\z)");
  const auto found = form.find(text);
  const auto part = [&](std::size_t index) {
    return static_cast<int>(to_integer(found->groups[index]).value());
  };
  if (!found || !(std::chrono::year(part(0)) / part(1) / part(2)).ok())
    throw std::invalid_argument(say("'{}' is not a time in UTC", text));
  return std::chrono::sys_days(std::chrono::year(part(0)) / part(1) / part(2)) + std::chrono::hours(part(3)) +
         std::chrono::minutes(part(4)) + std::chrono::seconds(part(5));
}

Shell shell_named(const std::string& name) {
  for (const ShellKind kind : {ShellKind::msys2, ShellKind::powershell, ShellKind::cmd}) {
    if (name == name_of(kind)) return {kind};
  }
  return {};
}

StoredCheck read_check(const Json& json, Shell shell) {
  StoredCheck check{json.at("id").get<std::string>(),
                    one_of(json, "status", {"pass", "note", "warn", "fail", "skip", "error"}),
                    json.at("summary").get<std::string>(),
                    optional_field(json, "found"),
                    optional_field(json, "symptom"),
                    optional_field<Words>(json, "evidence")};
  if (!json.contains("fixes")) return check;
  for (const auto& fix : json["fixes"].get_ref<const Json::array_t&>()) {
    const PrintedFix printed{fix.at("summary").get<std::string>(), optional_field<Words>(fix, "commands"),
                             optional_field<std::map<std::string, std::string>>(fix, "env"),
                             optional_field<Words>(fix, "build_flags"),
                             optional_field<Words>(fix, "remove_flags")};
    check.fixes.push_back({printed.summary, fix_lines(printed, shell)});
  }
  return check;
}

StoredReport read_report(const Json& json, const std::string& file) {
  const Json& host = json.at("host");
  Words system{optional_field(host, "os"), optional_field(host, "distribution"), optional_field(host, "arch"),
               optional_field<bool>(host, "container") ? "(container)" : ""};
  std::erase(system, "");
  system.erase(std::unique(system.begin(), system.end()), system.end());
  StoredReport report{.file = file,
                      .generated_at = read_time(json.at("generated_at").get<std::string>()),
                      .host = host.at("name").get<std::string>(),
                      .target = json.at("target").at("name").get<std::string>(),
                      .release = json.at("target").at("release").get<std::string>(),
                      .verdict = one_of(json, "verdict", {"ready", "blocked", "undetermined"}),
                      .system = join(system),
                      .cpu_features = optional_field<Words>(host, "cpu_features"),
                      .command = optional_field<Words>(json.at("invocation"), "command"),
                      .labels = optional_field<std::map<std::string, std::string>>(json, "labels")};
  const Shell shell = shell_named(optional_field(host, "shell"));
  for (const auto& check : json.at("checks").get_ref<const Json::array_t&>()) {
    report.checks.push_back(read_check(check, shell));
    const std::string reason = optional_field(check, "skipped_because");
    report.is_partial = report.is_partial || reason == "deselected" || reason == "scope";
  }
  return report;
}

}  // namespace

Result<StoredReport> parse_report(std::string_view text, const std::string& file) {
  const auto refuse = [&](const std::string& reason) {
    return Failure{Cause::unparsable, say("{} {}", file, reason)};
  };
  if (has(text.substr(0, 4), '\0'))
    return refuse("is saved as UTF-16, as PowerShell's > writes it; use --write json=FILE");
  if (const auto excess = excess_in_json(text)) return refuse(*excess);
  const Json json = Json::parse(text, nullptr, false);
  if (json.is_discarded()) return refuse("is truncated, or is not JSON");
  if (!json.contains("schema_version") || !json.contains("checks"))
    return refuse("is not a report; --write json=FILE writes one");
  try {
    const auto version = json["schema_version"].get<std::int64_t>();
    if (version != 1)
      return refuse(say("has schema version {}, and this buildcheck reads version 1", version));
    return read_report(json, file);
  } catch (const std::exception& error) {
    return refuse(say("is a damaged report: {}", error.what()));
  }
}

}  // namespace buildcheck
