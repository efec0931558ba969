#include "report/explanation.hpp"

#include "report/fields.hpp"
#include "report/mask.hpp"

namespace buildcheck {
namespace {

std::string on_this_host(const ExplainedCause& cause, const std::string& judged) {
  if (!cause.here) return say("No check of {} covers it", judged);
  const Finding& here = *cause.here;
  if (is_problem(here.status)) return "The fault is still there: " + here.summary;
  return say("{}: {}", is_fine(here.status) ? "The check finds no fault now" : "It could not be judged",
             here.summary);
}

void add_line(Page& page, const LogLine& line) {
  add_field(page, "log", say("line {}: {}", line.number, line.text));
}

}  // namespace

Explanation make_explanation(const LogReading& reading, const std::optional<Report>& report,
                             const Mask& mask) {
  const auto masked = [&](const LogLine& line) { return LogLine{line.number, mask.foreign_text(line.text)}; };
  Explanation explanation;
  if (reading.first_error) explanation.first_error = masked(*reading.first_error);
  if (report) {
    explanation.judged = report->title();
    explanation.shell = report->shell;
  }
  for (const auto& [fault, line] : reading.causes) {
    ExplainedCause cause{fault.id, masked(line), fault.signature.reason, {{fault.signature.advice}}};
    for (const auto& [outcome, fixes] : report ? report->checks : std::vector<CheckReport>{}) {
      if (outcome.id != fault.id) continue;
      cause.here = outcome.finding;
      if (is_problem(outcome.finding.status)) cause.fixes = fixes;
    }
    explanation.causes.push_back(cause);
  }
  return explanation;
}

std::string to_text(const Explanation& explanation, PageStyle style) {
  Page page(style);
  for (const auto& cause : explanation.causes) {
    page.blank_line();
    page.paragraph(say("✗ {}  ", cause.id), Colour::red, cause.reason, label_indent);
    add_line(page, cause.line);
    if (!explanation.judged.empty()) add_field(page, "this host", on_this_host(cause, explanation.judged));
    for (const auto& fix : cause.fixes) add_fix(page, explanation.shell, fix);
  }

  const auto& error = explanation.first_error;
  if (explanation.causes.empty()) {
    page.paragraph("? ", Colour::magenta,
                   error ? "Nothing in the log matches a known fault. This is its first real error:"
                         : "Nothing in the log matches a known fault, and no line looks like an error",
                   label_indent);
    if (error) add_line(page, *error);
  } else if (error && error->number < explanation.causes[0].line.number - lines_of_one_step) {
    page.blank_line();
    page.paragraph("? ", Colour::magenta, "An earlier error matches no known fault:", label_indent);
    add_line(page, *error);
  }
  return page.text();
}

}  // namespace buildcheck
