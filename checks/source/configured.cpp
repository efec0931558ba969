#include "buildcheck/check.hpp"
#include "buildcheck/host/extract.hpp"

namespace buildcheck::checks::source_configured {
namespace {

const Signature undefined_config{.symptom = "Config value 'opt' is not defined in any .rc file",
                                 .reason = "--config=opt is defined by ./configure, which has not been run",
                                 .advice = "Run ./configure first",
                                 .variants = {"Config value opt is not defined in any .rc file"}};

const Signature windows_line_ends{.symptom = "bash\\r': No such file or directory",
                                  .reason = "The checkout's scripts have Windows line ends",
                                  .advice = "Clone it with git clone -c core.autocrlf=false"};

const Signature no_clang_version{
    .symptom = "current clang installation is not a release version",
    .reason = "./configure cannot read the version of what it took for Clang, which may be ccache",
    .advice = "Give the real Clang in CLANG_COMPILER_PATH"};

/// A script that the shell cannot run as it was saved. That stops a plan, and anyone who means to run it.
std::optional<Finding> unfit_script(const Build& build, const ConfigureStep& configure) {
  if (!configure.script.starts_with("./")) return std::nullopt;
  const Probes probes = build.probes.for_new_question("whether " + configure.script + " can be run");
  const Path& checkout = build.subject.checkout.value();
  const Path script = checkout / configure.script;
  const auto has_windows_line_ends =
      extract_from<bool>(probes.host(), script, {"configure.windows-line-ends"},
                         [](const std::string& text) { return cut(text, '\n').first.ends_with('\r'); });
  if (!has_windows_line_ends) return std::nullopt;
  Finding finding{.status = build.request.runs_configure ? Status::fail : Status::warn,
                  .basis = Basis::checkout};
  if (has_windows_line_ends.value()) {
    finding.summary =
        say("{} has Windows line ends, so it cannot be run. Nor can the checkout's other scripts, if Git "
            "wrote them so",
            configure.script);
    finding.symptom = windows_line_ends.symptom;
    finding.fixes = {
        {"Convert the script to Unix line ends", {ManualStep{{"sed", "-i", R"(s/\r$//)", script.text()}}}},
        {"Or clone the tree anew, with Unix line ends",
         {ManualStep{
             {"git", "clone", "-c", "core.autocrlf=false", checkout.text(), checkout.text() + "-unix"}}}}};
  } else if (!probes.is_program(script)) {
    finding.summary = say("{} is not executable", configure.script);
    finding.symptom = "Permission denied";
    finding.fixes = {{"Make it executable", {ManualStep{{"chmod", "+x", script.text()}}}}};
  } else {
    return std::nullopt;
  }
  return finding;
}

Finding stopped_by_launcher(const Build& build, const ConfigureStep& configure) {
  const Answer& answer = configure.answered_by_launcher.front();
  const auto [name, value] = cut(answer.skip_with, '=');
  return {
      .status = build.request.runs_configure ? Status::fail : Status::warn,
      .summary = say(
          "{} follows the link {} to a launcher such as ccache, and stops when that gives no Clang version",
          configure.script, answer.programs.back()),
      .symptom = no_clang_version.symptom,
      .fixes = {{say("Tell {} to do without Clang, or give the real one in {}", configure.script,
                     answer.variable),
                 {SetVariable{name, value}}}},
      .facts_stand = true};
}

Fix run_script(const Build& build, const std::string& summary) {
  return {summary,
          {ManualStep{{"cd", build.subject.checkout.value().text()}},
           ManualStep{split(build.system().reading().configure.script)}}};
}

Finding judge(const Build& build) {
  const ConfigureStep& configure = build.system().reading().configure;
  if (configure.has_stopped_halfway) {
    return {.status = Status::warn,
            .summary = say("{} stopped before its end, so {} lacks the answers about GPUs and the compiler",
                           configure.script, configure.file),
            .basis = Basis::checkout,
            .fixes = {run_script(build, "Run it again, and read the error that it ends with")}};
  }
  if (configure.has_run)
    return {.summary = say("{} has written {}", configure.script, configure.file), .basis = Basis::checkout};

  if (const auto finding = unfit_script(build, configure)) return *finding;
  if (!configure.answered_by_launcher.empty()) return stopped_by_launcher(build, configure);
  if (build.request.runs_configure)
    return {.summary = say("{} will be run with its default answers", configure.script),
            .basis = Basis::checkout};

  Finding finding{.status = Status::note,
                  .summary = say("{} has not been run, so its default answers are judged", configure.script),
                  .basis = Basis::checkout,
                  .evidence = {say("{} is missing", configure.file)},
                  .fixes = {run_script(build, "Configure the checkout")}};
  for (const auto& config : configure.missing_configs) {
    finding.status = Status::warn;
    finding.summary = say("--config={} is defined by {}, which has not been run", config, configure.script);
    finding.symptom = replace_all(undefined_config.symptom, "opt", config);
  }
  return finding;
}

}  // namespace

Check check() {
  return {.id = "source.configured",
          .question = "Has ./configure been run?",
          .method =
              "Looks for the file that the script writes. Without it, every check judges what the default "
              "answers would write. Warns if the command uses a config that the script defines, if the "
              "script stopped halfway, or if it cannot be run.",
          .applies =
              [](const Build& build) {
                return build.subject.checkout && !build.system().reading().configure.script.empty();
              },
          .run = judge,
          .signatures = {undefined_config, windows_line_ends, no_clang_version}};
}

}  // namespace buildcheck::checks::source_configured
