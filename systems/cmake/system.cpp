#include "systems/cmake/system.hpp"

#include "buildcheck/resolve/cuda.hpp"
#include "buildcheck/resolve/jobs.hpp"
#include "buildcheck/value/secret.hpp"
#include "systems/cmake/version.hpp"

namespace buildcheck {
namespace {

/// Where CMake's find_program looks: under its prefixes, on PATH, and in the system's folders.
Setting program_path(const Probes& probes, const Variables& variables) {
  Setting path = variables.find("PATH").value_or(Setting{});
  const std::string separator(1, probes.os().list_separator);
  Words folders;
  for (const char* name : {"-DCMAKE_PREFIX_PATH", "CMAKE_PREFIX_PATH"}) {
    const Setting prefixes = variables.find(name).value_or(Setting{});
    for (const auto& prefix : split(prefixes.value, ";" + separator)) folders.push_back(prefix + "/bin");
    if (prefixes.origin.supplier == Supplier::checkout) path.origin = prefixes.origin;
  }
  folders.push_back(path.value);
  if (!probes.os().has_drive_letters()) append(folders, {"/usr/local/bin", "/usr/bin", "/bin"});
  path.value = join(folders, separator);
  return path;
}

bool is_removed_first(const ToolCall& call, const Path& file) {
  return std::ranges::any_of(call.request.line.removed, [&](const std::string& removed) {
    const Path path = (call.probes.machine().working_folder / removed).with_dots_folded();
    return file.with_dots_folded().is_within(path.name() == "*" ? path.parent() : path);
  });
}

/// `cmake --build` takes no -D, so a fix that gives one, or clears the cache, puts a configure step before
/// it.
Fix with_configure_step(const Build& build, Fix fix) {
  const CmakeInvocation& cmake = cmake_of(build);
  Words options;
  bool is_needed = false;
  std::erase_if(fix.edits, [&](const Edit& edit) {
    const auto* option = std::get_if<SetOption>(&edit);
    if (option != nullptr) options.push_back(option->word);
    is_needed = is_needed || option != nullptr || std::holds_alternative<ClearCache>(edit);
    return option != nullptr;
  });
  if (is_needed) fix.edits.push_back(configure_before_building(build, cmake, options));
  return fix;
}

void clear_cache(const Build& build, std::vector<Words>& commands) {
  const auto version = build.system().reading().script ? Failure{} : selected_cmake_version(build);
  if (version && version.value() >= Version{3, 24}) {
    Words& configure = commands.front();
    configure.insert(configure.begin() + 1, "--fresh");
    return;
  }
  const std::string& cmake = build.system().reading().program.value;
  commands.insert(commands.begin(),
                  {{cmake, "-E", "remove", cmake_of(build).cache_file().text()},
                   {cmake, "-E", "remove_directory", (cmake_of(build).build_folder / "CMakeFiles").text()}});
}

/// CMake would run them, and buildcheck does not.
void add_programs_of_the_clone(const CmakeInvocation& invocation, Build& build) {
  static const Pattern names_a_program(
      R"((?i)-D\w+_(executable|program|launcher)|-DCMAKE_(AR|RANLIB|LINKER))");
  const Probes probes = build.probes.for_new_question("whether a program lies in the checkout");
  if (probes.trusts_checkout()) return;
  for (const auto& [name, setting] : invocation.entries) {
    if (setting.origin.supplier == Supplier::checkout && names_a_program.matches(name) &&
        contains(setting.value, "/") && probes.may_be_in_checkout(probes.path(setting.value)))
      build.needs.not_judged.push_back({say("the checkout's {}", name.substr(2)),
                                        "it names a program of the checkout's, which is not run"});
  }
}

}  // namespace

std::shared_ptr<const Cmake> Cmake::read(const ToolCall& call) {
  CmakeInvocation invocation =
      read_cmake_invocation(call.probes, call.shell, call.words, call.implied_options);
  if (call.request.is_cache_cleared ||
      (invocation.cache && is_removed_first(call, invocation.cache_file()))) {
    std::vector<Setting> words = call.words;
    words.insert(invocation.command.is_build_step ? words.end() : words.begin() + 1, {"--fresh"});
    invocation = read_cmake_invocation(call.probes, call.shell, words, call.implied_options);
  }

  Reading reading = call.bare_reading("CMake");
  if (is_build_runner(reading.program.value)) reading.program = {"cmake"};
  for (const auto& [name, setting] : invocation.environment) {
    for (auto* variables : {&reading.shell, &reading.setup, &reading.steps}) variables->set(name, setting);
  }
  for (const auto& [name, setting] : invocation.entries) reading.setup.set(name, setting);
  reading.setup.set("PATH", program_path(call.probes, reading.setup));
  return std::make_shared<Cmake>(std::move(reading), std::move(invocation));
}

void Cmake::refine(Build& build) const {
  lists_ = read_lists(build);
  take_needs_from(lists_, build);
  add_programs_of_the_clone(invocation_, build);
}

bool Cmake::reads_value(const std::string& name, const std::string& value) const {
  const std::string variable = name.substr(name.starts_with("-D") ? 2 : 0);
  return lists_.are_read && (is_of_a_known_kind(variable, value) ||
                             (lists_.chosen_values.contains(value) && !is_named_like_a_secret(variable)));
}

std::optional<Edit> Cmake::option_edit(const Build& build, const std::string& word) const {
  if (has_option(word) && !has(build.implied_options, word)) return std::nullopt;
  return SetOption{word};
}

Edit Cmake::setup_variable(const Build& /*build*/, const std::string& name, const std::string& value) const {
  if (invocation_.entries.contains("-D" + name)) return SetOption{say("-D{}={}", name, value)};
  return SetVariable{name, value};
}

Fix Cmake::finish_fix(const Build& build, Fix fix) const {
  const auto changes_a_tool = [](const Edit& edit) {
    static const Pattern tool(
        R"(^(-DCMAKE_\w+_COMPILER|-DCUDA_TOOLKIT_ROOT_DIR|-DPYTHON_EXECUTABLE|CC|CXX|CUDACXX|CUDAHOSTCXX)(=|$))");
    const auto* option = std::get_if<SetOption>(&edit);
    const auto* variable = std::get_if<SetVariable>(&edit);
    return (option != nullptr && tool.find(option->word)) ||
           (variable != nullptr && tool.find(variable->name));
  };
  if (invocation_.cache && std::ranges::any_of(fix.edits, changes_a_tool))
    fix.edits.insert(fix.edits.begin(), cleared_cache(invocation_.build_folder));
  return invocation_.command.is_build_step ? with_configure_step(build, std::move(fix)) : fix;
}

Edit Cmake::use_program(const Build& build, const Path& program) const {
  if (invocation_.command.is_build_step) return PrependToPath{program.parent()};
  // A later `cmake --build` must be the same program.
  const Command& command = build.request.command;
  Words words = command.with_program(program.text());
  for (std::size_t index = 1; index < words.size(); ++index) {
    if (words[index - 1] == "&&" && words[index] == command.program().value) words[index] = program.text();
  }
  return SetCommand{words};
}

WithoutGpu Cmake::without_gpu(const Build& build) const {
  // CMake has `native` from 3.24, and until 3.28 it stops if that finds nothing.
  if (build.needs.cuda.architectures.detection_word != "native") return WithoutGpu::builds_default_list;
  const auto cmake = selected_cmake_version(build);
  if (is_missing_or_broken(cmake) || cmake.value() < Version{3, 24} || cuda_version(build) < Version{11, 6})
    return WithoutGpu::builds_default_list;
  return cmake.value() < Version{3, 28} ? WithoutGpu::stops : WithoutGpu::builds_compilers_default;
}

Jobs Cmake::jobs(const Build& build, const Jobs& otherwise) const {
  if (const auto& given = invocation_.command.jobs) return jobs_from(given->value, "the command", otherwise);
  if (build.request.jobs) return otherwise;
  if (const auto level = build.shell.find("CMAKE_BUILD_PARALLEL_LEVEL"))
    return jobs_from(level->value, "CMAKE_BUILD_PARALLEL_LEVEL", otherwise);
  const auto count = jobs_in(split(build.shell.text("MAKEFLAGS")));
  const bool runs_make = !contains(build.setup.text("-DCMAKE_GENERATOR"), "Ninja");
  return count && runs_make ? jobs_from(*count, "MAKEFLAGS", otherwise) : otherwise;
}

Edit Cmake::limit_jobs(const Build& build, std::int64_t count) const {
  const Words typed = build.request.command.typed();
  if (has(typed, "&&") || invocation_.command.is_build_step) return SetCommand{with_jobs(typed, count)};
  return SetJobs{{"cmake", "--build", invocation_.build_folder.text(), say("-j{}", count)},
                 static_cast<int>(count)};
}

Setting Cmake::output_folder(const Build& /*build*/) const {
  return {invocation_.build_folder.text(), {.place = "CMake's build folder"}};
}

Fix Cmake::move_output(const Build& build, const Path& parent) const {
  const Path folder = output_folder_under(build, parent);
  return {say("Let the build write under {}", folder), {SetOption{say("-B{}", folder)}}};
}

std::vector<Words> Cmake::steps(const Build& build) const {
  std::vector<Words> commands = build.request.command.steps();
  if (!reading().script && commands.size() == 1 && build.request.line.after.empty() &&
      !invocation_.command.is_build_step) {
    // With no checkout at hand, the commands are for one that is elsewhere.
    const Path& folder = invocation_.build_folder;
    commands.push_back(
        {commands[0][0], "--build",
         build.subject.checkout ? folder.text() : folder.text_from(build.subject.command_folder),
         say("-j{}", planned_jobs(build).count)});
  }
  if (build.request.is_cache_cleared) clear_cache(build, commands);
  return commands;
}

Edit configure_before_building(const Build& build, const CmakeInvocation& cmake, const Words& options) {
  const Command& command = build.request.command;
  Words words = command.prefix;
  append(words, {build.system().reading().program.value, "-S", cmake.source_folder.text(), "-B",
                 cmake.build_folder.text()});
  append(words, options);
  words.emplace_back("&&");
  for (const auto& word : command.words) words.push_back(word.value);
  return SetCommand{words};
}

const CmakeLists& cmake_lists_of(const Build& build) {
  return dynamic_cast<const Cmake&>(build.system().innermost()).lists();
}

bool has_cmake_lists(const Build& build) { return uses_cmake(build) && cmake_lists_of(build).are_read; }

bool uses_cmake(const Build& build) {
  return dynamic_cast<const Cmake*>(&build.system().innermost()) != nullptr;
}

const CmakeInvocation& cmake_of(const Build& build) {
  return dynamic_cast<const Cmake&>(build.system().innermost()).invocation();
}

Result<Program> selected_cmake(const Build& build) {
  return build.probes.find_program(build.system().reading().program, build.shell);
}

Result<Version> selected_cmake_version(const Build& build) {
  const auto program = selected_cmake(build);
  return program ? ask_cmake_version(build.probes, program.value(), build.shell) : program.failure();
}

}  // namespace buildcheck
