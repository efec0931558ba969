#include "systems/cmake/needs.hpp"
#include "systems/cmake/refusals.hpp"
#include "systems/cmake/system.hpp"
#include "systems/common/command_findings.hpp"

namespace buildcheck::checks::cmake_command {
namespace {

std::optional<Finding> unknown_generator(const Build& build) {
  static const Pattern known(
      R"(((CodeBlocks|CodeLite|Eclipse CDT4|Kate|Sublime Text 2) - )?(Unix Makefiles|Ninja( Multi-Config)?))");
  static const Pattern of_windows(
      R"(Visual Studio \d+( \d{4})?( Win64)?|(NMake|MinGW|MSYS) Makefiles( JOM)?)");
  const auto generator = build.setup.find("-DCMAKE_GENERATOR");
  if (!generator || generator->origin.file == cmake_of(build).cache_file() ||
      known.matches(generator->value) ||
      (build.os().os == Os::windows && of_windows.matches(generator->value)))
    return std::nullopt;
  const std::string meant = nearest(generator->value, {"Ninja", "Unix Makefiles"}).value();
  return Finding{.status = Status::fail,
                 .summary = say("CMake has no generator '{}' here; did you mean '{}'?", *generator, meant),
                 .symptom = cmake_refusals::unknown_generator.with(generator->value),
                 .fixes = {{"Use that generator",
                            {build.system().reading().script ? Edit(SetVariable{"CMAKE_GENERATOR", meant})
                                                             : Edit(SetOption{"-G" + meant})}}}};
}

std::optional<Finding> wrong_source(const Build& build) {
  const Path& source = cmake_of(build).source_folder;
  if (!build.subject.checkout || build.probes.exists(source / "CMakeLists.txt")) return std::nullopt;
  Fix fix{"Name the project's folder"};
  if (const auto& folder = cmake_of(build).command.folder)
    fix.edits.emplace_back(RemoveOptions{{folder->value}});
  fix.edits.emplace_back(
      SetOption{say("-S{}", *build.subject.checkout / cmake_needs(build, build.needs).source_folder)});
  return Finding{.status = Status::fail,
                 .summary = say("The command's source folder, {}, holds no CMakeLists.txt", source),
                 .symptom = cmake_refusals::no_project.symptom,
                 .fixes = {build.system().reading().script ? Fix{"Check out a release that has one"} : fix}};
}

std::optional<Finding> unknown_option(const Build& build, const Option& option) {
  const auto version = selected_cmake_version(build);
  const bool is_fresh = option.spelled_name() == "--fresh";
  if (is_fresh && (build.system().reading().script || !version || version.value() >= Version{3, 24}))
    return std::nullopt;
  // Before 3.20, CMake passed over an option that it did not know, or took it for the source folder.
  return Finding{.status = version && version.value() >= Version{3, 20} ? Status::fail : Status::warn,
                 .summary = say("This CMake's configure step has no option {}{}", option.spelled_name(),
                                jobs_in(option.spelled) ? "; the job count is for the build step" : ""),
                 .symptom = cmake_refusals::unknown_option.with(option.spelled_name()),
                 .fixes = {remove_option(option)}};
}

/// CMake takes any name, and says only at the very end that it was not used.
std::optional<Finding> wrong_case(const Build& build, const Option& option) {
  if (!option.name.starts_with("-D")) return std::nullopt;
  const auto known = build.subject.project->spelling_of(option.name);
  if (!known || *known == option.name || !known->starts_with("-D")) return std::nullopt;
  return Finding{.status = Status::warn,
                 .summary = say("{} goes unused, as the name is {}", option.name, *known),
                 .symptom = "Manually-specified variables were not used by the project",
                 .fixes = {replace_option(option, say("{}={}", *known, option.value))}};
}

std::optional<Finding> missing_program(const Build& build, const Option& option) {
  const std::string name = cut(option.value, ';').first;
  const bool names_a_program =
      option.name.ends_with("_COMPILER_LAUNCHER") || option.name == "-DCMAKE_MAKE_PROGRAM";
  if (!names_a_program || name.empty() || build.probes.find_program(name, build.steps)) return std::nullopt;
  return Finding{.status = Status::fail,
                 .summary = say("{} names {}, which is not installed", option.name, name),
                 .symptom = name + ": not found",
                 .fixes = {remove_option(option)}};
}

/// A launcher may also come from the cache or a preset, or for a new build folder from the environment.
std::optional<Finding> missing_launcher(const Build& build, const std::string& variable) {
  const CmakeInvocation& cmake = cmake_of(build);
  const std::string option = "-D" + variable;
  if (build.os().compiles_with_cl() || has(cmake.command.options, option, &Option::name)) return std::nullopt;
  const auto entry = cmake.entries.find(option);
  const bool is_entry = entry != cmake.entries.end();
  std::optional<Setting> launcher;
  if (is_entry) {
    launcher = entry->second;
  } else if (!cmake.cache) {
    launcher =
        build.shell.asked_of(build.probes.host().for_new_question("the compiler launcher")).find(variable);
  }
  const std::string name = launcher ? cut(launcher->value, ';').first : "";
  if (name.empty() || build.probes.for_new_question("the compiler launcher").find_program(name, build.steps))
    return std::nullopt;
  const Edit edit = is_entry ? Edit(SetOption{option + '='}) : Edit(SetVariable{variable, ""});
  return Finding{
      .status = Status::fail,
      .summary = say("{} in {} names {}, which is not installed", variable, launcher->origin.place, name),
      .symptom = name + ": not found",
      .fixes = {{"Build without a launcher", {edit}}}};
}

Finding judge(const Build& build) {
  if (const auto& reason = cmake_of(build).withheld_preset) throw Unanswered(*reason);
  std::vector<Finding> findings{
      {.summary = "CMake will accept the command",
       .evidence = {say("it builds {} in {}", cmake_of(build).source_folder, cmake_of(build).build_folder)}}};
  for (const auto& fault : cmake_of(build).command.faults) findings.push_back(fault.finding());
  for (const auto& finding : {unknown_generator(build), wrong_source(build)}) {
    if (finding) findings.push_back(*finding);
  }
  for (const auto& option : cmake_of(build).command.unknown) {
    if (auto finding = unknown_option(build, option)) findings.push_back(std::move(*finding));
  }
  for (const auto& option : cmake_of(build).command.options) {
    for (const auto& finding : {wrong_case(build, option), missing_program(build, option)}) {
      if (finding) findings.push_back(*finding);
    }
  }
  for (const auto& [variable, is_used] :
       {std::pair{"CMAKE_C_COMPILER_LAUNCHER", build.needs.compiler.compiles_c},
        {"CMAKE_CXX_COMPILER_LAUNCHER", build.needs.compiler.compiles_cxx}}) {
    if (auto finding = is_used ? missing_launcher(build, variable) : std::nullopt)
      findings.push_back(std::move(*finding));
  }
  append(findings, common_command_findings(build));
  Finding finding = gravest(findings);
  finding.basis = build.subject.checkout ? Basis::checkout : Basis::table;
  return finding;
}

}  // namespace

Check check() {
  return {.id = "cmake.command",
          .question = "Will CMake accept the command, and build what the target says?",
          .method =
              "Finds a misspelled -D, an unknown generator, a wrong source folder, options that exclude each "
              "other, and a GPU build that turns itself on.",
          .applies = uses_cmake,
          .run = judge,
          .signatures = cmake_refusals::all,
          .signatures_in = command_signatures("cmake")};
}

}  // namespace buildcheck::checks::cmake_command
