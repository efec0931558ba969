#include "report/text.hpp"

#include "report/fields.hpp"

namespace buildcheck {
namespace {

/// The check under which each fix was first printed.
using ShownFixes = std::map<std::string, std::string>;

void add_check(Page& page, Shell shell, const CheckReport& check, bool shows_evidence, ShownFixes& shown) {
  const Finding& finding = check.outcome.finding;
  const auto [sign, colour] = sign_of(finding.status);
  page.paragraph(say("{} {}  ", sign, check.outcome.id), colour, finding.summary, label_indent);
  if (shows_evidence) {
    for (const auto& item : finding.evidence)
      add_field(page, item.is_another_fault ? "also" : "seen", item.words);
  }
  if (!finding.symptom.empty() && finding.status != Status::pass)
    add_field(page, "you'd see", finding.symptom);
  for (const auto& fix : check.fixes) {
    Words parts{fix.summary, join(fix.commands), join(fix.build_flags), join(fix.remove_flags)};
    for (const auto& [name, value] : fix.env) append(parts, {name, value});
    const auto [first, is_new] = shown.emplace(join(parts, "\n"), check.outcome.id);
    if (is_new) {
      add_fix(page, shell, fix);
    } else if (first->second != check.outcome.id) {
      add_field(page, "fix", say("As for {}, above{}", first->second, fix.verified ? tried : ""));
    }
  }
}

void add_heading(Page& page, const Report& report) {
  const std::string source = report.release == any_release        ? ""
                             : report.release_from == "default"   ? " (the default release)"
                             : report.release_from == "arguments" ? ""
                                                                  : say(" (from {})", report.release_from);
  const std::string& system =
      report.distribution_name.empty() ? report.platform.os_name() : report.distribution_name;
  page.paragraph(report.title() + ' ', Colour::bold,
                 say("{} on {}, {}", source, system, replace_all(report.platform.arch, "_", "-")), 2);
  if (report.is_documented_command) {
    page.paragraph(report.script.empty()
                       ? "No build command was given, so the documented one is judged:"
                       : say("The documented command stands in for what {} runs:", report.script),
                   Colour::dim, "", 0);
    for (const auto& line : report.shell.command(report.command)) page.command(2, line);
  }
}

void add_passes(Page& page, const Report& report) {
  Words briefs;
  std::map<std::string, Words> skipped_for;
  for (const auto& [outcome, fixes] : report.checks) {
    if (outcome.finding.status == Status::pass && !outcome.finding.brief.empty())
      briefs.push_back(outcome.finding.brief);
    if (outcome.skipped_because == SkipReason::prerequisite || outcome.skipped_because == SkipReason::scope ||
        outcome.skipped_because == SkipReason::not_recorded) {
      skipped_for[outcome.finding.summary].push_back(outcome.id);
    }
  }
  for (const auto& [reason, ids] : skipped_for)
    page.paragraph("- skipped  ", Colour::dim, say("{}. {}", join(ids, ", "), reason), label_indent);
  page.blank_line();
  const auto others = report.count(Status::pass) - std::ssize(briefs);
  if (others > 0) briefs.push_back(say("{} {}", others, briefs.empty() ? "passed" : "more"));
  page.row("✓", Colour::green, briefs);
}

void add_verdict(Page& page, const Report& report) {
  Words counts;
  for (const auto& [status, noun] :
       {std::pair{Status::fail, "failure"}, {Status::error, "error"}, {Status::warn, "warning"}}) {
    if (report.count(status) > 0) counts.push_back(counted(report.count(status), noun));
  }
  if (report.verdict == Verdict::undetermined && report.count(Status::error) == 0)
    counts.emplace_back("not every check could be judged");
  const auto waived = std::ranges::count_if(
      report.checks, [](const CheckReport& check) { return check.outcome.waived.has_value(); });
  if (waived > 0) counts.push_back(say("{} waived", waived));
  if (!report.not_judged.empty()) counts.push_back(say("{} not judged", report.not_judged.size()));
  if (counts.empty()) counts.emplace_back("no problems");
  const bool has_applicable_fix = std::ranges::any_of(
      report.checks, [](const CheckReport& check) { return has(check.fixes, true, &PrintedFix::verified); });
  const bool is_by_strictness = report.verdict == Verdict::blocked && report.count(Status::fail) == 0;

  page.paragraph(
      say("{}: ", name_of(report.verdict)), colour_of(report.verdict),
      say("{}{} ({} s){}", join(counts, ", "), is_by_strictness ? " with --strict" : "",
          with_one_decimal(std::chrono::duration<double>(report.duration).count()),
          has_applicable_fix ? ". `buildcheck plan` prints a command with the fixes applied." : ""),
      2);
}

}  // namespace

std::string to_text(const Report& report, Verbosity verbosity, PageStyle style) {
  Page page(style);
  ShownFixes shown;
  if (verbosity >= Verbosity::normal) add_heading(page, report);
  for (const Status status :
       {Status::fail, Status::error, Status::warn, Status::skip, Status::note, Status::pass}) {
    page.blank_line();
    for (const auto& check : report.checks) {
      if (check.outcome.finding.status != status) continue;
      const bool is_trouble = is_problem(status) || status == Status::error ||
                              check.outcome.skipped_because == SkipReason::untrusted ||
                              (check.outcome.waived && report.verdict == Verdict::undetermined);
      if (is_trouble || verbosity == Verbosity::verbose ||
          (status == Status::note && verbosity == Verbosity::normal)) {
        add_check(page, report.shell, check, is_trouble || verbosity == Verbosity::verbose, shown);
      }
      if (is_trouble) page.blank_line();
    }
  }
  if (verbosity >= Verbosity::normal) {
    for (const auto& [what, why] : report.not_judged)
      page.paragraph("- not judged  ", Colour::dim, say("{}: {}", what, why), label_indent);
  }
  if (verbosity == Verbosity::normal) add_passes(page, report);
  page.blank_line();
  if (!page.text().empty() || report.verdict != Verdict::ready || verbosity == Verbosity::brief)
    add_verdict(page, report);
  return page.text();
}

}  // namespace buildcheck
