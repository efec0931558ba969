#include "systems/cmake/lists/lists.hpp"

#include "buildcheck/resolve/toolchain.hpp"
#include "systems/cmake/lists/questions.hpp"
#include "systems/cmake/lists/stored.hpp"
#include "systems/cmake/settings_files.hpp"
#include "systems/cmake/system.hpp"

namespace buildcheck {
namespace {

/// Answers what has been asked, and keeps the other questions for the next run of CMake.
class AskingTree final : public ListTree {
 public:
  using ListTree::ListTree;

  void start_pass(const Build& build) {
    build_ = &build;
    pending_.clear();
  }

  std::optional<listfile::Answer> ask(const listfile::Question& question) override {
    constexpr std::size_t most_questions = 400;
    for (const auto* words : {&question.names, &question.arguments}) note_choice(join(*words));
    auto safe = safe_forms_.find(question);
    if (safe == safe_forms_.end()) {
      safe = safe_forms_
                 .emplace(question,
                          build_->os().os == Os::linux ? made_safe(*build_, *this, question) : std::nullopt)
                 .first;
    }
    if (!safe->second) return std::nullopt;
    const auto answer = answers_.find(safe->second->question);
    if (answer == answers_.end()) {
      if (answers_.size() + pending_.size() < most_questions) pending_.insert(safe->second->question);
      return std::nullopt;
    }
    return answer->second && (answer->second->is_found || !safe->second->is_narrowed) ? answer->second
                                                                                      : std::nullopt;
  }

  listfile::Variables::Value passed_on(const std::string& name) override {
    const auto& script = build_->system().reading().script;
    return script && script->passes_on && script->passes_on->matches(name) ? environment(name) : std::nullopt;
  }

  bool has_questions() const { return !pending_.empty(); }

  std::optional<Failure> ask_all() {
    const auto more = ask_cmake(*build_, {pending_.begin(), pending_.end()}, may_use_cache_);
    if (!more) return more.failure();
    answers_.insert(more->answers.begin(), more->answers.end());
    has_cached_answers_ = has_cached_answers_ || more->are_cached;
    return std::nullopt;
  }

  /// False if none came from the cache.
  bool forget_cached_answers() {
    if (!std::exchange(has_cached_answers_, false)) return false;
    answers_.clear();
    may_use_cache_ = false;
    return true;
  }

 private:
  /// Only while the lists are read.
  const Build* build_ = nullptr;
  std::map<listfile::Question, std::optional<SafeQuestion>> safe_forms_;
  std::set<listfile::Question> pending_;
  decltype(CmakeAnswers::answers) answers_;
  bool may_use_cache_ = true;
  bool has_cached_answers_ = false;
};

using Seeds = std::map<std::string, std::string>;

void add_compiler_seeds(const Build& build, Seeds& seeds) {
  for (const auto& [name, language] : {std::pair{"C", Language::c}, {"CXX", Language::cxx}}) {
    const auto compiler = selected_compiler(build, language);
    const auto identity = compiler ? identify(build.probes, compiler.value()) : compiler.failure();
    const std::string is_gnu = say("CMAKE_COMPILER_IS_GNU{}", language == Language::c ? "CC" : "CXX");
    seeds[is_gnu] = listfile::unknown;
    // Intel's and others' are built on Clang, and CMake tells them apart.
    static const Pattern plain_name(R"((.*-)?(cc|c\+\+|gcc|g\+\+|clang(\+\+)?)(-[\d.]+)?)");
    if (!identity || !plain_name.matches(compiler->program.path.name())) continue;
    seeds[say("CMAKE_{}_COMPILER_ID", name)] = identity->family == "gcc" ? "GNU" : "Clang";
    seeds[say("CMAKE_{}_COMPILER_VERSION", name)] = identity->version.text();
    seeds[is_gnu] = identity->family == "gcc" ? "1" : "";
  }
}

void add_linux_seeds(const Build& build, Seeds& seeds) {
  for (const auto& seed :
       split("FIND_LIBRARY_PREFIXES=lib FIND_LIBRARY_SUFFIXES=.so;.a SHARED_LIBRARY_PREFIX=lib "
             "SHARED_LIBRARY_SUFFIX=.so "
             "STATIC_LIBRARY_PREFIX=lib STATIC_LIBRARY_SUFFIX=.a EXECUTABLE_SUFFIX= DL_LIBS=dl"))
    seeds["CMAKE_" + cut(seed, '=').first] = cut(seed, '=').second;
  seeds["CMAKE_INSTALL_PREFIX_INITIALIZED_TO_DEFAULT"] =
      build.setup.find("-DCMAKE_INSTALL_PREFIX") ? "0" : "1";
  const std::string triplet = build.probes.machine().platform.arch + "-linux-gnu";
  if (seeds.contains("CMAKE_SIZEOF_VOID_P") && build.probes.exists(build.probes.path("/usr/lib") / triplet))
    seeds["CMAKE_LIBRARY_ARCHITECTURE"] = triplet;
}

/// The variables that CMake sets by itself. Any other of its own is unknown.
Seeds seeds_for(const Build& build) {
  Seeds seeds = host_variables(build.probes);
  const bool is_windows = build.os().os == Os::windows;
  const bool is_cross = build.setup.find("-DCMAKE_SYSTEM_NAME").has_value();
  const std::string system =
      is_cross ? build.setup.text("-DCMAKE_SYSTEM_NAME") : seeds.at("CMAKE_HOST_SYSTEM_NAME");
  seeds["CMAKE_SYSTEM_NAME"] = system;
  seeds["CMAKE_CROSSCOMPILING"] = is_cross ? "TRUE" : "FALSE";
  if (!is_cross) seeds["CMAKE_SYSTEM_PROCESSOR"] = seeds.at("CMAKE_HOST_SYSTEM_PROCESSOR");
  if (!is_cross && !is_windows && !has(texts_of(all_flags(build)), "-m32"))
    seeds["CMAKE_SIZEOF_VOID_P"] = "8";
  if (system != "Linux") {
    for (const auto& name : split("UNIX WIN32 APPLE ANDROID IOS EMSCRIPTEN MSVC MINGW"))
      seeds[name] = listfile::unknown;
  }
  if (system == "Linux" || system == "Windows") seeds[system == "Linux" ? "UNIX" : "WIN32"] = "1";
  if (system == "Windows") {
    for (const auto& name : split("UNIX APPLE ANDROID IOS EMSCRIPTEN")) seeds.erase(name);
  }
  if (const auto version = selected_cmake_version(build)) {
    seeds["CMAKE_VERSION"] = version->text();
    for (const auto& [index, part] : {std::pair{0, "MAJOR"}, {1, "MINOR"}, {2, "PATCH"}})
      seeds[say("CMAKE_{}_VERSION", part)] = std::to_string(version->part(index));
    if (system == "Linux" && version.value() >= Version{3, 25}) seeds["LINUX"] = "1";
  }
  if (is_windows) return seeds;
  if (!build.setup.find("-DCMAKE_GENERATOR")) seeds["CMAKE_GENERATOR"] = "Unix Makefiles";
  add_compiler_seeds(build, seeds);
  if (system == "Linux") add_linux_seeds(build, seeds);
  return seeds;
}

listfile::Demands follow_lists(const Build& build, AskingTree& tree, const Seeds& seeds,
                               const std::set<std::string>& decisive_tests) {
  const CmakeInvocation& cmake = cmake_of(build);
  tree.start_pass(build);

  listfile::Reader reader(tree);
  reader.demands.decisive_tests = decisive_tests;
  for (const auto& [name, value] : seeds) reader.variables.set(name, value);
  if (build.os().os == Os::linux)
    reader.variables.set_in(listfile::Variables::cache, "CMAKE_INSTALL_PREFIX", "/usr/local");
  for (const auto& [option, setting] : cmake.entries) {
    const std::string name = option.substr(2);
    reader.variables.set_in(listfile::Variables::cache, name, tree.seen(name, setting.value));
    if (has(cmake.command.options, option, &Option::name)) reader.demands.unread.insert(name);
  }
  reader.may_supply_packages = cmake.has_unread_settings;
  if (cmake.has_unread_settings) reader.pass_over();
  reader.read_project(in_cmakes_form(cmake.source_folder),
                      in_cmakes_form(build.probes.real(cmake.build_folder).with_dots_folded()));
  return std::move(reader.demands);
}

/// Each pass may read more files, which unmask more values, and may come to more tests and questions.
void follow_until_answered(const Build& build, AskingTree& tree, const Seeds& seeds, CmakeLists& lists) {
  constexpr int most_passes = 10;
  const auto values_seen = [&] {
    Words values;
    for (const auto& [option, setting] : cmake_of(build).entries)
      values.push_back(tree.seen(option.substr(2), setting.value));
    return values;
  };
  for (int pass = 1;; ++pass) {
    const Words before = values_seen();
    const std::set<std::string> tests = lists.demands.decisive_tests;
    lists.demands = follow_lists(build, tree, seeds, tests);
    if (pass < most_passes && (values_seen() != before || lists.demands.decisive_tests != tests)) continue;
    if (pass == most_passes || !tree.has_questions()) return;
    if (const auto failure = tree.ask_all()) {
      lists.why_unasked = failure->message;
      return;
    }
  }
}

void follow_afresh_if_blocked(const Build& build, AskingTree& tree, CmakeLists& lists) {
  const Seeds seeds = seeds_for(build);
  follow_until_answered(build, tree, seeds, lists);
  // A find module takes any failure of a test compile for an absence, also one that passes, such as a full
  // disk. So what blocks a build is always asked afresh.
  const auto is_sure = [](const auto& fault) { return fault.site.is_sure; };
  const bool is_blocked = std::ranges::any_of(lists.demands.missing, is_sure) ||
                          std::ranges::any_of(lists.demands.refusals, is_sure);
  if (is_blocked && tree.forget_cached_answers()) follow_until_answered(build, tree, seeds, lists);
}

CmakeLists lists_as_read(Build build, const Probes& probes) {
  AskingTree tree(probes, build.shell);
  if (const auto toolchain = build.setup.find("-DCMAKE_TOOLCHAIN_FILE");
      toolchain && toolchain->origin.supplier == Supplier::user)
    tree.admit(probes.path(toolchain->value).parent());
  if (tree.exists(in_cmakes_form(cmake_of(build).source_folder / "CMakeLists.txt")) != true) return {};

  // A snapshot of an earlier release holds none of what follows.
  build.probes = tree.probes();
  for (auto* variables : {&build.shell, &build.setup, &build.steps})
    *variables = variables->asked_of(build.probes.host());
  CmakeLists lists{.are_read = true, .is_run_by_script = build.system().reading().script.has_value()};
  follow_afresh_if_blocked(build, tree, lists);

  std::erase_if(lists.demands.sources, [&](const std::string& file) { return !tree.is_projects(file); });
  lists.touched = tree.touched();
  lists.lacks_files = tree.lacks_files();
  lists.chosen_values = tree.chosen_values();
  for (const auto& [option, setting] : cmake_of(build).entries) {
    if (tree.mentions(option.substr(2))) lists.mentioned.insert(option.substr(2));
  }
  return lists;
}

}  // namespace

Origin origin_of(const Build& build, const listfile::Site& site) {
  const Path file = build.probes.path(site.file);
  Origin origin = build.probes.origin_in(file, site.line, Supplier::checkout);
  if (site.line == 0) origin.place = build.probes.shown(file);
  return origin;
}

CmakeLists read_lists(const Build& build) {
  const Reading& reading = build.system().reading();
  // Only the project's own list of them tells what an isolated build downloads.
  if (!build.subject.checkout ||
      (has(reading.command_kinds, "isolated") && reading.script.value().build_requirements.empty()))
    return {};
  const CmakeInvocation& cmake = cmake_of(build);
  ExtractKey key = key_for("cmake.lists", cmake.source_folder / "CMakeLists.txt", build.shell, cmake);
  append(key.inputs, {cmake.build_folder.text(), reading.program.value, build.subject.target.name});
  const auto read = [&](Host& host) { return lists_as_read(build, build.probes.asked_of(host)); };
  return extract<CmakeLists>(build.probes.host(), key, read).value_or({});
}

}  // namespace buildcheck
