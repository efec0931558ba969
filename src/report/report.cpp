#include "report/report.hpp"

#include "buildcheck/probe/cpu.hpp"
#include "buildcheck/probe/system.hpp"
#include "report/mask.hpp"
#include "report/quote_mask.hpp"
#include "report/stored_report.hpp"

namespace buildcheck {
namespace {

template <class Enumeration>
std::string_view name_in(std::initializer_list<std::string_view> names, Enumeration value) {
  return std::data(names)[static_cast<std::size_t>(value)];
}

CheckReport report_check(Outcome outcome, const Build& build, const Mask& mask, Shell shell) {
  Finding& finding = outcome.finding;
  finding = without_secrets_of_its_log(std::move(finding), build);
  finding.symptom = mask.secrets().without_hidden_values(finding.symptom);
  for (std::string* text : {&finding.summary, &finding.brief, &finding.symptom}) *text = mask.text(*text);
  // These are the host's own values, and no sentences of ours.
  for (std::string* text : {&finding.found, &finding.required}) *text = mask.foreign_text(*text);
  for (auto& item : finding.evidence) item.words = mask.text(item.words);
  if (outcome.waived) outcome.waived->reason = mask.text(outcome.waived->reason);
  std::vector<PrintedFix> fixes;
  for (const auto& fix : std::exchange(finding.fixes, {}))
    fixes.push_back(print_fix(fix, build, mask, shell));
  finding.candidates.clear();
  return {std::move(outcome), std::move(fixes)};
}

/// All that a report says of the host and of the run itself.
Report report_of_host(const Probes& probes, const ReportOptions& options) {
  const Machine& machine = probes.machine();
  const Distribution distribution = read_distribution(probes);
  Report report{.generated_at = options.started_at,
                .duration = options.duration,
                .host_name = options.redact ? std::string(masked_host) : machine.name,
                .platform = machine.platform,
                .distribution = distribution.id,
                .distribution_name = distribution.name,
                .is_container = is_container(probes),
                .shell = {shell_in_use(probes.host())},
                .cpu_features = decode_cpu(machine).usable,
                .selection = options.selection};
  for (const auto& [key, value] : options.labels) report.labels[key] = without_credentials(value);
  if (report.labels.contains("host")) report.host_name = report.labels.at("host");
  return report;
}

}  // namespace

std::int64_t Report::count(Status status) const {
  return std::ranges::count_if(
      checks, [&](const CheckReport& check) { return check.outcome.finding.status == status; });
}

Report make_report(const Build& build, const Judgement& judgement, const ReportOptions& options) {
  const Mask mask(build, options.redact);
  const Command& command = build.request.command;
  Report report = report_of_host(build.probes, options);
  report.target = build.target_name();
  report.accelerator = build.accelerator;
  report.release = name_of_release(build.subject.release);
  report.release_from = build.subject.release_from;
  if (build.subject.checkout) report.source = mask.text(build.subject.checkout->text());
  report.command = mask.words(command.typed());
  report.is_documented_command = build.request.is_documented_command;
  if (command.powershell) report.script = mask.text(command.powershell->words.at(0));
  report.verdict = judgement.verdict;
  for (const auto& [what, why] : judgement.not_judged)
    report.not_judged.push_back({mask.text(what), mask.text(why)});
  for (const auto& outcome : judgement.outcomes)
    report.checks.push_back(report_check(outcome, build, mask, report.shell));
  return report;
}

Report report_of_refusal(Host& host, const std::string& reason, const ReportOptions& options) {
  // The command is left out: it was not understood, so its secrets cannot be told from the rest.
  Report report = report_of_host({host, host.machine().working_folder, std::nullopt, false}, options);
  report.target = unknown_target;
  report.release = any_release;
  report.release_from = "default";
  report.verdict = Verdict::undetermined;
  const std::string summary = "Nothing was judged: " + Mask(host, options.redact).foreign_text(reason);
  report.checks.push_back({{"command.understood", {Status::error, summary}}});
  return report;
}

std::string in_seconds(std::chrono::milliseconds duration) {
  return say("{}.{}", duration.count() / 1000, std::to_string(1000 + duration.count() % 1000).substr(1));
}

std::string_view tool_version() { return BUILDCHECK_VERSION; }
std::string_view name_of(Status status) {
  return name_in({"pass", "note", "warn", "fail", "skip", "error"}, status);
}
std::string_view name_of(Basis basis) { return name_in({"probe", "checkout", "table", "estimate"}, basis); }
std::string_view name_of(ShellKind shell) { return name_in({"posix", "msys2", "powershell", "cmd"}, shell); }

std::string_view name_of(Verdict verdict) { return name_in({"ready", "blocked", "undetermined"}, verdict); }

std::string_view name_of(SkipReason reason) {
  return name_in({"prerequisite", "deselected", "scope", "untrusted", "not-recorded", "not-recorded"},
                 reason);
}

}  // namespace buildcheck
