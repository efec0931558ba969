#include "buildcheck/probe/python.hpp"

#include "buildcheck/host/extract.hpp"
#include "value/embedded.hpp"

namespace buildcheck {
namespace {

std::string normalised(std::string_view name) { return join(split(lowercase(name), "-_."), "_"); }

/// pyenv chooses by a file in the working folder, and programs are not run there.
Variables with_pyenv_choice(const Probes& probes, Variables variables) {
  if (variables.find("PYENV_VERSION")) return variables;
  static const Pattern comment("#.*");
  static const Pattern version_name(R"(\w[\w.-]*)");
  const auto names_in = [](const std::string& text) {
    Words names = split(comment.replace(text, ""));
    std::erase_if(names, [](const std::string& name) { return !version_name.matches(name); });
    return names;
  };
  for (const auto& folder : probes.path(".").and_ancestors()) {
    const auto names =
        extract_from<Words>(probes.host(), folder / ".python-version", {"pyenv.versions"}, names_in);
    if (!names) continue;
    variables.set("PYENV_VERSION", {join(names.value(), ":")});
    break;
  }
  return variables;
}

/// Windows ships these aliases, and they lead to the Store unless its Python is installed.
bool is_empty_store_alias(const Probes& probes, const Path& program) {
  static const Pattern package(R"(PythonSoftwareFoundation\.Python\..*)");
  return lowercase(program.parent().name()) == "windowsapps" &&
         probes.matching(program.parent(), package).empty();
}

std::vector<Program> registered_pythons(const Probes& probes, const Variables& variables) {
  std::vector<Path> folders = probes.path_folders(variables);
  for (const char* hive : {"HKCU", "HKLM"}) {
    const std::string key = say(R"({}\SOFTWARE\Python\PythonCore)", hive);
    for (const auto& version : probes.host().registry_keys(key).value_or({})) {
      if (const auto folder = probes.host().registry_value(say(R"({}\{}\InstallPath)", key, version), ""))
        folders.push_back(probes.path(folder.value()));
    }
  }
  static const Pattern any(".+");
  for (const char* store : {".conda/envs", "miniconda3/envs", "miniforge3/envs", "anaconda3/envs"})
    append(folders, probes.matching(probes.path(variables.home().value_or(Setting{}).value) / store, any));
  std::vector<Program> pythons;
  for (const auto& folder : folders) {
    const Path file = folder / "python.exe";
    if (probes.is_program(file) && !has(pythons, file, &Program::path)) pythons.push_back({file});
  }
  return pythons;
}

Result<std::string> run_tool(const Probes& probes, const Launch& launch, const Variables& variables) {
  const auto output = probes.run(launch, with_pyenv_choice(probes, variables));
  if (!output) return output.failure();
  if (!output->succeeded()) return failure_of(launch.program, output.value());
  return output->out;
}

Result<std::string> run_probe(const Probes& probes, const Program& program, const Variables& variables,
                              const std::string& probe, const Words& arguments) {
  constexpr const char* name = R"((python|pypy)[\d.]*t?)";
  Launch launch{
      .probe = probe,
      .program = program,
      .usual_name = name,
      .arguments = {"buildcheck_probe.py"},
      .files = {{"buildcheck_probe.py", std::string(embedded_files().at("data/python_probe.py"))}},
      .caching = {
          .programs = name,
          .own_lines =
              "(version|include|prefix|libraries|tool|isolated|managed|folder|distribution|module|pip) .*"}};
  append(launch.arguments, arguments);
  return run_tool(probes, launch, variables);
}

}  // namespace

bool Python::has_package(std::string_view name) const { return packages.contains(normalised(name)); }

std::optional<Version> Python::package_version(std::string_view name) const {
  return has_package(name) ? packages.at(normalised(name)) : std::nullopt;
}

Result<Python> ask_python(const Probes& probes, const Program& program, const Variables& variables) {
  if (is_empty_store_alias(probes, program.path))
    return Failure{Cause::broken,
                   say("{} is the Microsoft Store's alias, with no Python behind it", program)};
  const auto answer = run_probe(probes, program, variables, "python.facts", {});
  if (!answer) return answer.failure();

  Python python{.program = program};
  bool is_isolated = false;
  for (const auto& line : lines(answer.value())) {
    const auto [key, value] = cut(line, ' ');
    if (key == "version") python.version = Version::parse(value).value_or(Version{});
    if (key == "include") python.include_folder = probes.path(value);
    if (key == "prefix") python.prefix = probes.path(value);
    if (key == "libraries") python.library_folders.push_back(probes.path(value));
    if (const Words words = split(value); key == "tool" && words.size() > 1)
      python.tools[words[0]] = words[1];
    if (key == "isolated") is_isolated = value == "1";
    if (key == "managed") python.is_externally_managed = value == "1" && !is_isolated;
    if (key == "folder") python.import_folders.push_back(probes.path(value));
    if (key == "distribution" || key == "module") {
      const auto [name, version] = cut(value, '-');
      auto& known = python.packages[normalised(name)];
      if (!known) known = Version::parse(version);
    }
  }
  if (python.version.size() < 2)
    return Failure{Cause::unparsable, say("{} does not answer like Python", program)};
  return python;
}

std::optional<Path> find_python_library(const Probes& probes, const Python& python) {
  if (probes.os().compiles_with_cl()) {
    const Path file = python.prefix / say("libs/python{}.lib", replace_all(python.minor(), ".", ""));
    return probes.exists(file) ? std::optional(file) : std::nullopt;
  }
  for (const auto& folder : python.library_folders) {
    for (const char* ending : {".so", "m.so", "t.so", ".a", "m.a"}) {
      const Path file = folder / say("libpython{}{}", python.minor(), ending);
      if (probes.exists(file)) return file;
    }
  }
  return std::nullopt;
}

std::optional<Program> interpreter_of(const Probes& probes, const Program& script) {
  static const Pattern first_line(R"(\A#! ?(/\S+/python[\d.]*t?)\n)");
  const Words found = groups_in_file(probes.host(), script.path, {"script.python"}, first_line).value_or({});
  if (found.empty()) return std::nullopt;
  const Supplier supplier = script.located_by;
  return Program{probes.path(found[0]), supplier, supplier};
}

Result<Pip> ask_pip(const Probes& probes, const Program& program, const Variables& variables) {
  // What a script answers is never cached, so its interpreter is asked to do the same.
  const auto interpreter = interpreter_of(probes, program);
  auto answer = interpreter ? run_probe(probes, *interpreter, variables, "python.pip", {"--pip"}) : Failure{};
  if (!answer && !answer.is(Cause::timed_out))
    answer = run_tool(probes,
                      {.probe = "pip.version",
                       .program = program,
                       .usual_name = R"(pip[\d.]*)",
                       .arguments = {"--version"}},
                      variables);
  if (!answer) return answer.failure();
  static const Pattern banner(R"(^pip \S+ from (.+) \(python ([\d.]+)\))");
  const auto found = banner.find(answer.value());
  if (!found) return Failure{Cause::unparsable, say("{} does not answer like pip", program)};
  return Pip{probes.path(found->groups[0]), found->groups[1]};
}

std::vector<Program> installed_pythons(const Probes& probes, const Variables& variables) {
  if (probes.os().has_registry) return registered_pythons(probes, variables);
  std::vector<Path> folders = probes.path_folders(variables);
  folders.push_back(probes.path("/usr/bin"));
  if (const auto home = variables.home()) {
    static const Pattern any(".+");
    for (const char* store :
         {".pyenv/versions", ".conda/envs", "miniconda3/envs", "miniforge3/envs", "anaconda3/envs"}) {
      for (const auto& root : probes.matching(probes.path(home->value) / store, any))
        folders.push_back(root / "bin");
    }
  }
  static const Pattern name(R"(python[23]\.\d+)");
  std::vector<Program> pythons;
  std::vector<Path> seen;
  for (const auto& folder : folders) {
    for (const auto& file : probes.matching(folder, name)) {
      // The file's own link is not followed: virtual environments share one interpreter and differ in
      // packages.
      const Path identity = probes.real(folder) / file.name();
      if (!probes.is_program(file) || has(seen, identity)) continue;
      seen.push_back(identity);
      pythons.push_back({file});
    }
  }
  return pythons;
}

}  // namespace buildcheck
