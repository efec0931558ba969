// What any setup.py imports and runs, as far as its text shows.
#include "readers/common/setup_script.hpp"
#include "buildcheck/target/packages.hpp"
#include "buildcheck/target/reader.hpp"

namespace buildcheck::readers::setup_script {
namespace {

struct Files {
  Words imports;
  Words programs;
  /// What pyproject.toml has an isolated build download, in lower case. Nothing if it does not say.
  std::optional<std::string> requirements;
  bool is_isolated = false;

  bool downloads(const std::string& name) const {
    return is_isolated && contains(requirements.value_or(""), lowercase(name));
  }
};

/// Only an import at the top level is sure to run, and only a module that is known is sure not to be the
/// project's.
Words known_imports_in(const std::string& code) {
  static const Pattern import(R"(^(?:import|from) (\w+))");
  Words modules;
  for (const auto& found : import.find_all(code)) {
    if (package_key("modules", found.groups[0])) modules.push_back(found.groups[0]);
  }
  return modules;
}

Words programs_in(const std::string& code) {
  static const Pattern started(
      R"((?:(?:call|output|run|Popen|popen|system|spawn|which)\(\s*|=\s*(?=\[))\[?\s*f?["'](cmake|make|swig|protoc|cargo|gfortran|autoreconf|mpicc|pkg-config|(?:pg|mysql)_config|gdal-config)["' ])");
  Words programs;
  for (const auto& found : started.find_all(code)) programs.push_back(found.groups[0]);
  if (Pattern(R"(\bswig_opts\b|\w\.i["'])").find(code)) programs.emplace_back("swig");
  if (contains(code, "RustExtension")) programs.emplace_back("cargo");
  return programs;
}

/// Their names, as one word. No word if the file does not list any.
Words build_requirements_in(const std::string& pyproject) {
  static const Pattern requirements(R"(^[ \t]*requires\s*=\s*\[((?:[^\]\[]|\[[^\]]*\])*+)\])");
  static const Pattern name(R"(#.*|(["'])\s*([\w.-]*).*?\1)");
  const auto listed = requirements.find(pyproject);
  if (!listed) return {};
  Words names;
  for (const auto& found : name.find_all(listed->groups[0])) names.push_back(found.groups[1]);
  return {lowercase(replace_all(join(names), "_", "-"))};
}

Files read_files(const Situation& situation) {
  Files files{.imports = in_setup_script(situation, "setup.imports", known_imports_in),
              .programs = in_setup_script(situation, "setup.programs", programs_in),
              .is_isolated = has(situation.command_kinds, "isolated")};
  if (const auto& checkout = situation.probes.checkout()) {
    const auto listed = extract_from<Words>(situation.probes.host(), *checkout / "pyproject.toml",
                                            {"setup.build-requirements"}, build_requirements_in);
    if (listed && !listed->empty()) files.requirements = listed->front();
  }
  return files;
}

void add_imports(const Files& files, Needs& needs) {
  for (const auto& module : files.imports) {
    const auto key = package_key("modules", module);
    if (!key || module == "torch" || module == "build") continue;
    const std::string name = packages_in_column(*key, "pip").at(0);
    if (files.is_isolated &&
        (files.downloads(name) || module == "setuptools" || module == "wheel" || module == "packaging"))
      continue;
    if (files.is_isolated && files.requirements) {
      needs.command_obstacles.push_back(
          {.status = Status::warn,
           .problem = say(
               "setup.py imports {}, which pyproject.toml does not list, so an isolated build may not see it",
               module),
           .symptom = say("No module named '{}'", module),
           .fix_summary = say("Install {}, and build in this environment", name),
           .fix_options = {"--no-build-isolation"}});
      continue;
    }
    std::erase_if(needs.python.packages,
                  [&](const PythonPackage& package) { return lowercase(package.name) == lowercase(name); });
    needs.python.packages.push_back({name, {}, files.is_isolated ? Status::warn : Status::fail});
  }
}

/// Any of them may be run only under a condition, so each only warns.
void add_programs(const Files& files, Needs& needs) {
  const auto add = [&](const std::string& name) {
    if (files.downloads(name) || has(needs.tools, name, &Tool::name)) return;
    needs.tools.push_back({.name = name,
                           .package = package_key("programs", name).value_or(name),
                           .purpose = "by the package's build",
                           .status = Status::warn});
  };
  for (const auto& program : files.programs) add(program);
  if (Pattern("setuptools-rust|maturin").find(files.requirements.value_or(""))) add("cargo");
}

void read_needs(const Situation& situation, Needs& needs) {
  const Files files = read_files(situation);
  add_imports(files, needs);
  add_programs(files, needs);
}

}  // namespace

Reader reader() { return {.read_needs = read_needs}; }

}  // namespace buildcheck::readers::setup_script
