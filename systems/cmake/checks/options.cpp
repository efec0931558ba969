#include "buildcheck/check.hpp"
#include "buildcheck/resolve/build_tool.hpp"
#include "buildcheck/resolve/fixes.hpp"

#include "systems/cmake/system.hpp"

namespace buildcheck::checks::cmake_options {
namespace {

/// CMake, its modules and the packages that are looked for read many variables that no list names.
bool may_be_read_elsewhere(const Build& build, const std::string& name) {
  static const Pattern of_others(
      R"((CMAKE|CPACK|CTEST|FETCHCONTENT|VCPKG|CONAN|BLA|PKG_CONFIG|CUDA|ANDROID|SKBUILD)_.*|BUILD_SHARED_LIBS|.*_(DIR|ROOT|PATH|EXECUTABLE|LIBRARY|OUTPUT_PATH))");
  return of_others.matches(name) || build.subject.project->mentions("-D" + name) ||
         cmake_lists_of(build).mentioned.contains(name);
}

std::optional<std::string> meant_by(const Build& build, const std::string& name) {
  const auto& options = cmake_lists_of(build).demands.options;
  if (name.starts_with("CMAKE_")) {
    const auto meant = nearest("-D" + name, tool_named("cmake").read_names(), 1);
    return meant && *meant != "-D" + name && !cmake_lists_of(build).mentioned.contains(name)
               ? std::optional(meant->substr(2))
               : std::nullopt;
  }
  // The command's check has those that differ from the tables' only in letter case.
  if (may_be_read_elsewhere(build, name) || build.subject.project->spelling_of("-D" + name))
    return std::nullopt;
  for (const auto& option : options) {
    const bool is_same = lowercase(option) == lowercase(name) || option.ends_with('_' + name);
    if (is_same) return option;
  }
  return nearest(name, {options.begin(), options.end()}, name.size() < 8 ? 1 : 2);
}

Finding judge(const Build& build) {
  const listfile::Demands& demands = cmake_lists_of(build).demands;
  std::vector<Finding> findings;
  for (const auto& option : cmake_of(build).command.options) {
    const std::string name = option.name.substr(2);
    if (!demands.unread.contains(name) || option.origin.supplier == Supplier::builtin) continue;
    Finding finding{.basis = Basis::checkout,
                    .symptom = "Manually-specified variables were not used by the project"};
    if (const auto meant = meant_by(build, name)) {
      finding.status = Status::warn;
      finding.summary = say("The project never reads {}; did you mean {}?", name, *meant);
      finding.fixes = {replace_option(option, say("-D{}={}", *meant, option.value))};
    } else if (!demands.is_partial && !may_be_read_elsewhere(build, name)) {
      finding.status = Status::note;
      finding.summary = say("The project's CMake files never read {}", name);
    }
    if (finding.status != Status::pass) findings.push_back(finding);
  }
  findings.push_back(
      {.summary = "No -D of the command looks like a misspelled option", .basis = Basis::checkout});
  return gravest(findings);
}

}  // namespace

Check check() {
  return {
      .id = "cmake.options",
      .question = "Does the project read each -D of the command?",
      .method =
          "Looks for each name in the CMake files that are reached, and offers the nearest option that the "
          "project has.",
      .applies = has_cmake_lists,
      .run = judge};
}

}  // namespace buildcheck::checks::cmake_options
