#include "report/printed_plan.hpp"

#include "buildcheck/value/secret.hpp"
#include "report/mask.hpp"
#include "report/quote_mask.hpp"

namespace buildcheck {
namespace {

/// A word such as --version would apply to the other packages too.
bool can_merge(const Install& into, const Install& more) {
  const auto has_options = [](const Install& install) {
    return std::ranges::any_of(install.packages,
                               [](const std::string& word) { return word.starts_with('-'); });
  };
  return into.manager == more.manager && into.command == more.command && !has_options(into) &&
         !has_options(more);
}

struct JointInstall {
  Words reasons;
  Install install;
};

/// Adds it to an install that can be the same command, or else as a new one.
void add_install(const std::string& summary, const Install& more, std::vector<JointInstall>& installs) {
  const auto same = std::ranges::find_if(
      installs, [&](const JointInstall& other) { return can_merge(other.install, more); });
  if (same == installs.end()) {
    installs.push_back({{summary}, more});
    return;
  }
  for (const auto& package : more.packages) add_once(same->install.packages, package);
  add_once(same->reasons, summary);
}

/// What the user must do about a problem: the first fix that a plan cannot apply, and those that add to it.
std::vector<Fix> manual_fixes(const Finding& finding) {
  std::vector<Fix> fixes;
  for (const auto& fix : finding.fixes) {
    if (!is_applicable(fix) && (fixes.empty() || fix.is_additional)) fixes.push_back(fix);
  }
  return fixes;
}

/// The installs of all problems first, in as few commands as can be, and then the other steps.
std::vector<Fix> preparations(const Outcomes& outcomes) {
  const auto is_install = [](const Edit& edit) { return std::holds_alternative<Install>(edit); };
  std::vector<JointInstall> installs;
  std::vector<Fix> steps;
  for (const auto& outcome : outcomes) {
    if (!is_problem(outcome.finding.status)) continue;
    for (Fix fix : manual_fixes(outcome.finding)) {
      fix.summary = say("{}: {}", outcome.id, fix.summary);
      const bool is_only_advice = fix.edits.empty();
      const auto rest = std::ranges::find_if_not(fix.edits, is_install);
      for (auto edit = fix.edits.begin(); edit != rest; ++edit)
        add_install(fix.summary, std::get<Install>(*edit), installs);
      fix.edits.erase(fix.edits.begin(), rest);
      if (is_only_advice || (!fix.edits.empty() && !has(steps, fix.edits, &Fix::edits))) steps.push_back(fix);
    }
  }
  std::vector<Fix> all;
  all.reserve(installs.size());
  for (const auto& [reasons, install] : installs) all.push_back({join(reasons, "; "), {install}});
  append(all, steps);
  return all;
}

std::vector<Words> spelled_only_in(const Options& options, const Options& others) {
  std::vector<Words> spelled;
  for (const auto& option : options) {
    if (!has(others, option.spelled, &Option::spelled)) spelled.push_back(option.spelled);
  }
  return spelled;
}

void add_changes(const Plan& plan, const Report& report, const Mask& mask, PrintedPlan& printed) {
  const TypedOptions end = plan.build.system().typed_options();
  for (const auto& list : {&TypedOptions::startup, &TypedOptions::build}) {
    for (const auto& words : spelled_only_in(plan.start.system().typed_options().*list, end.*list))
      append(printed.dropped_options, mask.words(words));
  }
  for (const auto& change : plan.changes) {
    const auto lasting = [&](Options TypedOptions::*list) {
      std::vector<Words> added = spelled_only_in(change.after.*list, change.before.*list);
      std::erase_if(added, [&](const Words& words) { return !has(end.*list, words, &Option::spelled); });
      return added;
    };
    Finding problem = change.problem.finding;
    problem.fixes = {change.fix};
    problem = without_secrets_of_its_log(std::move(problem), plan.start);
    PrintedChange shown{change.problem.id, mask.text(problem.summary),
                        print_fix(problem.fixes[0], plan.start, mask, report.shell),
                        lasting(&TypedOptions::startup)};
    for (const auto& words : lasting(&TypedOptions::build)) {
      if (plan.start.system().would_lose_in_rc_file(words)) {
        append(shown.late_options, words);
      } else {
        shown.options.push_back(words);
      }
    }
    printed.changes.push_back(shown);
  }
}

/// The configure script, as it is run from the command's folder.
Words configure_command(const Build& build) {
  Words words = split(build.system().reading().configure.script);
  const auto& checkout = build.subject.checkout;
  if (checkout && *checkout != build.subject.command_folder) words.back() = (*checkout / words.back()).text();
  return words;
}

std::vector<Words> build_commands(const Build& build) {
  std::vector<Words> commands = build.system().steps(build);
  const OtherSteps& line = build.request.line;
  commands[0].insert(commands[0].begin(), line.wrappers.begin(), line.wrappers.end());
  if (build.request.runs_configure) commands.insert(commands.begin(), configure_command(build));
  commands.insert(commands.begin(), line.before.begin(), line.before.end());
  append(commands, line.after);
  return commands;
}

void add_environment(const Build& build, PrintedPlan& printed) {
  const BuildRequest& request = build.request;
  for (const auto& [name, setting] : request.exported) printed.variables[name] = setting.value;
  for (const auto& folder : request.path_prefixes) printed.path_prefixes.push_back(folder.text());
  if (!request.path_prefixes.empty()) printed.path = build.shell.text("PATH");

  Words assignments = request.command.prefix;
  std::erase_if(assignments,
                [](const std::string& word) { return !contains(word, "=") && !word.starts_with('-'); });
  if (std::ranges::none_of(assignments, [](const std::string& word) { return word.starts_with('-'); })) {
    for (const auto& word : assignments) printed.variables[cut(word, '=').first] = cut(word, '=').second;
    return;
  }
  // Options of env have no other spelling.
  for (auto& command : printed.commands) {
    command.insert(command.begin(), request.command.prefix.begin(), request.command.prefix.end());
    if (contains(command[0], "=")) command.insert(command.begin(), "env");
  }
}

void apply_mask(const Mask& mask, PrintedPlan& printed) {
  for (auto& command : printed.commands) command = mask.words(command);
  for (auto& change : printed.changes) {
    for (auto* options : {&change.startup_options, &change.options}) {
      for (auto& words : *options) words = mask.words(words);
    }
    change.late_options = mask.words(change.late_options);
  }
  for (auto& [name, value] : printed.variables) value = mask.value_of(name, value);
  for (Words* words : {&printed.path_prefixes, &printed.configure}) *words = mask.words(*words);
  for (std::string* text : {&printed.folder, &printed.path}) *text = mask.text(*text);
}

}  // namespace

PrintedPlan print_plan(const Plan& plan, const Report& report, bool redact) {
  const Build& build = plan.build;
  const Mask mask(plan.start, redact);
  // The line's own steps lead to its folder.
  const Path& start = build.request.line.folder.empty() ? build.subject.command_folder
                                                        : build.probes.machine().working_folder;
  PrintedPlan printed{
      .folder = build.subject.checkout || !build.request.line.before.empty() ? start.text() : "",
      .commands = build_commands(build)};
  std::vector<Outcome> outcomes = plan.judgement.outcomes;
  for (auto& outcome : outcomes) outcome.finding = without_secrets_of_its_log(outcome.finding, plan.start);
  for (const auto& fix : preparations(outcomes))
    printed.prepare.push_back(print_fix(fix, build, mask, report.shell));
  add_changes(plan, report, mask, printed);
  add_environment(build, printed);
  if (build.request.runs_configure) printed.configure = printed.commands[build.request.line.before.size()];
  if (const auto limit = build.request.open_files)
    printed.commands.insert(printed.commands.begin(), {"ulimit", "-n", std::to_string(*limit)});
  if (!redact) {
    printed.unread_assignments = build.request.line.unread_assignments;
    printed.unread_options = build.request.line.unread_options;
    printed.judged_command = build.request.line.before.size() + (build.request.runs_configure ? 1 : 0) +
                             (build.request.open_files ? 1 : 0);
  }
  for (const auto& outcome : plan.judgement.outcomes) {
    if (has(outcome.finding.fixes, Choice::guesses_gpu, &Fix::choice))
      printed.needs_gpu = is_problem(outcome.finding.status);
  }
  // Any word of a step that is not understood may be a secret.
  for (auto& command : printed.commands) {
    const OtherSteps& line = build.request.line;
    const bool is_others =
        (has(line.before, command) || has(line.after, command)) && !has(split("cd mkdir rm"), command[0]);
    if (!redact || !is_others) continue;
    command[0] = shown_program(command[0]);
    if (command.size() > 1) command = {command[0], std::string(masked_secret)};
  }
  if (redact) apply_mask(mask, printed);
  return printed;
}

}  // namespace buildcheck
