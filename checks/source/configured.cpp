#include "buildcheck/check.hpp"

namespace buildcheck::checks::source_configured {
namespace {

const Signature undefined_config{.symptom = "Config value 'opt' is not defined in any .rc file",
                                 .reason = "--config=opt is defined by ./configure, which has not been run",
                                 .advice = "Run ./configure first",
                                 .variants = {"Config value opt is not defined in any .rc file"}};

Finding judge(const Build& build) {
  const ConfigureStep& configure = build.system().reading().configure;
  if (configure.has_run)
    return {.summary = say("{} has written {}", configure.script, configure.file), .basis = Basis::checkout};

  if (build.request.runs_configure)
    return {.summary = say("{} will be run with its default answers", configure.script),
            .basis = Basis::checkout};

  Finding finding{.status = Status::note,
                  .summary = say("{} has not been run, so its default answers are judged", configure.script),
                  .basis = Basis::checkout,
                  .evidence = {say("{} is missing", configure.file)},
                  .fixes = {{"Configure the checkout",
                             {ManualStep{{"cd", build.subject.checkout.value().text()}},
                              ManualStep{split(configure.script)}}}}};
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
              "answers would write. Warns only if the command uses a config that the script defines.",
          .applies =
              [](const Build& build) {
                return build.subject.checkout && !build.system().reading().configure.script.empty();
              },
          .run = judge,
          .signatures = {undefined_config}};
}

}  // namespace buildcheck::checks::source_configured
