#include "systems/cmake/invocation.hpp"
#include "buildcheck/host/extract.hpp"
#include "systems/cmake/settings_files.hpp"

namespace buildcheck {
namespace {

constexpr std::string_view other_project = "another project";

/// A Failure names the line that CMake would refuse.
Result<CmakeEntries> read_cmake_cache(const Probes& probes, const Path& file) {
  const auto text = probes.host().read(file);
  if (!text) return text.failure();
  const Supplier supplier = probes.may_be_in_checkout(file) ? Supplier::checkout : Supplier::user;
  static const Pattern any_line("^[ \t]*(.*)$");
  static const Pattern entry(R"-(^(?:"([^"]*)"|([^=:]+))(?::[^=]*)?=(.*))-");
  CmakeEntries entries;
  for (const auto& [groups, line] : any_line.find_all(text.value())) {
    if (trim(groups[0]).empty() || groups[0].starts_with('#') || groups[0].starts_with("//")) continue;
    const auto found = entry.find(groups[0]);
    if (!found)
      return Failure{Cause::unparsable, say("{}:{} is not a cache entry", probes.shown(file), line)};
    const std::string value = cmake_value(found->groups[2]);
    if (value.ends_with("-NOTFOUND")) continue;
    entries["-D" + found->groups[0] + found->groups[1]] = {value, probes.origin_in(file, line, supplier)};
  }
  return entries;
}

/// A clone can name, or link to, any of the user's build folders. Of another project's cache, only that much
/// is told.
Result<CmakeEntries> read_own_cache(const Probes& probes, const CmakeInvocation& invocation) {
  const Path file = invocation.cache_file();
  const bool is_named_by_clone = invocation.build_folder_named_by == Supplier::checkout ||
                                 (probes.checkout() && file.with_dots_folded().is_within(*probes.checkout()));
  if (!is_named_by_clone || probes.trusts_checkout()) return read_cmake_cache(probes, file);
  const auto is_foreign =
      extract<bool>(probes.host(), {"cmake.foreign-cache", {file.text()}}, [&](Host& host) {
        static const Pattern names_sources(R"(^CMAKE_HOME_DIRECTORY:\w+=([^\r\n]*))");
        const auto text = host.read(file);
        if (!text) return false;
        const Probes asked = probes.asked_of(host).for_new_question("whose the build folder is");
        const auto sources = names_sources.find(text.value());
        return !asked.is_clones_own(file) &&
               !(sources && asked.may_be_in_checkout(asked.path(sources->groups[0])));
      });
  if (!is_foreign.value_or(false)) return read_cmake_cache(probes, file);
  return CmakeEntries{
      {"-DCMAKE_HOME_DIRECTORY",
       {std::string(other_project), {.place = file.text(), .kind = OriginKind::file, .file = file}}}};
}

/// "ON" or "OFF" for CMake's many ways to say them, and otherwise the value itself.
std::string normalised(const std::string& value) {
  static const Pattern truth("(?i)on|yes|true|y|[1-9]\\d*");
  static const Pattern falsehood("(?i)off|no|false|n|0|ignore|(.*-)?notfound|");
  if (truth.matches(value)) return "ON";
  return falsehood.matches(value) ? "OFF" : value;
}

void find_folders(const Probes& probes, CmakeInvocation& invocation) {
  const auto source = last_of(invocation.command.options, "-S");
  const auto build = last_of(invocation.command.options, "-B");
  const auto& folder = invocation.command.folder;
  const Path named = probes.path(source ? source->value : folder ? folder->value : ".");
  // An earlier step of the line may be yet to make the folder that ".." starts in.
  const bool is_to_be_made = named != named.with_dots_folded() &&
                             !probes.for_new_question("the folder of the command").exists(probes.path("."));
  invocation.source_folder = probes.real(is_to_be_made ? named.with_dots_folded() : named);
  invocation.build_folder = probes.path(build ? build->value : ".");
  if (const auto named_by = build ? build : folder)
    invocation.build_folder_named_by = named_by->origin.supplier;
  if (source || !folder) return;

  if (invocation.command.is_build_step ||
      (!build && probes.exists(probes.path(folder->value) / "CMakeCache.txt"))) {
    invocation.build_folder = probes.path(folder->value);
    const CmakeEntries cache = read_own_cache(probes, invocation).value_or({});
    const auto home = cache.find("-DCMAKE_HOME_DIRECTORY");
    const bool names_sources = home != cache.end() && home->second.value != other_project;
    invocation.source_folder =
        names_sources ? probes.path(home->second.value) : probes.checkout().value_or(Path{});
  } else if (!build && folder->value == ".." && probes.path(".") == probes.checkout()) {
    // In the checkout's root, `cmake ..` is meant for after `mkdir build && cd build`.
    invocation.source_folder = probes.path(".");
    invocation.build_folder = probes.path("build");
  }
}

bool is_stale(const Probes& probes, const std::string& name, const std::string& value) {
  static const Pattern names_a_tool(
      "-D(CMAKE_(C|CXX|CUDA|CUDA_HOST)_COMPILER|CMAKE_MAKE_PROGRAM|PYTHON_(EXECUTABLE|INCLUDE_DIR|LIBRARY)|"
      "CUDA_TOOLKIT_ROOT_DIR|CUDA_NVCC_EXECUTABLE|(CUDNN|NCCL)_(INCLUDE_DIR|LIBRARY))");
  const Path path(value, probes.machine().platform.dialect());
  return path.is_absolute() && names_a_tool.matches(name) && probes.host().inspect(path).is(Cause::absent);
}

}  // namespace

bool CmakeInvocation::has_option(const std::string& word) const {
  const auto [name, value] = cut(word, '=');
  const auto entry = entries.find(name);
  if (entry == entries.end()) return false;
  return (value == "ON" || value == "OFF" ? normalised(entry->second.value) : entry->second.value) == value;
}

CmakeInvocation read_cmake_invocation(const Probes& probes, const Variables& shell,
                                      const std::vector<Setting>& command, const Words& implied) {
  CmakeInvocation invocation{.command = parse_cmake_command(command)};
  find_folders(probes, invocation);
  const CmakeEntries of_preset = take_preset(probes, shell, invocation);
  if (!has(command, "--fresh", &Setting::value)) invocation.cache = read_own_cache(probes, invocation);
  CmakeEntries& entries = invocation.entries;
  entries = invocation.cache.value_or({});
  if (const auto generator = shell.find("CMAKE_GENERATOR")) entries.emplace("-DCMAKE_GENERATOR", *generator);

  for (const auto& [name, setting] : of_preset) entries[name] = setting;
  for (const auto& option : invocation.command.options) {
    if (option.name == "-C") take_cache_script(probes, shell, option, invocation);
    if (option.name.starts_with("-D")) entries[option.name] = option.setting();
    if (option.name == "-G") entries["-DCMAKE_GENERATOR"] = option.setting();
    if (option.name != "-U") continue;
    const Pattern unset = Pattern::from_glob("-D" + option.value);
    std::erase_if(entries, [&](const auto& entry) { return unset.matches(entry.first); });
  }
  for (const auto& word : implied)
    entries[cut(word, '=').first] = {cut(word, '=').second, {.place = "the target's options"}};
  for (const auto& [name, setting] : entries) {
    if (setting.origin.file == invocation.cache_file() && is_stale(probes, name, setting.value))
      invocation.stale.push_back(name);
  }
  for (const auto& name : invocation.stale) entries.erase(name);
  take_toolchain_file(probes, shell, invocation);
  return invocation;
}

}  // namespace buildcheck
