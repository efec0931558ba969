#include "report/explanation.hpp"

#include "buildcheck/probe/system.hpp"
#include "report/fields.hpp"
#include "report/mask.hpp"
#include "report/quote_mask.hpp"

namespace buildcheck {
namespace {

std::string on_this_host(const Finding& here) {
  if (is_problem(here.status)) return "The fault is still there: " + here.summary;
  return say("{}: {}", is_fine(here.status) ? "The check finds no fault now" : "It could not be judged",
             here.summary);
}

void add_quote(Page& page, const logs::Quote& quote) {
  const Words all = lines(quote.message);
  if (all.size() <= 1) return add_field(page, "log", say("line {}: {}", quote.number, quote.text));
  add_field(page, "log", say("at line {}:", quote.number));
  constexpr std::size_t most_shown = 25;
  for (std::size_t index = 0; index < std::min(all.size(), most_shown); ++index)
    page.command(command_indent, all[index]);
  if (all.size() > most_shown)
    page.command(command_indent,
                 say("and {}", counted(std::ssize(all) - std::int64_t{most_shown}, "more line")));
}

std::string without_a_cause(const Explanation& explanation) {
  if (!explanation.first_error)
    return "Nothing in the log matches a known fault, and no line looks like an error";
  if (explanation.is_in_own_source)
    return "Nothing in the log matches a known fault. This looks like an error in the project's own source:";
  return "Nothing in the log matches a known fault. This is its first real error:";
}

logs::Quote shown(const logs::Quote& quote, const QuoteMask& secrets, const Names& names) {
  return {quote.number, names.in_text(secrets.text(quote.text)), names.in_text(secrets.message())};
}

}  // namespace

Explanation make_explanation(const logs::Reading& reading, const std::optional<Report>& report, Host& host,
                             const Mask& mask) {
  const Names& names = mask.names();
  const auto mask_for = [&](const logs::Quote& quote) {
    return QuoteMask(mask.secrets(), {quote.message, reading.secrets});
  };
  const logs::Diagnosis& diagnosis = reading.diagnosis;
  Explanation explanation{.is_in_own_source = diagnosis.is_in_own_source, .shell = {shell_in_use(host)}};
  if (const auto& error = diagnosis.first_error)
    explanation.first_error = shown(*error, mask_for(*error), names);
  const auto own_manager =
      read_distribution(Probes(host, host.machine().working_folder, {}, false)).package_manager;
  for (const auto& found : diagnosis.causes) {
    const QuoteMask secrets = mask_for(found.quote);
    ExplainedCause cause{found.id, shown(found.quote, secrets, names),
                         names.in_text(secrets.text(found.reason)), found.missing};
    if (cause.missing) cause.missing->name = names.in_text(secrets.text(cause.missing->name));
    for (const auto& fix : fixes_for(found, reading.machine, own_manager))
      cause.fixes.push_back(print_advice(secrets.fix(fix), mask, explanation.shell, host.machine().is_root));
    for (const auto& [outcome, fixes] : report ? report->checks : std::vector<CheckReport>{}) {
      if (outcome.id != found.id || !found.is_what_its_check_asks()) continue;
      cause.here = outcome.finding;
      if (is_problem(outcome.finding.status)) cause.fixes = fixes;
    }
    explanation.causes.push_back(cause);
  }
  return explanation;
}

std::string to_text(const Explanation& explanation, PageStyle style) {
  Page page(style);
  const auto& error = explanation.first_error;
  for (const auto& cause : explanation.causes) {
    page.blank_line();
    page.paragraph(say("✗ {}  ", cause.id), Colour::red, cause.reason, label_indent);
    add_quote(page, cause.quote);
    if (cause.here) add_field(page, "this host", on_this_host(*cause.here));
    for (const auto& fix : cause.fixes) add_fix(page, explanation.shell, fix);
  }
  if (explanation.causes.empty()) {
    page.paragraph("? ", Colour::magenta, without_a_cause(explanation), label_indent);
    if (error) add_quote(page, *error);
  }
  return page.text();
}

}  // namespace buildcheck
