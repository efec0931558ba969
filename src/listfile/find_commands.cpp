// find_package() and its kin. The host's CMake answers them, but a find module of the project's own is read.
#include "listfile/reader.hpp"

namespace buildcheck::listfile {
namespace {

/// The variables that steer every search, and those that start like one of the prefixes.
Question question_for(Reader& reader, Sought kind, Words names, Words arguments, const Words& prefixes) {
  static const Words general = split(
      "CMAKE_PREFIX_PATH CMAKE_LIBRARY_PATH CMAKE_INCLUDE_PATH CMAKE_PROGRAM_PATH CMAKE_IGNORE_PATH "
      "CMAKE_FIND_ROOT_PATH CMAKE_SYSROOT "
      "CMAKE_FIND_PACKAGE_PREFER_CONFIG CMAKE_FIND_LIBRARY_SUFFIXES CMAKE_FIND_LIBRARY_PREFIXES "
      "CMAKE_INSTALL_PREFIX CMAKE_IGNORE_PREFIX_PATH CMAKE_FIND_ROOT_PATH_MODE_PACKAGE "
      "CMAKE_FIND_ROOT_PATH_MODE_PROGRAM CMAKE_FIND_ROOT_PATH_MODE_LIBRARY "
      "CMAKE_FIND_ROOT_PATH_MODE_INCLUDE");
  static const Pattern steers(
      R"((?i).*_(dir|root|root_dir|executable|library|libraries|library_release|include_dirs?|(library|include)dir|vendor|static|(use|no)_\w+|find_(?!required|quietly|version|components)\w+))");
  Question question{kind, std::move(names), std::move(arguments)};
  const Variables& variables = reader.variables;
  for (const auto& name : general) {
    const auto value = variables.find_in_scopes(name);
    if (const auto held = value ? value : variables.find_in(Variables::cache, name).value_or(std::nullopt))
      question.variables[name] = *held;
  }
  for (const auto& prefix : prefixes) {
    reader.spend(200);
    for (const auto& [name, value] : variables.starting_with(prefix)) {
      // What an earlier search has set would make this another question.
      if (steers.matches(name) && !reader.found_by_host.contains(name) && !name.ends_with("_SOURCE_DIR") &&
          !name.ends_with("_BINARY_DIR"))
        question.variables[name] = value;
    }
  }
  for (const auto& [name, value] : question.variables) reader.demands.unread.erase(name);
  for (const char* name : {"PKG_CONFIG_PATH", "PKG_CONFIG_LIBDIR", "CMAKE_PREFIX_PATH"}) {
    if (const auto changed = variables.find_in(Variables::environment, name))
      question.variables[say("ENV{}{}{}", "{", name, "}")] = changed->value_or("");
  }
  for (const auto& [name, site] : reader.demands.languages) {
    if (name == "C" || name == "CXX" || (name == "Fortran" && site.is_sure))
      question.languages.push_back(name);
  }
  return question;
}

std::optional<std::string> own_find_module(Reader& reader, const std::string& name) {
  for (const auto& folder : items_of(reader.variables.text("CMAKE_MODULE_PATH"))) {
    const std::string file = reader.in_source_folder(say("{}/Find{}.cmake", folder, name));
    if (!is_known(file) || (reader.outside.is_projects(file) && reader.outside.exists(file) != false))
      return file;
  }
  return std::nullopt;
}

/// Might the real search find what the host's CMake, asked apart from the project, did not?
bool may_be_found_later(Reader& reader, const Question& question, const Answer& answer) {
  if (reader.may_supply_packages || (!answer.lacks.empty() && own_find_module(reader, answer.lacks)))
    return true;
  Words places = question.arguments;
  for (const auto& [name, value] : question.variables) {
    if (name != "CMAKE_INSTALL_PREFIX") places.push_back(value);
  }
  const bool may_be_written = reader.may_have_changed_sources || !reader.demands.downloads.empty();
  return may_be_written && (contains(list_of(places), reader.variables.text("CMAKE_BINARY_DIR")) ||
                            contains(list_of(places), reader.variables.text("CMAKE_SOURCE_DIR")));
}

/// "X11 XTest" for X11_XTest_LIB, which a package that was found may still lack.
Missing part_of(Missing package, const std::string& variable) {
  static const Pattern around(
      R"((?i)^[a-z0-9]+_|_(lib|library|include_(path|dir)|executable)(_release|_debug)?$)");
  package.detail = around.replace(variable, "");
  package.other_versions.clear();
  return package;
}

/// Takes over what the host's CMake set, and notes what is missing. `flag` is the variable that says whether
/// it was found.
void take_answer(Reader& reader, const Question& question, Missing missing, const std::string& result,
                 const std::string& flag, bool is_required) {
  Variables& variables = reader.variables;
  const auto answer = reader.outside.ask(question);
  missing.site = reader.site();
  reader.misses.erase(flag);
  if (question.kind == Sought::package && !(answer && answer->targets))
    reader.may_have_imported_targets = true;
  // Only some folders see an imported target.
  for (const auto& target : answer ? answer->targets.value_or(Words{}) : Words{})
    reader.targets.emplace(target, false);
  if (!answer || (!answer->is_found && may_be_found_later(reader, question, *answer))) {
    if (is_required) reader.demands.unasked.push_back(missing);
    if (question.kind == Sought::package) reader.may_have_imported_targets = true;
    variables.set(flag, is_required && flag != result ? "TRUE" : unknown);
    return variables.doubt_unset(result);
  }
  missing.other_versions = answer->other_versions;
  missing.lacks = answer->lacks;
  if (answer->is_found) append(reader.demands.found, missing.names);
  if (!answer->is_found && !reader.packages_sought.empty() && !missing.names.empty() &&
      question.kind != Sought::package) {
    Missing& package = reader.packages_sought.back();
    // pkg-config mostly gives only hints.
    if (!package.part || package.part->first == Sought::module)
      package.part = {question.kind, missing.names[0]};
    missing = package;
  }
  if (!answer->is_found && is_required) {
    reader.miss(missing);
    variables.set(flag, flag != result ? "TRUE" : unknown);
    if (question.kind == Sought::package) reader.pass_over_package();
    return variables.doubt_unset(result);
  }
  reader.spend(answer->variables.size() / 4);
  for (const auto& [given, value] : answer->variables) {
    const std::string name = given.starts_with("RESULT") ? result + given.substr(6) : given;
    if (value == unknown && variables.find(name)) continue;
    reader.found_by_host.insert(name);
    if (question.kind == Sought::package || variables.find_in_scopes(name))
      variables.set(name, replace_all(value, "RESULT-NOTFOUND", result + "-NOTFOUND"));
    if (question.kind != Sought::package)
      variables.set_in(Variables::cache, name, replace_all(value, "RESULT-NOTFOUND", result + "-NOTFOUND"));
    if (!answer->is_found && name.ends_with("FOUND")) reader.misses[name] = missing;
    if (answer->is_found && question.kind == Sought::package && value.ends_with("-NOTFOUND"))
      reader.misses[name] = part_of(missing, name);
  }
  if (!answer->is_found) reader.misses[flag] = missing;
}

/// The version and the components, among find_package()'s other words.
std::string detail_of(const Words& words) {
  Words detail;
  for (std::size_t index = 1; index < words.size(); ++index) {
    const std::string& word = words[index];
    if (has(Words{"OPTIONAL_COMPONENTS", "PATHS", "HINTS", "NAMES", "PATH_SUFFIXES", "CONFIGS"}, word)) break;
    if (!has(Words{"REQUIRED", "QUIET", "COMPONENTS", "CONFIG", "MODULE", "EXACT", "GLOBAL"}, word) &&
        !word.starts_with("NO_"))
      detail.push_back(word);
  }
  return join(detail);
}

void read_find_module(Reader& reader, const std::string& file, const Words& words, bool is_required) {
  Variables& variables = reader.variables;
  const std::string& name = words[0];
  const Missing missing{Sought::package, {name}, detail_of(words), "", reader.site()};
  const Words detail = split(missing.detail);
  const bool has_version = !detail.empty() && std::isdigit(static_cast<unsigned char>(detail[0][0])) != 0;
  const std::map<std::string, Variables::Value> own{
      {"CMAKE_FIND_PACKAGE_NAME", name},
      {name + "_FIND_REQUIRED", is_required ? Variables::Value("1") : std::nullopt},
      {name + "_FIND_VERSION", has_version ? Variables::Value(detail[0]) : std::nullopt},
      {name + "_FIND_COMPONENTS", list_of({detail.begin() + (has_version ? 1 : 0), detail.end()})}};
  std::map<std::string, Variables::Value> before;
  for (const auto& [variable, value] : own) {
    before[variable] = variables.find_in_scopes(variable);
    variables.set(variable, value);
  }
  for (const auto& component : detail) variables.set(say("{}_FIND_REQUIRED_{}", name, component), unknown);
  for (const char* part : {"MAJOR", "MINOR", "PATCH", "EXACT", "COUNT"})
    variables.set(say("{}_FIND_VERSION_{}", name, part),
                  has_version ? Variables::Value(unknown) : std::nullopt);
  reader.packages_sought.push_back(missing);
  reader.include(file);
  const Missing sought = reader.packages_sought.back();
  reader.packages_sought.pop_back();
  for (const auto& flag : {name + "_FOUND", uppercase(name) + "_FOUND"}) {
    if (sought.part && is_off(variables.text(flag))) reader.misses.emplace(flag, sought);
  }
  for (const auto& [variable, value] : before) variables.set(variable, value);
}

void find_package(Reader& reader, const Words& words) {
  Variables& variables = reader.variables;
  const std::string& name = words.at(0);
  const Truth is_disabled = truth_of(
      variables.find_in(Variables::cache, "CMAKE_DISABLE_FIND_PACKAGE_" + name).value_or("").value_or(""));
  if (!is_known(name) && has(words, "REQUIRED") && reader.site().is_sure)
    reader.demands.unasked.push_back(
        {Sought::package, {"a package whose name is in a variable"}, "", "", reader.site()});
  if (!is_known(name)) return reader.pass_over();
  if (is_disabled == true) return;
  const bool is_required =
      has(words, "REQUIRED") || is_on(variables.text("CMAKE_REQUIRE_FIND_PACKAGE_" + name));
  static const Words of_configs =
      split("CONFIG NO_MODULE NAMES HINTS PATHS PATH_SUFFIXES CONFIGS NO_DEFAULT_PATH");
  const bool is_being_sought = has(reader.packages_sought, Words{name}, &Missing::names);
  const bool takes_module = std::ranges::find_first_of(words, of_configs) == words.end() && !is_being_sought;
  const auto module = takes_module ? own_find_module(reader, name) : std::nullopt;
  if (module && is_known(*module)) return read_find_module(reader, *module, words, is_required);

  Words arguments(words.begin() + 1, words.end());
  std::ranges::replace(arguments, "REQUIRED", "COMPONENTS");
  std::erase(arguments, "QUIET");
  Words prefixes{name};
  if (name == "BLAS" || name == "LAPACK") prefixes.emplace_back("BLA_");
  if (name.starts_with("Python")) prefixes = {"Python"};
  if (name == "PkgConfig") prefixes = {"PKG_CONFIG_E"};
  Question question = question_for(reader, Sought::package, {name}, arguments, prefixes);
  question.variables["<policies>"] = variables.find_in_scopes("<policies>").value_or("");
  // A package such as ECM brings find modules for others.
  Words hosts_modules = items_of(variables.text("CMAKE_MODULE_PATH"));
  std::erase_if(hosts_modules, [&](const std::string& folder) {
    return !is_known(folder) || reader.outside.is_projects(reader.in_source_folder(folder));
  });
  if (!hosts_modules.empty()) question.variables["CMAKE_MODULE_PATH"] = list_of(hosts_modules);
  // Whatever the host says, something that is not read may supply it.
  if (module || variables.find_in(Variables::cache, "<fetched>" + lowercase(name)))
    question.variables["CMAKE_MODULE_PATH"] = unknown;
  const std::size_t unasked = reader.demands.unasked.size();
  take_answer(reader, question, {Sought::package, {name}, detail_of(words)}, name, name + "_FOUND",
              is_required);
  // What it would have set need not start like its name.
  if (variables.text(name + "_FOUND") == unknown || reader.demands.unasked.size() > unasked)
    variables.doubt_foreign();
}

/// Of find_package_handle_standard_args(), the variables that must be true.
void handle_standard_arguments(Reader& reader, const Words& words) {
  static const Words keywords = split(
      "REQUIRED_VARS VERSION_VAR FOUND_VAR FAIL_MESSAGE REASON_FAILURE_MESSAGE HANDLE_COMPONENTS "
      "HANDLE_VERSION_RANGE CONFIG_MODE NAME_MISMATCHED");
  const std::string& name = words.at(0);
  const bool is_simple = !has(keywords, words.at(1));
  Truth is_found = has(words, "CONFIG_MODE") || (has(words, "HANDLE_COMPONENTS") &&
                                                 !reader.variables.text(name + "_FIND_COMPONENTS").empty())
                       ? Truth()
                       : true;
  if (has(words, "VERSION_VAR") && reader.variables.find_in_scopes(name + "_FIND_VERSION")) is_found.reset();
  for (const auto& variable :
       is_simple ? Words(words.begin() + 2, words.end()) : words_after(words, "REQUIRED_VARS", keywords)) {
    const Truth truth = truth_of(reader.variables.text(variable));
    if (reader.tests.contains(variable)) reader.demands.decisive_tests.insert(variable);
    if (truth != true && is_found != false) is_found = truth;
  }
  const bool is_required = reader.variables.find_in_scopes(name + "_FIND_REQUIRED") == "1";
  Missing missing = reader.packages_sought.empty() ? Missing{Sought::package, {name}, "", "", reader.site()}
                                                   : reader.packages_sought.back();
  missing.site.is_sure = reader.is_sure();
  if (is_found == true) reader.demands.found.push_back(name);
  if (is_required && is_found != true)
    (is_found ? reader.demands.missing : reader.demands.unasked).push_back(missing);
  if (is_required && is_found == false) reader.pass_over_package();
  for (const auto& flag : {name + "_FOUND", uppercase(name) + "_FOUND"}) {
    reader.variables.set(flag, is_required ? "TRUE" : !is_found ? unknown : *is_found ? "TRUE" : "FALSE");
    if (is_found == false && !is_required) reader.misses[flag] = missing;
  }
}

void find_modules(Reader& reader, const Words& words, bool takes_any) {
  static const Words keywords =
      split("REQUIRED QUIET IMPORTED_TARGET GLOBAL NO_CMAKE_PATH NO_CMAKE_ENVIRONMENT_PATH");
  const std::string& prefix = words.at(0);
  Words modules(words.begin() + 1, words.end());
  std::erase_if(modules, [](const std::string& word) { return has(keywords, word); });
  if (modules.empty()) throw std::out_of_range("no module");
  reader.targets.emplace("PkgConfig::" + prefix, false);
  const Question question =
      question_for(reader, Sought::module, modules, takes_any ? Words{"ANY"} : Words{}, {"PKG_CONFIG_E"});
  take_answer(reader, question, {Sought::module, modules}, prefix, prefix + "_FOUND", has(words, "REQUIRED"));
}

void find_file(Reader& reader, const Words& words, Sought kind, bool gives_folder = false) {
  static const Words keywords = split(
      "NAMES NAMES_PER_DIR HINTS PATHS PATH_SUFFIXES DOC REQUIRED NO_CACHE VALIDATOR REGISTRY_VIEW ENV "
      "NO_DEFAULT_PATH "
      "NO_PACKAGE_ROOT_PATH NO_CMAKE_PATH NO_CMAKE_ENVIRONMENT_PATH NO_SYSTEM_ENVIRONMENT_PATH "
      "NO_CMAKE_SYSTEM_PATH NO_CMAKE_INSTALL_PREFIX "
      "CMAKE_FIND_ROOT_PATH_BOTH ONLY_CMAKE_FIND_ROOT_PATH NO_CMAKE_FIND_ROOT_PATH");
  const std::string& result = words.at(0);
  const auto held = reader.variables.find_in_scopes(result);
  const std::string before =
      (held ? held : reader.variables.find_in(Variables::cache, result).value_or(std::nullopt))
          .value_or("NOTFOUND");
  if (!before.ends_with("NOTFOUND")) return;
  Words arguments{gives_folder ? "FOLDER" : "FILE"};
  for (std::size_t index = 1; index < words.size(); ++index) {
    if (words[index] == "ENV" && index + 1 < words.size()) {
      append(arguments, split(reader.environment(words[++index]).value_or(""), ":"));
    } else if (words[index] == "VALIDATOR") {
      throw std::out_of_range("not followed");
    } else if (words[index] == "DOC") {
      ++index;
    } else if (words[index] != "REQUIRED" && !words[index].empty()) {
      arguments.push_back(words[index]);
    }
  }
  const Words names = has(words, "NAMES") ? words_after(words, "NAMES", keywords) : Words{words.at(1)};
  // Inside a find module, the package's own root is searched too.
  Words prefixes;
  for (const auto& package : reader.packages_sought) prefixes.push_back(package.names[0] + "_ROOT");
  Question question = question_for(reader, kind, names, arguments, prefixes);
  for (const auto& name : prefixes) {
    const auto root =
        question.variables.contains(name) ? question.variables.at(name) : reader.environment(name);
    if (root) question.variables["CMAKE_PREFIX_PATH"].insert(0, *root + ';');
  }
  take_answer(reader, question, {kind, names}, result, result, has(words, "REQUIRED"));
}

}  // namespace

Commands find_commands() {
  return {
      {"find_package", find_package},
      {"find_package_handle_standard_args", handle_standard_arguments},
      {"pkg_check_modules", [](Reader& reader, const Words& words) { find_modules(reader, words, false); }},
      {"pkg_search_module", [](Reader& reader, const Words& words) { find_modules(reader, words, true); }},
      {"find_program", [](Reader& reader, const Words& words) { find_file(reader, words, Sought::program); }},
      {"find_library", [](Reader& reader, const Words& words) { find_file(reader, words, Sought::library); }},
      {"find_file", [](Reader& reader, const Words& words) { find_file(reader, words, Sought::header); }},
      {"find_path",
       [](Reader& reader, const Words& words) { find_file(reader, words, Sought::header, true); }}};
}

}  // namespace buildcheck::listfile
