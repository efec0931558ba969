#include "report/settings_files.hpp"

#include "buildcheck/probe/launchers.hpp"
#include "buildcheck/resolve/toolchain.hpp"

namespace buildcheck {
namespace {

constexpr std::size_t most_settings_files = 300;

/// The words that are named like a file of settings, or a script.
Words settings_names_in(const std::string& text) {
  static const Pattern file(
      R"((?<![\w.:/\\~+@*-])(?:-[Cf])?((?:[A-Za-z]:)?[\w./\\+@*-]*\.(?:cmake|mk|env|sh|cfg|conf|ini|bazelrc))(?![\w./-]))");
  Words names;
  for (const auto& found : file.find_all(text)) names.push_back(found.groups[0]);
  return names;
}

/// With a variable's value where a path starts with one. Any other computed start is taken for the file's
/// own folder, as in $(dirname "$0")/a.conf.
std::string with_folders_filled_in(const std::string& text, const Words& environment) {
  static const Pattern computed(
      R"(\$(?:ENV)?\{[^{}\n]*\}|\$\((?:[^()\n]|\([^()\n]*\))*+\)(?="?/)|\$\w+|`[^`\n]*`|~(?=/))");
  static const Pattern variable(R"(\A\$(?:ENV)?[({]?(\w+)[)}]?\z)");
  const auto value_of = [&](const std::string& reference) -> std::string {
    const auto found = variable.find(reference == "~" ? "$HOME" : reference);
    if (!found) return ".";
    const std::string start = found->groups[0] + '=';
    const auto exported =
        std::ranges::find_if(environment, [&](const std::string& entry) { return entry.starts_with(start); });
    if (exported != environment.end()) return exported->substr(start.size());
    const auto own = Pattern(say(R"(\b{} *[:?]?=? *"?([~/][\w./-]+))", found->groups[0])).find(text);
    return own ? own->groups[0] : ".";
  };
  std::map<std::string, std::string> values;
  return replace_all(
      computed.replace_each(text,
                            [&](const std::string& reference) {
                              if (!values.contains(reference) && values.size() < most_settings_files)
                                values[reference] = value_of(reference);
                              return values.contains(reference) ? values.at(reference) : ".";
                            }),
      "\"/", "/");
}

/// Those that a Makefile, a CMake file or a script brings in. A name may be a pattern.
Words names_brought_in_by(const std::string& text, const Words& environment) {
  static const Pattern inclusion(R"((?:^|[;&{]|\bthen)[ \t]*(?:[-s]?include|source|\.)[ \t]+([^\n;&|]+))");
  const std::string plain = with_folders_filled_in(text, environment);
  Words names;
  for (const auto& found : inclusion.find_all(plain)) append(names, split(found.groups[0], " \t\r\"'()"));
  append(names, settings_names_in(plain));
  static const Pattern module(R"((?i)\binclude *\( *([\w-]+)[ )])");
  for (const auto& found : module.find_all(plain)) {
    for (const char* folder : {".", "cmake", "cmake/Modules", "cmake/modules"})
      names.push_back(say("{}/{}.cmake", folder, found.groups[0]));
  }
  static const Pattern subfolder(R"((?i)\badd_subdirectory *\( *([\w./-]+))");
  for (const auto& found : subfolder.find_all(plain)) names.push_back(found.groups[0] + "/CMakeLists.txt");
  static const Pattern inner_make(R"((?:\s-C|\bcd) +([\w./-]+))");
  for (const auto& found : inner_make.find_all(plain)) names.push_back(found.groups[0] + "/Makefile");
  return names;
}

/// With no build at hand, the nearest repository stands for the checkout.
std::vector<Path> projects_folders(const Probes& probes) {
  if (probes.checkout()) return {*probes.checkout()};
  std::vector<Path> folders = probes.path(".").and_ancestors();
  const auto top =
      std::ranges::find_if(folders, [&](const Path& folder) { return probes.exists(folder / ".git"); });
  folders.erase(top == folders.end() ? folders.begin() + 1 : top + 1, folders.end());
  return folders;
}

std::vector<Path> scripts_among(const Words& names, const Probes& probes, const Variables& variables) {
  std::vector<Path> scripts;
  for (const auto& name : names) {
    const auto program = probes.find_program(name, variables);
    // The search ends at a binary's first bytes, where is_script would read all of it.
    if (!program || probes.host().search(program->path, "\177ELF").value_or(false)) continue;
    if (is_script(probes.host(), program.value())) add_once(scripts, program->path);
  }
  return scripts;
}

SettingsFiles with_files_that_they_name(const Probes& probes, std::vector<Path> paths) {
  constexpr std::size_t longest_text = 100'000;
  const std::size_t given = paths.size();
  SettingsFiles files;
  for (std::size_t index = 0; index < paths.size(); ++index) {
    const auto text = probes.host().read(paths[index]);
    if (!text) continue;
    files.push_back({paths[index], text->substr(0, longest_text), index >= given});
    for (const auto& name : names_brought_in_by(files.back().text, probes.host().own_environment())) {
      if (paths.size() >= most_settings_files) break;
      const Path file = files.back().path.parent() / name;
      for (const auto& path : contains(name, "*")
                                  ? probes.matching(file.parent(), Pattern::from_glob(file.name()))
                                  : std::vector{file})
        add_once(paths, path.with_dots_folded());
    }
  }
  return files;
}

}  // namespace

SettingsFiles wrappers_of_compilers(const Build& build) {
  const Probes probes = build.probes.for_new_question("the secrets in a compiler's wrapper");
  const Words compilers{compiler_words(build, Language::c).at(0), compiler_words(build, Language::cxx).at(0)};
  return with_files_that_they_name(probes, scripts_among(compilers, probes, build.setup));
}

SettingsFiles settings_of_build(const Probes& probes, const Words& given) {
  static const Pattern projects_own(R"(\.env|CMakeLists\.txt|(GNUm|[Mm])akefile)");
  const Probes asked = probes.for_new_question("the secrets in the build's files");
  std::vector<Path> paths;
  for (const auto& folder : projects_folders(asked)) append(paths, asked.matching(folder, projects_own));
  for (const auto& name : names_brought_in_by(join(given, "\n"), asked.host().own_environment()))
    add_once(paths, asked.path(name));
  for (const auto& word : given) {
    const std::string value = contains(word, "=") ? cut(word, '=').second : word;
    // A whole word may have blanks in it.
    for (const auto& name : settings_names_in(value).empty() ? Words{} : split(value, ";"))
      add_once(paths, asked.path(name));
  }
  return with_files_that_they_name(asked, paths);
}

SettingsFiles settings_of_build(const Build& build) {
  Words given = build.request.command.typed();
  append(given, build.setup.changes());
  for (const auto& step : build.request.line.before) given.push_back(join(step));
  SettingsFiles files = settings_of_build(build.probes, given);

  // A Makefile may name a compiler by itself, and a launcher comes before any.
  const Probes probes = build.probes.for_new_question("the secrets in the build's files");
  Words programs = split("cc c++ gcc g++ clang clang++ nvcc hipcc");
  for (const auto& name :
       split("CC CXX CMAKE_C_COMPILER_LAUNCHER CMAKE_CXX_COMPILER_LAUNCHER CMAKE_CUDA_COMPILER_LAUNCHER")) {
    for (const auto& variable : {name, "-D" + name})
      append(programs, split(build.setup.asked_of(probes.host()).text(variable), " ;"));
  }
  append(files, with_files_that_they_name(probes, scripts_among(programs, probes, build.setup)));
  return files;
}

}  // namespace buildcheck
