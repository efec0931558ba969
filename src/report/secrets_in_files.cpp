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

/// A script may lead to a value in any way, as in ${DB_PWD:-value}, so each unknown word after the name
/// counts.
Words secrets_in(const std::string& text, bool is_the_projects) {
  Words values = values_of_telling_names(text);
  // What a variable stands for is not known.
  std::erase_if(values,
                [](const std::string& value) { return value.starts_with('$') || is_known_word(value); });
  static const Pattern name(R"(\w+)");
  static const Pattern other_names(R"(\$\{?\w+|\b[A-Z]+_[A-Z_]+\b|--[\w-]+|(?<![\w+])/[\w./-]+)");
  for (const auto& line : is_the_projects ? Words{} : lines(text)) {
    const std::vector<Span> names = name.spans_in(line);
    const auto telling = std::ranges::find_if(
        names, [](const Span& span) { return is_named_like_a_password(span.groups[0]); });
    if (telling != names.end() && !trim(line).starts_with('#'))
      append(values,
             recognisable_parts(telling->groups[0], other_names.replace(line.substr(telling->end), " ")));
  }
  return values;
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
  for (const char* name : {".env", "CMakeLists.txt", "Makefile"})
    add_once(files, probes.checkout().value_or(probes.path(".")) / name);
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
  for (std::size_t index = 0; index < std::min(files.size(), most_files); ++index) {
    const Path folder = files[index].parent();
    const std::string text = probes.host().read(files[index]).value_or("").substr(0, longest_text);
    for (const auto& value : secrets_in(text, probes.may_be_in_checkout(files[index]))) hide(value);
    static const Pattern own_folder(R"(\$\{CMAKE_CURRENT_LIST_DIR\}/)");
    for (const auto& name : settings_files_in(own_folder.replace(text, ""))) add_once(files, folder / name);
  }
}

}  // namespace buildcheck
