// A build may print a value that it got from one of its settings files. So those files are searched for
// secrets.
#include "buildcheck/probe/launchers.hpp"
#include "buildcheck/resolve/toolchain.hpp"
#include "report/secrets.hpp"

namespace buildcheck {
namespace {

/// The words that are named like a file of settings, or a script.
Words settings_files_in(const std::string& text) {
  static const Pattern file(
      R"((?<![\w.:/\\~+@-])(?:-[Cf])?((?:[A-Za-z]:)?[\w./\\+@-]*\.(?:cmake|mk|env|sh|cfg|conf|ini|bazelrc))(?![\w./-]))");
  Words names;
  for (const auto& found : file.find_all(text)) add_once(names, found.groups[0]);
  return names;
}

std::vector<Path> wrappers_of_compilers(const Build& build, const Probes& probes) {
  std::vector<Path> scripts;
  for (const Language language : {Language::c, Language::cxx}) {
    const auto compiler = probes.find_program(compiler_words(build, language).at(0), build.setup);
    if (compiler && is_script(probes.host(), compiler.value())) add_once(scripts, compiler->path);
  }
  return scripts;
}

/// Those that a Makefile, a CMake file or a script brings in. A name may be a pattern.
std::vector<Path> files_named_in(const std::string& text, const Path& folder, const Probes& probes) {
  static const Pattern own_folder(R"(\$\{CMAKE_CURRENT_\w+_DIR\}/|\$\(wildcard |\$\(CURDIR\)/)");
  static const Pattern inclusion(R"(^[ \t]*(?:[-s]?include|source|\.)[ \t]+(.+))");
  const std::string plain = own_folder.replace(text, "");
  Words names = settings_files_in(plain);
  for (const auto& found : inclusion.find_all(plain)) append(names, split(found.groups[0], " \t\r\"')"));
  std::vector<Path> files;
  for (const auto& name : names) {
    const Path file = folder / name;
    append(files, contains(name, "*") ? probes.matching(file.parent(), Pattern::from_glob(file.name()))
                                      : std::vector{file});
  }
  return files;
}

std::vector<Path> files_given_to(const Build& build, const Probes& probes) {
  std::vector<Path> files;
  Words given = build.request.command.typed();
  append(given, build.setup.changes());
  for (const auto& word : given) {
    // A whole word may have blanks in it.
    const std::string value = contains(word, "=") ? cut(word, '=').second : word;
    if (settings_files_in(value).empty()) continue;
    for (const auto& name : split(value, ";")) add_once(files, probes.path(name));
    for (const auto& name : settings_files_in(value)) add_once(files, probes.path(name));
  }
  static const Pattern projects_own(R"(\.env|CMakeLists\.txt|(GNUm|[Mm])akefile)");
  append(files, probes.matching(probes.checkout().value_or(probes.path(".")), projects_own));
  return files;
}

}  // namespace

void Secrets::hide_values_in_wrappers(const Build& build) {
  const Probes probes = build.probes.for_new_question("the secrets in a compiler's wrapper");
  hide_values_in(wrappers_of_compilers(build, probes), probes);
}

void Secrets::hide_values_in_files(const Build& build) {
  const Probes probes = build.probes.for_new_question("the secrets in the build's files");
  hide_values_in(files_given_to(build, probes), probes);
}

void Secrets::hide_values_in(std::vector<Path> files, const Probes& probes) {
  constexpr std::size_t most_files = 50;
  constexpr std::size_t longest_text = 100'000;
  Words texts;
  for (std::size_t index = 0; index < std::min(files.size(), most_files); ++index) {
    texts.push_back(probes.host().read(files[index]).value_or("").substr(0, longest_text));
    for (const auto& file : files_named_in(texts.back(), files[index].parent(), probes))
      add_once(files, file);
  }
  for (const auto& value : secrets_in_settings(texts)) hide(value);
}

}  // namespace buildcheck
