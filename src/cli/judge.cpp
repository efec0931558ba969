#include "cli/command.hpp"
#include "cli/judging.hpp"
#include "cli/write_file.hpp"
#include "engine/known_faults.hpp"
#include "engine/rehearsed_plan.hpp"
#include "host/native.hpp"
#include "report/formats.hpp"
#include "report/json.hpp"
#include "report/plan_script.hpp"
#include "report/secrets.hpp"

namespace buildcheck {
namespace {

std::string render(const Report& report, Format format, Verbosity verbosity, PageStyle style) {
  switch (format) {
    case Format::json: return to_json(report);
    case Format::markdown: return to_markdown(report);
    case Format::junit: return to_junit(report);
    case Format::prometheus: return to_prometheus(report);
    case Format::github: return to_github(report);
    case Format::text: break;
  }
  return to_text(report, verbosity, style);
}

void write_reports(const Arguments& arguments, const Report& report) {
  for (const auto& [format, file] : arguments.files)
    write_file(file, render(report, format, arguments.verbosity, {}));
}

RehearsalOptions rehearsal_options(const Context& context) {
  return {context.arguments.rehearsal_time, known_faults(whole_registry(context.setup), builtin_projects()),
          context.progress};
}

}  // namespace

Report judged_report(const Context& context) {
  const Report report =
      judge_order(context, [&](const Build& build) {
        const auto [registry, selection] = checks_for(context.setup, build);
        Judgement judgement = judge(build, registry, selection, context.progress);
        if (context.arguments.rehearses)
          add_rehearsal(build, rehearse(build, rehearsal_options(context)), selection, judgement);
        return Plan{build, build, judgement};
      }).report;
  write_reports(context.arguments, report);
  return report;
}

void write_refusal(const Arguments& arguments, Host& host, const std::string& reason) {
  if (arguments.files.empty()) return;
  write_reports(arguments, report_of_refusal(host, Secrets({}, arguments.order.command).text(reason),
                                             {arguments.selection, arguments.labels, arguments.redact,
                                              std::chrono::system_clock::now()}));
}

Output run_judge(const Context& context) {
  const Arguments& arguments = context.arguments;
  const Report report = judged_report(context);
  return {render(report, arguments.format, arguments.verbosity, context.style), exit_code_of(report.verdict)};
}

Output run_plan(const Context& context) {
  const Arguments& arguments = context.arguments;
  const auto [report, plan] = judge_order(context, [&](const Build& build) {
    if (const auto objection =
            arguments.as_bazelrc ? build.system().objection_to_rc_file(build) : std::nullopt)
      throw UsageError(*objection);
    const auto [registry, selection] = checks_for(context.setup, build);
    const Plan made = make_plan(build, registry, selection, arguments.tunes ? Words{"cpu.tuning"} : Words{},
                                context.progress);
    return arguments.rehearses ? rehearsed_plan(made, registry, selection, rehearsal_options(context)) : made;
  });
  write_reports(arguments, report);

  const bool is_script = arguments.format == Format::text && !arguments.as_bazelrc;
  const std::string text = is_script              ? to_script(plan, report)
                           : arguments.as_bazelrc ? to_bazelrc(plan, report)
                                                  : to_json(plan, report);
  if (arguments.output.empty()) return {text, exit_code_of(report.verdict)};
  // Without the mark, Windows PowerShell reads a script in the system's code page.
  write_file(arguments.output,
             say("{}{}", is_script && !report.shell.is_like_posix() ? byte_order_mark : "", text));
  return {"", exit_code_of(report.verdict)};
}

}  // namespace buildcheck
