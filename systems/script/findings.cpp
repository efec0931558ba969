#include "buildcheck/host/extract.hpp"
#include "buildcheck/resolve/fixes.hpp"
#include "systems/script/script.hpp"

namespace buildcheck {
namespace {

std::optional<Finding> wrong_shell(const Build& build) {
  if (!build.os().has_posix_shell || build.probes.path(build.request.command.program().value).name() != "sh")
    return std::nullopt;
  const auto shell = build.probes.find_program(build.request.command.program(), build.shell);
  if (shell && build.probes.real(shell->path).name() == "bash") return std::nullopt;

  return Finding{
      .status = Status::fail,
      .summary = "The script is written for Bash, whatever its README says, and sh is another shell here",
      .symptom = "Bad substitution",
      .fixes = {{"Run it with Bash", {SetCommand{build.request.command.with_program("bash")}}}}};
}

std::optional<Finding> wrong_folder(const Build& build, const ScriptNeeds& script) {
  const auto& checkout = build.subject.checkout;
  if (!script.runs_in_checkout || !checkout ||
      build.probes.real(build.subject.command_folder) == build.probes.real(*checkout))
    return std::nullopt;
  return Finding{.status = Status::fail,
                 .summary = "The script works only if it is started in the checkout's root",
                 .fixes = {{"Change to the checkout's root first", {ManualStep{{"cd", checkout->text()}}}}}};
}

/// A script that is missing, or that the shell cannot run as it was saved.
std::optional<Finding> unfit_script(const Build& build) {
  if (!build.subject.checkout) return std::nullopt;
  const std::vector<Setting> words = script_words(build.request.command);
  const Path script = build.probes.path(words[0].value);
  const auto has_windows_line_ends =
      extract_from<bool>(build.probes.host(), script, {"script.windows-line-ends"},
                         [](const std::string& text) { return contains(text, "\r\n"); });
  // MSYS2's bash takes either kind of line end, and any file as a program.
  const bool is_strict = build.os().has_posix_shell;
  Finding finding{.status = Status::fail};
  if (has_windows_line_ends.is(Cause::absent) && !build.request.is_documented_command) {
    Words command = build.request.command.typed();
    std::ranges::replace(
        command, words[0].value,
        replace_all(build.needs.command.at(1), "{checkout}", build.subject.checkout->text()));
    finding.summary = has_windows_line_ends.failure().message;
    finding.fixes = {{"Name the checkout's script", {SetCommand{command}}}};
  } else if (is_strict && !script.name().ends_with(".py") && has_windows_line_ends.value_or(false)) {
    finding.summary =
        say("{} is saved with Windows line ends, which Bash cannot read", build.probes.shown(script));
    finding.symptom = "invalid option";
    finding.fixes = {{"Remove them", {ManualStep{{"sed", "-i", R"(s/\r$//)", script.text()}}}}};
  } else if (is_strict && has_windows_line_ends && words.size() == build.request.command.words.size() &&
             !build.probes.is_program(script)) {
    finding.summary = say("{} is not executable", build.probes.shown(script));
    finding.symptom = "Permission denied";
    finding.fixes = {{"Make it executable", {ManualStep{{"chmod", "+x", script.text()}}}}};
  } else {
    return std::nullopt;
  }
  return finding;
}

Words with_option_renamed(const Build& build, const Option& option, const std::optional<std::string>& name) {
  Words words = build.request.command.typed();
  const auto start = std::search(words.begin(), words.end(), option.spelled.begin(), option.spelled.end());
  if (name) {
    start->replace(0, option.name.size(), *name);
  } else {
    words.erase(start, start + std::ssize(option.spelled));
  }
  return words;
}

/// Options that the script's text never names. `findings` starts with one for each of the command's
/// obstacles.
void add_unknown_options(const Build& build, const Options& options, std::vector<Finding>& findings) {
  if (options.empty() || !build.subject.checkout) return;
  const Path script = build.probes.path(script_words(build.request.command)[0].value);
  static const Pattern quoted_option(R"(["'](--\w+)["'])");
  const Words known =
      all_in_file(build.probes.host(), script, {"script.options"}, quoted_option).value_or({});
  for (const auto& option : known.empty() ? Options{} : options) {
    // argparse takes the start of a name.
    if (contains(join(known), option.name)) continue;
    // An obstacle may know what has taken its place.
    const auto& obstacles = build.needs.command_obstacles;
    const auto explained = std::ranges::find_if(
        obstacles, [&](const Obstacle& obstacle) { return has(obstacle.variables, option.name); });
    if (explained != obstacles.end()) {
      findings.at(explained - obstacles.begin())
          .fixes.at(0)
          .edits.emplace_back(RemoveOptions{option.spelled});
      continue;
    }
    const auto meant = nearest(option.name, known, 3);
    findings.push_back({.status = Status::fail,
                        .summary = say("{} has no option {}{}", script.name(), option.name,
                                       meant ? say("; did you mean {}?", *meant) : ""),
                        .symptom = "error: unrecognized arguments: " + option.name,
                        .fixes = {{meant ? "Write " + *meant : "Remove it",
                                   {SetCommand{with_option_renamed(build, option, meant)}}}}});
  }
}

}  // namespace

std::vector<Finding> Script::command_findings(const Build& build) const {
  std::vector<Finding> findings = Wrapper::command_findings(build);
  for (const auto& finding : {wrong_shell(build), wrong_folder(build, script()), unfit_script(build)}) {
    if (finding) findings.push_back(*finding);
  }
  add_unknown_options(build, options_, findings);
  return findings;
}

}  // namespace buildcheck
