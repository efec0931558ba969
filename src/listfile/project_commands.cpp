// Versions, languages and downloads.
#include "listfile/reader.hpp"

namespace buildcheck::listfile {
namespace {

void take_policies(Reader& reader, const std::string& range, bool is_minimum) {
  const std::size_t dots = range.find("...");
  const std::string minimum = range.substr(0, dots);
  const std::string policies = dots == std::string::npos ? minimum : range.substr(dots + 3);
  const bool is_raised = !is_off(reader.variables.text("CMAKE_POLICY_VERSION_MINIMUM")) ||
                         reader.environment("CMAKE_POLICY_VERSION_MINIMUM");
  reader.variables.set("<policies>", policies);
  if (is_minimum) reader.variables.set("CMAKE_MINIMUM_REQUIRED_VERSION", minimum);
  if (is_known(range))
    reader.demands.minimums.push_back({minimum, is_raised ? "" : policies, "", reader.site()});
}

void minimum_required(Reader& reader, const Words& words) {
  take_policies(reader, words_after(words, "VERSION", {}).at(0), true);
}

void policy(Reader& reader, const Words& words) {
  if (words.at(0) == "VERSION") return take_policies(reader, words.at(1), false);
  if (words[0] == "GET") return reader.variables.set(words.at(2), unknown);
  const std::string cmake = reader.variables.text("CMAKE_VERSION");
  const bool is_removed =
      words[0] == "SET" && words.at(1).starts_with("CMP") && words[1] <= "CMP0065" && words.at(2) == "OLD";
  if (is_removed && is_known(cmake) && std::is_gteq(compare_versions(cmake, "4")))
    reader.demands.minimums.push_back({"0", "3.0", words[1], reader.site()});
}

/// CMake checks the list when it turns CUDA on, and learned its words one by one.
void require_architecture_names(Reader& reader) {
  const std::string cmake = reader.variables.text("CMAKE_VERSION");
  for (const auto& name : items_of(reader.variables.text("CMAKE_CUDA_ARCHITECTURES"))) {
    const std::string first = name == "native"                       ? "3.24"
                              : name.starts_with("all")              ? "3.23"
                              : !cut(name, '-').first.ends_with('f') ? ""
                              : cmake.starts_with("4.")              ? "4.0.2"
                                                                     : "3.31.8";
    if (!first.empty() && is_known(name) && name != "off")
      reader.demands.minimums.push_back({first, "", "the CUDA architecture " + name, reader.site()});
  }
}

/// For the languages that no check of compilers knows.
void require_compiler(Reader& reader, const std::string& language, bool is_required) {
  static const std::map<std::string, std::pair<std::string, std::string>> compilers{
      {"Fortran", {"FC", "gfortran f95 flang flang-new ifx ifort nvfortran pgfortran lfortran f77"}},
      {"ASM_NASM", {"ASM_NASM", "nasm yasm"}},
      {"CUDA", {"CUDACXX", "nvcc"}}};
  const std::string variable = say("CMAKE_{}_COMPILER", language);
  if (reader.variables.find_in_scopes(variable) || reader.variables.find_in(Variables::cache, variable))
    return;
  const auto known = compilers.find(language);
  const auto chosen =
      known == compilers.end() ? unknown : reader.environment(known->second.first).value_or("");
  if (!is_known(chosen) || (!trim(chosen).empty() && language == "CUDA"))
    return reader.variables.set_in(Variables::cache, variable, unknown);
  // The variable may hold flags too.
  const std::string names = trim(chosen).empty() ? known->second.second : split(chosen).front();
  Words words = split(say("{} NAMES {} HINTS ENV CUDA_PATH PATH_SUFFIXES bin", variable, names));
  if (is_required) words.emplace_back("REQUIRED");
  find_commands().at("find_program")(reader, words);
}

void enable_language(Reader& reader, const Words& words) {
  for (const auto& name : words) {
    if (name == "NONE" || name == "OPTIONAL" || !is_known(name)) continue;
    Site site = reader.site();
    site.is_sure = site.is_sure && !has(words, "OPTIONAL");
    const auto known = reader.demands.languages.emplace(name, site).first;
    if (site.is_sure && !known->second.is_sure) known->second = site;
    if (name == "CUDA") require_architecture_names(reader);
    if (name == "CUDA" && std::is_gteq(compare_versions(reader.variables.text("CMAKE_VERSION"), "3.24")))
      reader.variables.set("CMAKE_CUDA_ARCHITECTURES_NATIVE", "native");
    if (name == "Fortran" || name == "ASM_NASM") require_compiler(reader, name, !has(words, "OPTIONAL"));
    reader.variables.set(say("CMAKE_{}_COMPILER_LOADED", name), site.is_sure ? "1" : unknown);
  }
  if (!are_known(words)) {
    for (const char* name : {"C", "CXX"}) reader.demands.languages.emplace(name, Site{.is_sure = false});
  }
}

/// The first project() reads the toolchain file, and settles the compilers.
void begin_project(Reader& reader) {
  Variables& variables = reader.variables;
  const std::string toolchain = variables.text("CMAKE_TOOLCHAIN_FILE");
  for (const char* language : {"C", "CXX"}) {
    const std::string name = say("CMAKE_{}_COMPILER", language);
    const auto named = variables.find_in_scopes(name);
    if (!named) continue;
    reader.demands.compilers[name] = {*named, reader.site()};
    for (const auto& fact : {name + "_ID", name + "_VERSION", std::string("CMAKE_COMPILER_IS_GNUCC"),
                             std::string("CMAKE_COMPILER_IS_GNUCXX")})
      variables.set(fact, unknown);
  }
  if (!toolchain.empty() && is_known(toolchain) && !fetches_packages(toolchain)) {
    reader.include(reader.in_source_folder(toolchain));
  } else if (!toolchain.empty()) {
    reader.may_supply_packages = true;
  }
  for (const char* hook :
       {"CMAKE_PROJECT_TOP_LEVEL_INCLUDES", "CMAKE_PROJECT_INCLUDE", "CMAKE_PROJECT_INCLUDE_BEFORE"}) {
    if (variables.find_in_scopes(hook) || variables.find_in(Variables::cache, hook))
      reader.may_supply_packages = true;
  }
  if (reader.may_supply_packages) reader.pass_over();
  if (!variables.find_in(Variables::cache, "CMAKE_BUILD_TYPE"))
    variables.set_in(Variables::cache, "CMAKE_BUILD_TYPE",
                     reader.environment("CMAKE_BUILD_TYPE").value_or(""));
}

void project(Reader& reader, const Words& words) {
  static const Words keywords =
      split("VERSION DESCRIPTION HOMEPAGE_URL LANGUAGES COMPAT_VERSION SPDX_LICENSE");
  Variables& variables = reader.variables;
  const std::string& name = words.at(0);
  const bool is_top = variables.text("CMAKE_CURRENT_SOURCE_DIR") == variables.text("CMAKE_SOURCE_DIR");
  if (!std::exchange(reader.demands.has_project, true)) begin_project(reader);
  variables.set("PROJECT_NAME", name);
  if (is_top) variables.set("CMAKE_PROJECT_NAME", name);
  const Words version = words_after(words, "VERSION", keywords);
  for (const std::string& prefix : {std::string("PROJECT"), name}) {
    if (!is_known(prefix)) continue;
    const auto define = [&](const std::string& ending, const std::string& value) {
      if (prefix == name) variables.set_in(Variables::cache, say("{}_{}", prefix, ending), value);
      variables.set(say("{}_{}", prefix, ending), value);
    };
    define("SOURCE_DIR", variables.text("CMAKE_CURRENT_SOURCE_DIR"));
    define("BINARY_DIR", variables.text("CMAKE_CURRENT_BINARY_DIR"));
    // CMake sets this from 3.21.
    if (std::is_gteq(compare_versions(variables.text("CMAKE_VERSION"), "3.21")))
      define("IS_TOP_LEVEL", is_top ? "ON" : "OFF");
    if (version.empty()) continue;
    Words parts = is_known(version[0]) ? split(version[0], ".") : Words(4, unknown);
    parts.resize(4);
    variables.set(prefix + "_VERSION", version[0]);
    for (const auto& [index, ending] : {std::pair{0, "MAJOR"}, {1, "MINOR"}, {2, "PATCH"}, {3, "TWEAK"}})
      variables.set(say("{}_VERSION_{}", prefix, ending), parts[index]);
  }
  Words languages(words.begin() + 1,
                  std::find_first_of(words.begin() + 1, words.end(), keywords.begin(), keywords.end()));
  append(languages, words_after(words, "LANGUAGES", keywords));
  if (!languages.empty() || !has(words, "LANGUAGES"))
    enable_language(reader, languages.empty() ? Words{"C", "CXX"} : languages);
}

/// A script that the build runs with `cmake -P` has a minimum of its own.
void note_scripts(Reader& reader, const Words& words, bool is_sure_to_run) {
  static const Words keywords =
      split("COMMAND DEPENDS OUTPUT BYPRODUCTS COMMENT WORKING_DIRECTORY MAIN_DEPENDENCY SOURCES");
  for (const char* keyword : {"OUTPUT", "BYPRODUCTS"}) {
    for (const auto& path : words_after(words, keyword, keywords)) {
      reader.writes_unknown_paths = reader.writes_unknown_paths || !is_known(path);
      if (is_known(path)) reader.written_paths.push_back(reader.in_source_folder(path));
    }
  }
  for (std::size_t index = 1; index < words.size(); ++index) {
    if (words[index - 1] != "-P" || !is_known(words[index]) || !is_absolute_path(words[index])) continue;
    const std::string file = folded_path(words[index]);
    const auto script = reader.outside.parsed(file);
    if (!script) continue;
    for (const auto& statement : *script.value()) {
      if (statement.name != "cmake_minimum_required" || statement.arguments.size() < 2) continue;
      const std::string& range = statement.arguments[1].text;
      reader.demands.minimums.push_back({range.substr(0, range.find("...")),
                                         "",
                                         "",
                                         {file, statement.line, reader.is_sure() && is_sure_to_run}});
    }
  }
}

void custom_command(Reader& reader, const Words& words) { note_scripts(reader, words, true); }

void custom_target(Reader& reader, const Words& words) {
  reader.targets[words.at(0)] = reader.is_sure();
  note_scripts(reader, words, has(words, "ALL"));
}

void fetch_content(Reader& reader, const Words& names) {
  for (const auto& name : names) {
    if (reader.variables.find_in(Variables::cache, "<download>" + lowercase(name)))
      reader.demands.downloads.emplace_back(name, reader.site());
    reader.variables.doubt_unset(name);
  }
  reader.may_have_any_target = true;
  reader.demands.is_partial = true;
}

bool names_an_address(const Words& words) {
  return contains(join(words), "://") || has(words, "GIT_REPOSITORY");
}

void declare_content(Reader& reader, const Words& words) {
  // With OVERRIDE_FIND_PACKAGE or FIND_PACKAGE_ARGS, a later find_package() is answered by the download.
  reader.variables.set_in(Variables::cache, "<fetched>" + lowercase(words.at(0)), "ON");
  if (names_an_address(words))
    reader.variables.set_in(Variables::cache, "<download>" + lowercase(words[0]), "ON");
  reader.variables.doubt_unset(words[0]);
}

void external_project(Reader& reader, const Words& words) {
  reader.targets[words.at(0)] = reader.is_sure();
  if (names_an_address(words)) reader.demands.downloads.emplace_back(words[0], reader.site());
}

void note_generated(Reader& reader, const Words& words) {
  reader.writes_unknown_paths = reader.writes_unknown_paths || has(words, "GENERATED");
}

void run_code(Reader& reader, const Words& /*words*/) { reader.pass_over(); }

void set_nothing(Reader& /*reader*/, const Words& /*words*/) {}

void check_language(Reader& reader, const Words& words) {
  const std::string variable = say("CMAKE_{}_COMPILER", words.at(0));
  const bool was_set = reader.variables.find_in(Variables::cache, variable).has_value();
  require_compiler(reader, words[0], false);
  // One that is found must also work.
  if (!was_set && !is_off(reader.variables.text(variable)))
    reader.variables.set_in(Variables::cache, variable, unknown);
}

}  // namespace

bool fetches_packages(const std::string& toolchain_file) {
  static const Pattern of_a_manager(R"((.*/)?(vcpkg|conan_toolchain|conan_paths)\.cmake)");
  return of_a_manager.matches(toolchain_file);
}

Commands project_commands() {
  Commands commands{{"cmake_minimum_required", minimum_required},
                    {"cmake_policy", policy},
                    {"project", project},
                    {"enable_language", enable_language},
                    {"add_custom_command", custom_command},
                    {"add_custom_target", custom_target},
                    {"fetchcontent_declare", declare_content},
                    {"fetchcontent_makeavailable", fetch_content},
                    {"fetchcontent_populate", fetch_content},
                    {"externalproject_add", external_project},
                    {"cmake_language", run_code},
                    {"set_source_files_properties", note_generated},
                    {"check_language", check_language}};
  for (const auto& name : split("add_compile_definitions add_compile_options add_definitions "
                                "add_dependencies add_feature_info add_link_options add_test "
                                "enable_testing export install link_directories "
                                "mark_as_advanced remove_definitions "
                                "set_directory_properties "
                                "set_target_properties set_tests_properties source_group "
                                "target_compile_definitions target_compile_options target_link_directories "
                                "target_link_options target_precompile_headers configure_package_config_file "
                                "write_basic_package_version_file "
                                "cmake_push_check_state cmake_pop_check_state cmake_reset_check_state "
                                "define_property find_package_message"))
    commands[name] = set_nothing;
  return commands;
}

}  // namespace buildcheck::listfile
