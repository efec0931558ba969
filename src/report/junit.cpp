#include "report/formats.hpp"
#include "report/page.hpp"

namespace buildcheck {
namespace {

std::string as_xml(const std::string& text) {
  std::string safe = printable(text);
  // The last two are valid in UTF-8, but not in XML.
  for (const auto& [from, to] : {std::pair{"&", "&amp;"},
                                 {"<", "&lt;"},
                                 {">", "&gt;"},
                                 {"\"", "&quot;"},
                                 {"\xEF\xBF\xBE", "?"},
                                 {"\xEF\xBF\xBF", "?"}})
    safe = replace_all(safe, from, to);
  return safe;
}

/// Neither consumer knows a warning, so one that does not block is a pass with output.
std::string element_for(const Outcome& outcome, bool is_strict) {
  const Status status = outcome.finding.status;
  if (stands_in_the_way(outcome, is_strict)) return is_problem(status) ? "failure" : "error";
  return status == Status::skip ? "skipped" : "system-out";
}

}  // namespace

std::string to_junit(const Report& report) {
  std::map<std::string, int> counts;
  std::string cases;
  for (const auto& check : report.checks) {
    const Finding& finding = check.outcome.finding;
    const std::string element = element_for(check.outcome, report.selection.is_strict);
    ++counts[element];
    // GitLab shows the content, and Jenkins the message.
    std::string content = say("{}: {}", name_of(finding.status), as_xml(finding.summary));
    for (const auto& line : detail_lines(check, report.shell)) content += '\n' + as_xml(line);
    const std::string message =
        element == "system-out" ? "" : say(R"( message="{}")", as_xml(finding.summary));
    cases +=
        say("    <testcase classname=\"buildcheck.{}\" name=\"{}\" time=\"{}\">\n      <{}{}>{}</{}>\n    "
            "</testcase>\n",
            as_xml(replace_all(report.target, ".", "-")), check.outcome.id,
            in_seconds(check.outcome.duration), element, message, content, element);
  }
  std::string properties;
  auto labels = report.labels;
  labels["host"] = report.host_name;
  for (const auto& [key, value] : labels)
    properties += say("      <property name=\"{}\" value=\"{}\"/>\n", as_xml(key), as_xml(value));
  const std::string totals =
      say(R"(tests="{}" failures="{}" errors="{}" skipped="{}" time="{}")", report.checks.size(),
          counts["failure"], counts["error"], counts["skipped"], in_seconds(report.duration));
  return say(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {}>\n  <testsuite name=\"buildcheck {}\" "
      "{}>\n    <properties>\n{}    </properties>\n{}  </testsuite>\n</testsuites>\n",
      totals, as_xml(report.title()), totals, properties, cases);
}

}  // namespace buildcheck
