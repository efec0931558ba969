#include "buildcheck/check.hpp"
#include "buildcheck/probe/launchers.hpp"
#include "buildcheck/resolve/toolchain.hpp"

namespace buildcheck::checks::compiler_selected {
namespace {

const Signature no_compiler{
    .symptom = "Cannot find gcc or CC",
    .reason = "The compiler that the build looks for is not there",
    .advice = "Install it, or name the one that you have",
    .variants = {"No CMAKE_C_COMPILER could be found", "Could not find compiler set in environment variable",
                 "Cannot find…either correct your path or set the"}};

const Signature bare_launcher{.symptom = "ccache: invalid option --",
                              .reason = "The build runs ccache itself as the compiler",
                              .advice = "Name the real compiler, and not a link to ccache",
                              .variants = {"ccache: unrecognized option"}};

Signatures signatures_in(const Needs& needs) {
  Signatures signatures;
  for (const auto& route : needs.compiler.routes)
    signatures.push_back({route.symptom, no_compiler.reason, no_compiler.advice, {}, true});
  return signatures;
}

using Named = std::pair<std::string, Setting>;

/// The compilers that the user named and that might be thought to decide, where the build decides otherwise.
std::vector<Named> rival_settings(const Build& build) {
  const auto [variable, chosen, is_default] = compiler_choice(build);

  std::vector<Named> rivals;
  if (is_default || !uses_host_compiler(build)) {
    for (const auto& name : build.needs.compiler.named_by) {
      const auto setting = build.setup.find(name);
      if (setting && setting->origin.supplier != Supplier::builtin) rivals.emplace_back(name, *setting);
    }
  } else if (const auto exported = build.shell.find(variable); exported && chosen.origin.file) {
    rivals.emplace_back(variable, *exported);
  }
  return rivals;
}

Finding downloaded(const Build& build) {
  Finding finding{
      .summary = say("The build downloads {}, and needs no compiler here", compiler_route(build).downloads),
      .brief = "compiler downloaded",
      .found = compiler_route(build).downloads,
      .basis = build.subject.checkout ? Basis::checkout : Basis::table};
  for (const auto& [name, setting] : rival_settings(build)) {
    finding.status = Status::note;
    finding.summary += say(". It ignores {} in {}", name, setting.origin.place);
    finding.fixes = {{"To use your own compiler", option_edits(build, compiler_route(build).leave)}};
    break;
  }
  return finding;
}

/// gcc and its g++ count as one.
bool is_same_compiler(const Probes& probes, const Path& named, const Path& used) {
  return has(std::array{probes.real(named), probes.real(driver_for(probes, named, Language::cxx))},
             probes.real(used));
}

void warn_of_rival(const Build& build, const Compiler& compiler, Finding& finding) {
  for (const auto& [name, setting] : rival_settings(build)) {
    const auto rival = build.probes.find_program(setting, build.setup);
    if (!rival || is_same_compiler(build.probes, rival->path, compiler.program.path)) continue;
    finding.status = Status::warn;
    finding.summary =
        say("The build will use {}, not the {} that you configured", finding.found, rival->path.name());
    finding.required = rival->text();
    finding.evidence.emplace_back(say("{} in {} names {}", name, setting.origin.place, setting));
    if (auto fix = use_compiler(build, rival.value())) {
      finding.fixes = {std::move(*fix)};
    } else {
      finding.fixes = {
          {say("This build cannot use {}. To keep {}, name it in {}", rival->path.name(), finding.found,
               compiler_route(build).variables.at(0)),
           {setup_variable(build, compiler_route(build).variables.at(0), compiler.program.text())}}};
    }
    return;
  }
}

void warn_of_unanswered(const Build& build, Finding& finding) {
  const ConfigureStep& configure = build.system().reading().configure;
  for (const auto& answer : configure.unanswered) {
    const auto [name, value] = cut(answer.skip_with, '=');
    finding.status = Status::warn;
    finding.summary = say("{} asks for {}, which is not installed; {} is checked instead", configure.script,
                          answer.programs.back(), finding.found);
    finding.symptom = say("Invalid {} setting was provided", answer.variable);
    finding.fixes = {{say("Tell {} to do without it", configure.script), {SetVariable{name, value}}}};
    append(finding.fixes, install_compiler(build));
  }
}

Result<CompilerIdentity> identify_selected(const Build& build, Language language) {
  const auto compiler = selected_compiler(build, language);
  return compiler ? identify(build.probes, compiler.value()) : compiler.failure();
}

/// A variable that was left set is best unset, since a flag would help only this one build folder.
std::vector<Fix> replacements(const Build& build, Language language) {
  std::vector<Fix> candidates = other_compilers(build);
  const auto [variable, setting, is_default] = compiler_choice(build, language);
  if (!is_default && is_variable_name(variable) && build.probes.host().variable(variable) == setting.value)
    candidates.insert(candidates.begin(), {"Use the default compiler", {SetVariable{variable, ""}}});
  return candidates;
}

Finding missing(const Build& build, Language language, const Failure& failure) {
  const std::string symptom = compiler_route(build).symptom;
  return {
      .status = Status::fail,
      .summary = say("The build has no {}compiler: {}", language == Language::c ? "C " : "", failure.message),
      .required = compiler_choice(build, language).setting.value,
      .evidence = {"the compiler is " + describe_compiler(build, language)},
      .symptom = selected_compiler(build, language) ? ""
                 : language == Language::c          ? replace_all(symptom, "_CXX_", "_C_")
                                                    : symptom,
      .candidates = replacements(build, language),
      .fixes = install_compiler(build)};
}

Finding only_a_launcher(const Build& build, const Program& launcher) {
  return {.status = Status::fail,
          .summary = say(
              "The build runs {} itself as the compiler, which then does not know which compiler is meant",
              launcher),
          .evidence = {"the compiler is " + describe_compiler(build),
                       Evidence("a script that follows the links of a name such as clang ends there")},
          .symptom = bare_launcher.symptom,
          .candidates = other_compilers(build),
          .fixes = install_compiler(build)};
}

Finding judge(const Build& build) {
  if (!uses_host_compiler(build)) return downloaded(build);
  if (const auto chosen = selected_compiler(build); chosen && is_compiler_launcher(chosen->program.path))
    return only_a_launcher(build, chosen->program);
  for (const Language language : {Language::cxx, Language::c}) {
    const auto identity = identify_selected(build, language);
    if (is_missing_or_broken(identity)) return missing(build, language, identity.failure());
  }
  const auto compiler = selected_compiler(build);
  const auto identity = identify_selected(build, Language::cxx);
  Finding finding{.summary = say("The build will use {}: {}", identity.value(), describe_compiler(build)),
                  .found = identity->text(),
                  .evidence = {"the compiler is " + describe_compiler(build)}};
  if (compiler_route(build).family == "msvc" && identity->family != "msvc") {
    finding.status = Status::fail;
    finding.summary += say(", and {} builds only with MSVC on Windows", build.subject.text());
    finding.fixes = {{"Name cl", option_edits(build, compiler_route(build).select)}};
    return finding;
  }
  if (const auto toolchain = build.system().flags().foreign_toolchain(build)) {
    finding.status = Status::note;
    finding.summary =
        say("The result is compiled by {}, which is not judged. Tools that run during the build get {}",
            *toolchain, finding.found);
    finding.not_judged = {
        {say("the toolchain {}", *toolchain), "only the compilers of this host can be tried"}};
  }
  warn_of_rival(build, compiler.value(), finding);
  if (finding.status == Status::pass && compiler_choice(build).is_default) warn_of_unanswered(build, finding);
  return finding;
}

}  // namespace

Check check() {
  return {.id = "compiler.selected",
          .question = "Which compiler will the build use, and why?",
          .method =
              "Follows the variable that this kind of build reads, through the environment, the rc files and "
              "the command. Warns if you configured another one that the build ignores.",
          .prerequisites = {"msvc.install"},
          .applies = compiles_anything,
          .run = judge,
          .signatures = {no_compiler, bare_launcher},
          .signatures_in = signatures_in};
}

}  // namespace buildcheck::checks::compiler_selected
