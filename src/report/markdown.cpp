#include "report/fields.hpp"
#include "report/formats.hpp"

namespace buildcheck {
namespace {

/// Safe inside a line or a table's cell.
std::string escaped(const std::string& text) {
  static const Pattern special(R"([\\`*_\[\]|~#$!])");
  // An empty comment keeps GitHub from making a link or a mention of what follows.
  static const Pattern linked(R"((@|:(?=//)|\bwww(?=\.)))");
  const std::string entities =
      replace_all(replace_all(replace_all(printable(text), "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
  return linked.replace(special.replace(entities, R"(\\$&)"), "$1<!-- -->");
}

/// An indented block cannot be ended by anything that it holds.
std::string code_block(const Words& code) {
  std::string text = "\n";
  for (const auto& line : code) text += say("    {}\n", printable(line));
  return code.empty() ? "" : text;
}

std::string section(const CheckReport& check, Shell shell) {
  const Finding& finding = check.outcome.finding;
  std::string text = say("\n### {} {}: `{}`\n\n**Found:** {}\n", sign_of(finding.status).first,
                         name_of(finding.status), check.outcome.id, escaped(finding.summary));
  if (!finding.evidence.empty()) text += "\n**Evidence:**\n" + code_block(finding.evidence_lines());
  if (!finding.symptom.empty()) text += "\n**The build would print:**\n" + code_block({finding.symptom});
  for (const auto& fix : check.fixes)
    text += say("\n**Fix:** {}{}\n{}", escaped(fix.summary), fix.verified ? tried : "",
                code_block(fix_lines(fix, shell)));
  return text;
}

}  // namespace

std::string to_markdown(const Report& report) {
  std::string text =
      say("## buildcheck: {} is {}\n\nOn {}, {}, by buildcheck {}. The command:\n{}", escaped(report.title()),
          name_of(report.verdict),
          escaped(report.distribution_name.empty() ? report.platform.os_name() : report.distribution_name),
          escaped(report.platform.arch), tool_version(), code_block(report.shell.command(report.command)));
  for (const Status status : {Status::fail, Status::error, Status::warn}) {
    for (const auto& check : report.checks) {
      if (check.outcome.finding.status == status) text += section(check, report.shell);
    }
  }
  if (!report.not_judged.empty()) text += "\n### Not judged\n\n";
  for (const auto& [what, why] : report.not_judged) text += say("- {}\n", escaped(say("{}: {}", what, why)));
  text += "\n<details><summary>All checks</summary>\n\n| Check | Status | Summary |\n|---|---|---|\n";
  for (const auto& [outcome, fixes] : report.checks)
    text += say("| `{}` | {} | {} |\n", outcome.id, name_of(outcome.finding.status),
                escaped(outcome.finding.summary));
  return text + "\n</details>\n";
}

}  // namespace buildcheck
