#include "report/formats.hpp"
#include "report/json.hpp"
#include "report/page.hpp"

namespace buildcheck {
namespace {

std::string annotation(const char* level, const CheckReport& check, Shell shell) {
  std::string message = printable(check.outcome.finding.summary);
  for (const auto& line : detail_lines(check, shell)) message += '\n' + printable(line);
  constexpr std::size_t longest = 4000;
  message = valid_utf8(message.substr(0, longest));
  return say("::{} title={}::{}\n", level, check.outcome.id,
             replace_all(replace_all(message, "%", "%25"), "\n", "%0A"));
}

}  // namespace

std::string to_github(const Report& report) {
  std::string text;
  // Only ten of each level are shown, so the worst come first.
  for (const Status status : {Status::fail, Status::error, Status::skip, Status::warn, Status::note}) {
    for (const auto& check : report.checks) {
      const bool blocks = stands_in_the_way(check.outcome, report.selection.is_strict);
      if (check.outcome.finding.status != status || (status == Status::skip && !blocks)) continue;
      text += annotation(blocks                   ? "error"
                         : status == Status::warn ? "warning"
                                                  : "notice",
                         check, report.shell);
    }
  }
  return text + say("buildcheck: {} is {}\n", report.title(), name_of(report.verdict));
}

}  // namespace buildcheck
