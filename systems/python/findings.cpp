// What pip itself refuses, and what it does in an order that cannot work.
#include "buildcheck/resolve/python.hpp"
#include "systems/python/pip.hpp"

namespace buildcheck {
namespace {

/// By a variable or a config file, pip may be allowed to, or be sent elsewhere.
bool is_let_past_the_system(const Build& build) {
  const auto is_on = [](const std::string& value) { return pip_truth(value) == true; };
  const auto is_sent_by = [&](const std::string& option) {
    return is_set_for_pip(build.probes, build.shell, option, std::not_fn(&std::string::empty));
  };
  Host& host = build.probes.host().for_new_question("pip's own settings");
  return is_on(build.shell.asked_of(host).text("UV_BREAK_SYSTEM_PACKAGES")) ||
         is_set_for_pip(build.probes, build.shell, "break-system-packages", is_on) ||
         std::ranges::any_of(split("target prefix root"), is_sent_by);
}

std::optional<Finding> externally_managed(const Build& build, const PipCommand& pip) {
  const auto is_given = [&](const std::string& name) { return pip.has_option(name); };
  if (pip.verb != "install" || build.request.is_documented_command ||
      (pip.is_uv && !pip.has_option("--system")) ||
      std::ranges::any_of(split("--break-system-packages --target --prefix --root --dry-run --python"),
                          is_given))
    return std::nullopt;
  const auto python = python_on_path(build);
  if (is_missing_or_broken(python) || !python->is_externally_managed || is_let_past_the_system(build))
    return std::nullopt;
  const std::string folder = build.probes.path(".venv").text();
  return Finding{
      .status = Status::fail,
      .summary = say("{} is externally managed: it belongs to the system, and pip refuses to install into it",
                     python->program),
      .symptom = "error: externally-managed-environment",
      .fixes = {{"Make a virtual environment, and install there",
                 {ManualStep{{python->program.text(), "-m", "venv", "--system-site-packages", folder}},
                  ManualStep{{".", folder + "/bin/activate"}}}}}};
}

/// For `python -m build` and `python -m pip`.
std::optional<Finding> without_its_module(const Build& build, const PipCommand& pip) {
  if (pip.verb == "setup.py" || !is_python_name(build.request.command.program().value)) return std::nullopt;
  const std::string& module = pip.module_words.at(1);
  const auto python = python_on_path(build);
  if (is_missing_or_broken(python) || python->has_package(module)) return std::nullopt;
  return Finding{
      .status = Status::fail,
      .summary = say("Python {} has no module named {}", python->minor(), module),
      .symptom = "No module named " + module,
      .fixes = {module == "pip" ? Fix{"Install it", {ManualStep{{python->program.text(), "-m", "ensurepip"}}}}
                                : pip_install(python.value(), {module})}};
}

/// Before 70.1, setuptools makes a wheel only with that package's help.
std::optional<Finding> without_wheel_package(const Build& build, const PipCommand& pip) {
  const bool is_isolated = has(build.system().reading().command_kinds, "isolated");
  const bool is_judged_elsewhere = has(build.needs.python.packages, "wheel", &PythonPackage::name);
  if (is_isolated || is_judged_elsewhere || pip.verb == "setup.py") return std::nullopt;
  const auto python = python_on_path(build);
  const auto setuptools = is_missing_or_broken(python) ? std::nullopt : python->package_version("setuptools");
  if (!setuptools || *setuptools >= Version{70, 1} || python->has_package("wheel")) return std::nullopt;
  return Finding{
      .status = Status::warn,
      .summary =
          say("The build is not isolated, and setuptools {} cannot make a wheel without the package wheel",
              *setuptools),
      .symptom = "invalid command 'bdist_wheel'",
      .fixes = {pip_install(python.value(), {"wheel"})}};
}

/// A Python that was built elsewhere, as uv's are, names the tools of that machine.
std::optional<Finding> without_pythons_own_tools(const Build& build) {
  const CompilerNeeds& needs = build.needs.compiler;
  const auto python = python_on_path(build);
  if (build.subject.target.system != "setuptools" || is_missing_or_broken(python)) return std::nullopt;
  const Probes probes = build.probes.for_new_question("the tools that Python was built with");
  const auto is_there = [&](const std::string& name) {
    return !probes.find_program({name}, build.shell).is(Cause::absent);
  };
  const bool archives = build.situation_at(build.needs.release)
                            .checkout_holds("setup.py", R"(build_clib|\blibraries *= *\[\s*\()");
  for (const auto& [variable, usual, is_run] :
       {std::tuple{"CC", "gcc", needs.compiles_c}, std::tuple{"CXX", "g++", needs.compiles_cxx},
        std::tuple{"AR", "ar", archives}}) {
    const auto own = python->tools.find(variable);
    if (!is_run || own == python->tools.end() || build.shell.asked_of(probes.host()).find(variable) ||
        is_there(own->second) || !is_there(usual))
      continue;
    return Finding{
        .status = Status::warn,
        .summary = say(
            "This Python was built with {}, which setuptools runs unless {} is set, and it is not installed",
            own->second, variable),
        .symptom = say("command '{}' failed: No such file or directory", own->second),
        .fixes = {{say("Use {}", usual), {SetVariable{variable, usual}}}}};
  }
  return std::nullopt;
}

std::optional<Finding> unknown_option(const Build& build, const PipCommand& pip) {
  if (pip.is_uv || (pip.verb != "install" && pip.verb != "wheel")) return std::nullopt;
  const auto python = python_on_path(build);
  const auto installed = is_missing_or_broken(python) ? std::nullopt : python->package_version("pip");
  for (const auto& option : installed ? pip.options : Options{}) {
    const std::string& name = option.spelled.at(0);
    const auto releases = pips_with_option(name);
    if (releases && releases->takes(*installed)) continue;
    if (!releases) {
      return Finding{.status = Status::warn,
                     .summary = say("No pip up to 26.2 is known to take the option {}", name),
                     .symptom = "no such option: " + name,
                     .fixes = {{"Check its spelling",
                                {ManualStep{{python->program.text(), "-m", "pip", pip.verb, "--help"}}}}}};
    }
    return Finding{.status = Status::fail,
                   .summary = say("pip {} has no option {}, which needs pip {}", *installed, name, *releases),
                   .symptom = "no such option: " + name,
                   .fixes = {pip_install(python.value(), {say("pip{}", *releases)})}};
  }
  return std::nullopt;
}

Finding not_a_package(const Build& build, const Requested& requested) {
  const Path folder = build.probes.path(requested.name);
  if (!build.probes.host().list(folder))
    return {.status = Status::fail,
            .summary = say("pip is given the folder {}, which does not exist", folder),
            .symptom = "It looks like a path. File '…' does not exist",
            .fixes = {{"Run the command in the project's folder, or correct the path"}}};
  Fix fix{"Name the folder that holds one of them"};
  if (build.probes.host().list(folder).value().empty())
    fix = {"If it is a submodule, fetch it", {ManualStep{split("git submodule update --init --recursive")}}};
  return {.status = Status::fail,
          .summary = say("{} holds neither setup.py nor pyproject.toml", folder),
          .symptom = "is not installable. Neither 'setup.py' nor 'pyproject.toml' found",
          .fixes = {fix}};
}

}  // namespace

void PipBuild::refine(Build& build) const {
  Wrapper::refine(build);
  Needs& needs = build.needs;
  const auto judged = judged_among(requested_, builtin_projects());
  Words others;
  for (const auto& one : requested_) {
    if (one.source != Requested::Source::wheel && one.source != Requested::Source::bad_line &&
        (!judged || one.name != judged->name))
      add_once(others, one.name.empty() ? "the package at an address" : one.name);
  }
  constexpr std::size_t most_named = 5;
  if (others.size() > most_named)
    others = {others[0], others[1], others[2], say("{} more", others.size() - 3)};
  if (!others.empty())
    needs.not_judged.push_back(
        {in_prose(others), "whether pip must compile a package cannot be known offline"});

  const std::string& extended = needs.python.extension.package;
  const auto python = has(requested_, extended, &Requested::name) ? python_on_path(build) : Failure{};
  if (!python || python->has_package(extended)) return;
  std::erase_if(needs.python.packages,
                [&](const PythonPackage& package) { return package.name == extended; });
  needs.command_obstacles.insert(
      needs.command_obstacles.begin(),
      {.problem = say(
           "pip builds every package before it installs any, so {} is not there yet when setup.py imports it",
           extended),
       .symptom = say("No module named '{}'", extended),
       .fix_summary = say("Install {} first, in a command of its own", extended)});
}

std::vector<Finding> PipBuild::command_findings(const Build& build) const {
  std::vector<Finding> findings = Wrapper::command_findings(build);
  for (const auto& finding : {externally_managed(build, command_), without_its_module(build, command_),
                              without_wheel_package(build, command_), unknown_option(build, command_),
                              without_pythons_own_tools(build)}) {
    if (finding) findings.push_back(*finding);
  }
  for (const auto& one : requested_) {
    // With a target that was named, the command may be meant for a checkout that is elsewhere.
    const bool is_meant_for_here = build.subject.checkout || build.subject.project->is_fallback;
    if (!build.request.line.changes_files.empty()) break;
    if (one.source == Requested::Source::bad_line)
      findings.push_back({.status = Status::fail,
                          .summary = say("{} is not a requirement that pip can read", one.name),
                          .symptom = "Invalid requirement",
                          .fixes = {{"Correct that line"}}});
    if (is_meant_for_here && is_no_package(one, build.probes)) findings.push_back(not_a_package(build, one));
  }
  return findings;
}

}  // namespace buildcheck
