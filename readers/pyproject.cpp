// What a package's pyproject.toml says of its build.
#include "buildcheck/probe/requirements.hpp"
#include "buildcheck/target/reader.hpp"
#include "host/extract_json.hpp"
#include "target/table.hpp"

namespace buildcheck::readers::pyproject {

/// All that is read of the file. An address may hold a token, so of a requirement it has no more than the
/// name and the versions.
struct Pyproject {
  /// Those that hold for any Python.
  Words build_requirements;
  /// By the extra that adds them, or by "" for the package's own.
  std::map<std::string, Words> dependencies;
  Words cmake_options;
  Words source_folders;
  std::string pythons;
  int pythons_line = 0;
};

EXTRACT_FIELDS(Pyproject, build_requirements, dependencies, cmake_options, source_folders, pythons,
               pythons_line)

namespace {

/// `path` is such as "project.requires-python".
Table::Entry entry_at(const Table& root, const std::string& path) {
  Table::Entry entry{.tables = {root}};
  for (const auto& key : split(path, ".")) {
    if (entry.tables.empty() || !entry.tables[0].entries.contains(key)) return {};
    entry = Table::Entry(entry.tables[0].entries.at(key));
  }
  return entry;
}

/// A script's words count as buildcheck's own, so only plain switches and names are handed on.
bool is_plain(const std::string& option) {
  static const Pattern plain(
      R"(-D(?!\w*(COMPILER|FLAGS|FILE|PROGRAM|EXECUTABLE))\w+(:\w+)?=([\w.;+-]*|\*\*\*))");
  return plain.matches(option);
}

/// Of any other -D option, only the name stays.
Words plain_or_named(const Words& options) {
  Words kept;
  for (const auto& option : options) {
    static const Pattern definition(R"(\A(-D\w+)[:=])");
    if (const auto name = definition.find(option))
      kept.push_back(is_plain(option) ? option : name->groups[0]);
  }
  return kept;
}

Words cmake_options_in(const Table& file) {
  Words options;
  for (const auto& table : entry_at(file, "tool.scikit-build.cmake.define").tables) {
    for (const auto& [name, entry] : table.entries) {
      const Words values = entry.tables.empty() ? entry.values : entry_at(entry.tables[0], "default").values;
      if (!values.empty()) options.push_back(say("-D{}={}", name, join(values, ";")));
    }
  }
  append(options, entry_at(file, "tool.scikit-build.cmake.args").values);
  return plain_or_named(options);
}

Words names_of(Words dependencies) {
  for (auto& dependency : dependencies)
    dependency = dependency.substr(0, dependency.find_first_of(" @<>=~!;[:"));
  return dependencies;
}

Pyproject pyproject_in(const Table& file, const Platform& platform) {
  const Table::Entry pythons = entry_at(file, "project.requires-python");
  Pyproject taken{.dependencies = {{"", names_of(entry_at(file, "project.dependencies").values)}},
                  .cmake_options = cmake_options_in(file),
                  .source_folders = entry_at(file, "tool.scikit-build.cmake.source-dir").values,
                  .pythons = pythons.values.empty() ? "" : join(split(pythons.values[0]), ""),
                  .pythons_line = pythons.line};
  for (const auto& extras : entry_at(file, "project.optional-dependencies").tables) {
    for (const auto& [extra, entry] : extras.entries) taken.dependencies[extra] = names_of(entry.values);
  }
  Words requirements = entry_at(file, "build-system.requires").values;
  std::erase_if(requirements,
                [](const std::string& text) { return contains(cut(text, ';').second, "python_"); });
  for (const auto& requirement : parse_requirements(join(requirements, "\n"), {3}, platform).wanted)
    taken.build_requirements.push_back(requirement.text);
  return taken;
}

/// Cause::unparsable if it is not TOML. It is empty if there is none.
Result<Pyproject> read_file(const Situation& situation) {
  const Probes& probes = situation.probes;
  if (!probes.checkout()) return Pyproject{};
  const auto take = [&](const std::string& text) -> Result<Pyproject> {
    try {
      return pyproject_in(parse_toml(text, "pyproject.toml"), probes.machine().platform);
    } catch (const UsageError& error) {
      return Failure{Cause::unparsable, error.what()};
    }
  };
  const auto file =
      extract_from<Pyproject>(probes.host(), *probes.checkout() / "pyproject.toml", {"pyproject"}, take);
  return file.is(Cause::unparsable) ? file : file.value_or({});
}

std::vector<Requirement> build_requirements(const Situation& situation, const Pyproject& file) {
  return parse_requirements(join(file.build_requirements, "\n"), {3}, situation.probes.machine().platform)
      .wanted;
}

Words cmake_options_of_command(const Situation& situation) {
  Words options;
  for (const auto& setting : lines(situation.variables.text("--config-settings"))) {
    const auto [name, value] = cut(replace_all(setting, "skbuild.", ""), '=');
    if (name.starts_with("cmake.define."))
      options.push_back(say("-D{}={}", name.substr(name.rfind('.') + 1), value));
    if (name == "cmake.args") append(options, split(value, ";"));
  }
  return plain_or_named(options);
}

/// scikit-build-core gives CMake the file's options, and then those of the command.
Words all_cmake_options(const Situation& situation, const Pyproject& file) {
  Words options = file.cmake_options;
  append(options, cmake_options_of_command(situation));
  return options;
}

void read_script(const Situation& situation, ScriptNeeds& script) {
  const auto file = read_file(situation);
  // read_needs reports it.
  if (!file) return;
  for (const auto& requirement : build_requirements(situation, file.value()))
    script.build_requirements.push_back(lowercase(requirement.name));
  std::ranges::copy_if(all_cmake_options(situation, file.value()), std::back_inserter(script.added),
                       is_plain);
  for (const auto& folder : file->source_folders) {
    if (Pattern(R"([\w/-]+)").matches(folder))
      script.runs = replace_all(script.runs, "-S {checkout}", "-S {checkout}/" + folder);
  }
}

void take_requirements(const Situation& situation, const Pyproject& file, Needs& needs) {
  PythonNeeds& python = needs.python;
  const std::vector<Requirement> requirements = build_requirements(situation, file);
  if (!has(situation.command_kinds, "isolated")) {
    for (const auto& requirement : requirements) {
      // pip does not hold an environment to this list, and a tool may be installed in another way.
      if (!has(python.packages, lowercase(requirement.name), &PythonPackage::name) &&
          !has(Words{"cmake", "ninja"}, requirement.name))
        python.packages.push_back({requirement.name, requirement.version, Status::warn});
    }
    return;
  }
  const std::string extended = python.extension.package;
  const bool downloads_extended = has(requirements, extended, &Requirement::name);
  if (downloads_extended) {
    python.extension = {};
    std::erase_if(needs.command_obstacles,
                  [](const Obstacle& obstacle) { return has(obstacle.fix_options, "--no-build-isolation"); });
    needs.not_judged.push_back({say("the {} that the build downloads", extended),
                                "it must be built for the same CUDA as the toolkit"});
  }
  if (downloads_extended || extended.empty()) python.packages.clear();
}

/// pip builds these too, and buildcheck knows that they compile.
void note_compiled_dependencies(const Situation& situation, const Pyproject& file, Needs& needs) {
  const Words extras = split(situation.variables.text("--extras"));
  Words dependencies;
  for (const auto& [extra, names] : file.dependencies) {
    if (extra.empty() || has(extras, extra)) append(dependencies, names);
  }
  for (const auto& name : dependencies) {
    if (std::ranges::any_of(builtin_projects(),
                            [&](const Project& project) { return project.is_fetched_as(name); }))
      needs.not_judged.push_back(
          {"the dependency " + name, say("judge it with: buildcheck -- pip install {}", name)});
  }
}

void read_needs(const Situation& situation, Needs& needs) {
  const auto file = read_file(situation);
  if (!file) {
    needs.command_obstacles.push_back({.problem = say("pip cannot read {}", file.failure().message),
                                       .symptom = "TOMLDecodeError",
                                       .fix_summary = "Correct that line"});
    return;
  }
  take_requirements(situation, file.value(), needs);
  note_compiled_dependencies(situation, file.value(), needs);
  for (const auto& option : all_cmake_options(situation, file.value())) {
    if (!is_plain(option))
      add_once(needs.not_judged, {say("scikit-build's setting {}", option),
                                  "a compiler, flags or a path is judged only in CMAKE_ARGS"});
  }
  const auto range = file->pythons.empty() ? std::nullopt : VersionRange::from_pip(file->pythons);
  if (!range) return;
  std::erase_if(needs.python.versions, [&](const std::string& minor) {
    return !range->takes(Version::parse(minor + ".99").value()) &&
           !range->takes(Version::parse(minor).value());
  });
  if (needs.python.versions.empty()) needs.python.versions = {"3.15"};
  needs.python.versions_origin = situation.probes.origin_in(*situation.probes.checkout() / "pyproject.toml",
                                                            file->pythons_line, Supplier::checkout);
}

}  // namespace

Reader reader() { return {.read_script = read_script, .read_needs = read_needs}; }

}  // namespace buildcheck::readers::pyproject
