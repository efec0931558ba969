#include "buildcheck/check.hpp"
#include "systems/bazel/system.hpp"

namespace buildcheck::checks::bazel_unused_config {
namespace {

Finding judge(const Build& build) {
  for (const auto& name : bazel_details(build).configure.configs) {
    const auto config = bazel_of(build).configs.find(name);
    if (config == bazel_of(build).configs.end() || bazel_of(build).has_option("--config=" + name)) continue;
    Words unused;
    Words places;
    for (const auto& option : config->second) {
      const bool tunes =
          option.name == "copt" && (option.value.starts_with("-m") || option.value.starts_with("-O"));
      if (!tunes || !option.origin.file || bazel_of(build).has_option("--copt=" + option.value)) continue;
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
  return {
      .id = "bazel.unused-config",
      .question = "Does the command leave out the optimisation flags that were given to ./configure?",
      .method =
          "./configure files them under --config=opt, which nothing turns on by itself. This is only "
          "ever a note.",
      .applies =
          [](const Build& build) { return uses_bazel(build) && build.system().reading().configure.has_run; },
      .run = judge};
}

}  // namespace buildcheck::checks::bazel_unused_config
