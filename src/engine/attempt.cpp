#include "engine/attempt.hpp"

#include "buildcheck/probe/system.hpp"
#include "buildcheck/resolve/fixes.hpp"

namespace buildcheck {
namespace {

bool needs_a_download(const Attempt& attempt, bool downloads_modules) {
  static const Pattern no_network(
      "(?i)could(?: not|n't) (?:resolve|connect|download)|unknown ?host|name resolution|"
      "name or service not known|network is unreachable|failed to (?:connect|clone|download)|"
      "error downloading|connection refused");
  const auto& causes = attempt.reading.diagnosis.causes;
  if (!causes.empty() && causes[0].id.starts_with("download.")) return true;
  if (causes.empty() || causes[0].is_vague) return no_network.find(attempt.last_part).has_value();
  const logs::Cause& cause = causes[0];
  const bool is_of_modules = cause.id == "python.packages" || cause.id == "python.command" ||
                             (cause.missing && has(Words{"cmake", "ninja"}, cause.missing->name));
  return no_network.find(attempt.message()) || (downloads_modules && is_of_modules);
}

std::vector<Fix> fixes_on_this_host(const Build& build, const logs::Reading& reading) {
  const logs::Diagnosis& diagnosis = reading.diagnosis;
  if (diagnosis.is_in_own_source)
    return {{"It looks like an error in the project's own source. Fix it, or build another commit"}};
  if (diagnosis.causes.empty()) return {{"Fix the error in this message"}};

  logs::LoggedMachine machine = reading.machine;
  machine.manager = build.shell.find("CONDA_PREFIX") ? PackageManager::conda
                                                     : read_distribution(build.probes).package_manager;
  std::vector<Fix> fixes = fixes_for(diagnosis.causes[0], machine, std::nullopt);
  if (const Words& change = diagnosis.causes[0].change; !change.empty()) {
    const auto edits = is_assignment(change[0]) ? option_edits(build, change)
                                                : add_flags(build, FlagUse::everywhere, change);
    fixes.insert(fixes.begin(), finish_fix(build, {"Build with " + join(change), edits}));
  }
  return fixes;
}

}  // namespace

std::string Attempt::message() const {
  const logs::Diagnosis& diagnosis = reading.diagnosis;
  if (!diagnosis.causes.empty()) return diagnosis.causes[0].quote.message;
  if (diagnosis.first_error) return diagnosis.first_error->message;
  const Words last = lines(last_part);
  return last.empty() ? "" : last.back();
}

Finding finding_of(const Build& build, const std::string& step, const Attempt& attempt,
                   const Sandbox& sandbox, bool downloads_modules) {
  const LogQuote quote{sandbox.with_hosts_paths(attempt.message()), attempt.reading.secrets};

  if (attempt.ending.is_timed_out || needs_a_download(attempt, downloads_modules)) {
    const std::string why = attempt.ending.is_timed_out ? "the time ran out, and --rehearse-time gives more"
                                                        : "it needs a download";
    return {.status = Status::note,
            .summary = say("The rehearsal got as far as {}: {}", step, why),
            .evidence = attempt.has_failed() ? std::vector<Evidence>{quote.message} : std::vector<Evidence>{},
            .quote = quote,
            .not_judged = {{say("{}, and all after it", step), why}}};
  }
  const auto& causes = attempt.reading.diagnosis.causes;
  Finding finding{.status = Status::fail,
                  .summary = say("The rehearsal failed in {}{}", step,
                                 causes.empty() ? "" : ". " + sandbox.with_hosts_paths(causes[0].reason)),
                  .symptom = quote.message,
                  .fixes = fixes_on_this_host(build, attempt.reading),
                  .quote = quote};
  for (auto& fix : finding.fixes) fix.summary = sandbox.with_hosts_paths(fix.summary);
  return finding;
}

}  // namespace buildcheck
