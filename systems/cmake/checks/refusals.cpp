#include "buildcheck/check.hpp"
#include "buildcheck/resolve/fixes.hpp"
#include "buildcheck/value/secret.hpp"
#include "systems/cmake/lists/findings.hpp"
#include "systems/cmake/system.hpp"

namespace buildcheck::checks::cmake_refusals {
namespace {

/// The tables have the same fault, with a better fix.
bool is_known_obstacle(const Build& build, const listfile::Refusal& refusal) {
  const auto is_same = [&](const Obstacle& obstacle) {
    return obstacle.status == Status::fail && !obstacle.symptom.empty() &&
           contains(shown_message(refusal.message), obstacle.symptom);
  };
  return std::ranges::any_of(build.needs.command_obstacles, is_same) ||
         std::ranges::any_of(build.needs.platform_obstacles, is_same);
}

std::vector<Fix> plain_fixes(const Build& build, const listfile::Refusal& refusal) {
  if (contains(refusal.message, "submodule") && build.probes.exists(build.subject.checkout.value() / ".git"))
    return {{"Fetch the submodules",
             {ManualStep{{"git", "-C", build.subject.checkout.value().text(), "submodule", "update", "--init",
                          "--recursive"}}}}};
  Words hidden;
  for (const auto& option :
       contains(refusal.message, listfile::masked) ? cmake_of(build).command.options : Options{}) {
    if (option.name.starts_with("-D") && !option.value.empty() && !is_switch_value(option.value) &&
        !build.system().reads_value(option.name, option.value))
      hidden.push_back(option.name);
  }
  if (!hidden.empty())
    return {{say("Give {} a value that the project knows. *** stands for yours", in_prose(hidden, "or"))}};
  return as_last_resort({{say("Change what {} objects to", origin_of(build, refusal.site).place)}});
}

Finding finding_of(const Build& build, const listfile::Refusal& refusal) {
  Finding finding{.status = status_of_sure_fault(build),
                  .summary = say("{} stops the configure step: {}", origin_of(build, refusal.site).place,
                                 shown_message(refusal.message)),
                  .basis = Basis::checkout,
                  .symptom = shown_message(refusal.message),
                  .candidates = ways_around(build, {refusal.site}),
                  .fixes = plain_fixes(build, refusal)};
  const CmakeInvocation& cmake = cmake_of(build);
  if (build.probes.real(cmake.build_folder) == cmake.source_folder)
    finding.candidates.insert(
        finding.candidates.begin(),
        {"Build in a folder of its own", {SetOption{say("-B{}", cmake.source_folder / "build")}}});
  static const Pattern of_compiler(R"((?i)gcc|g\+\+|clang|compiler|c\+\+)");
  if (of_compiler.find(refusal.message)) append(finding.candidates, other_compilers(build));
  return finding;
}

/// Those that an option of the user's leads to are named one by one.
std::vector<NotJudged> undecided(const Build& build) {
  std::vector<NotJudged> items;
  Words places;
  for (const auto& [message, site] : cmake_lists_of(build).demands.refusals) {
    if (site.is_sure) continue;
    const std::string place = origin_of(build, site).place;
    const auto given = std::ranges::find_if(site.switches, [&](const auto& option) {
      return has(cmake_of(build).command.options, "-D" + option.first, &Option::name);
    });
    if (given == site.switches.end()) {
      add_once(places, place);
    } else if (const std::string option = say("{}={}", given->first, given->second ? "ON" : "OFF");
               !has(items, option, &NotJudged::what)) {
      items.push_back({option, say("{} may stop with: {}", place, shown_message(message))});
    }
  }
  if (!places.empty())
    items.push_back({places.size() == 1 ? "the error at " + places[0]
                                        : say("the errors at {} and {}", places[0],
                                              counted(std::ssize(places) - 1, "other place")),
                     "only running the project's own code would tell whether one is reached"});
  return items;
}

Finding judge(const Build& build) {
  std::vector<Finding> findings;
  for (const auto& refusal : cmake_lists_of(build).demands.refusals) {
    if (refusal.site.is_sure && !is_known_obstacle(build, refusal))
      findings.push_back(finding_of(build, refusal));
  }
  findings.push_back({.summary = "No FATAL_ERROR in the project's CMake files is certain to be reached",
                      .basis = Basis::checkout,
                      .not_judged = undecided(build)});
  return gravest(findings);
}

}  // namespace

Check check() {
  return {
      .id = "cmake.refusals",
      .question = "Do the project's CMake files stop with an error of their own?",
      .method =
          "Follows the CMake files with the planned options, and reports each FATAL_ERROR that is sure to be "
          "reached, and each file that cannot be parsed.",
      .applies = has_cmake_lists,
      .run = judge};
}

}  // namespace buildcheck::checks::cmake_refusals
