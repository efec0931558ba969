#include "buildcheck/probe/git.hpp"

#include "buildcheck/host/extract.hpp"

namespace buildcheck {
namespace {

/// Containers often set safe.directory through variables. No other setting is read, as it may be a
/// credential.
Words safe_directory_options(const Variables& variables) {
  constexpr std::int64_t most_settings = 100;
  const std::int64_t count =
      std::min(to_integer(variables.text("GIT_CONFIG_COUNT")).value_or(0), most_settings);
  Words options;
  for (std::int64_t index = 0; index < count; ++index) {
    if (lowercase(variables.text(say("GIT_CONFIG_KEY_{}", index))) != "safe.directory") continue;
    append(options, {"-c", "safe.directory=" + variables.text(say("GIT_CONFIG_VALUE_{}", index))});
  }
  return options;
}

}  // namespace

std::optional<std::string> git_objection(const Probes& probes, const Variables& variables) {
  const auto git = probes.find_program("git", variables);
  if (!git) return std::nullopt;
  // rev-parse runs no hook, and no program that the repository's config names.
  Words inputs = safe_directory_options(variables);
  append(inputs, {"-C", probes.checkout().value().text()});
  Launch launch{
      .probe = "git.accepts-checkout", .inputs = inputs, .program = git.value(), .arguments = inputs};
  append(launch.arguments, {"rev-parse", "--git-dir"});
  const RunOutput output = probes.run(launch, variables).value();
  return output.succeeded() ? std::nullopt : std::optional(complaint(output));
}

Words submodules_of(const Probes& probes) {
  static const Pattern path_line(R"(^[ \t]*path[ \t]*=[ \t]*"?([^"\r\n]*[^"\s]))");
  const auto folders =
      all_in_file(probes.host(), probes.checkout().value() / ".gitmodules", {"git.submodules"}, path_line);
  return folders.is(Cause::absent) ? Words{} : folders.value();
}

}  // namespace buildcheck
