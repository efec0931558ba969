#include "buildcheck/check.hpp"

namespace buildcheck::checks::bazel_unused_config {
namespace {

Finding judge(const Build& build) {
  for (const auto& name : build.needs.configure.configs) {
    const auto config = build.bazel.configs.find(name);
    if (config == build.bazel.configs.end() || build.bazel.has_option("--config=" + name)) continue;
    Words unused;
    Words places;
    for (const auto& option : config->second) {
      const bool tunes =
          option.name == "copt" && (option.value.starts_with("-m") || option.value.starts_with("-O"));
      if (!tunes || !option.origin.file || build.bazel.has_option("--copt=" + option.value)) continue;
      add_once(unused, option.value);
      add_once(places, option.origin.place);
    }
    if (unused.empty()) continue;
    return {.status = Status::note,
            .summary = say("The {} that you configured goes unused without --config={}", join(unused), name),
            .basis = Basis::checkout,
            .evidence = {say("build:{} in {}", name, in_prose(places))},
            .fixes = {{"Use it", {AddOptions{{"--config=" + name}}}}}};
  }
  return {.summary = "No optimisation flag that you configured goes unused", .basis = Basis::checkout};
}

}  // namespace

Check check() {
  return {.id = "bazel.unused-config",
          .question = "Does the command leave out the optimisation flags that were given to ./configure?",
          .method =
              "./configure files them under --config=opt, which nothing turns on by itself. This is only "
              "ever a note.",
          .applies = [](const Build& build) { return build.is_configured; },
          .run = judge};
}

}  // namespace buildcheck::checks::bazel_unused_config
