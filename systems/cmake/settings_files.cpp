#include "systems/cmake/settings_files.hpp"

#include "host/extract_json.hpp"
#include "listfile/presets.hpp"
#include "systems/cmake/lists/tree.hpp"
#include "systems/cmake/refusals.hpp"

namespace buildcheck {

/// What a preset, a file for -C or a toolchain file sets.
struct FileSettings {
  /// Cache entries by "-DNAME", and variables of the environment by name.
  std::map<std::string, std::string> settings;
  /// Those whose values could not be worked out.
  Words unknown;
  /// It may set others still.
  bool is_partial = false;
  /// Why CMake cannot parse it.
  std::string fault;

  void add(const std::string& name, const std::string& value) {
    if (listfile::is_known(value)) {
      settings[name] = value;
    } else {
      unknown.push_back(name);
    }
  }
};

struct ChosenPreset {
  /// Why CMake refuses it, if it does, and the name that may have been meant.
  std::string fault;
  std::optional<std::string> meant;
  std::string file;
  std::string minimum_cmake;
  std::string build_folder;
  FileSettings sets;
};

EXTRACT_FIELDS(FileSettings, settings, unknown, is_partial, fault)
EXTRACT_FIELDS(ChosenPreset, fault, meant, file, minimum_cmake, build_folder, sets)

namespace {

Origin origin_in_file(const Probes& probes, const Path& file, Supplier named_by) {
  const Supplier supplier = probes.may_be_in_checkout(file) ? Supplier::checkout : named_by;
  return {.supplier = supplier, .place = probes.shown(file), .kind = OriginKind::file, .file = file};
}

struct ScriptResult {
  /// The variables that it changed.
  std::map<std::string, std::string> plain;
  std::map<std::string, std::string> cached;
  bool is_partial = false;
  std::string fault;
};

ScriptResult follow_script(const Probes& probes, const Variables& shell, const Setting& script,
                           const CmakeInvocation& invocation) {
  const Path file = probes.path(script.value);
  ListTree tree(probes, shell);
  if (script.origin.supplier != Supplier::checkout) tree.admit(file.parent());
  // Its words unmask the values that it compares.
  const auto parsed = tree.parsed(in_cmakes_form(file));
  listfile::Reader reader(tree);
  for (const auto& [name, value] : host_variables(probes)) reader.variables.set(name, value);
  for (const char* name : {"CMAKE_SOURCE_DIR", "CMAKE_CURRENT_SOURCE_DIR"})
    reader.variables.set(name, in_cmakes_form(invocation.source_folder));
  for (const auto& [option, setting] : invocation.entries)
    reader.variables.set_in(listfile::Variables::cache, option.substr(2),
                            tree.seen(option.substr(2), setting.value));

  const std::size_t mark = reader.variables.begin_doubt();
  reader.read_script(in_cmakes_form(file));
  ScriptResult result;
  for (const auto& [slot, value] : reader.variables.take_back(mark)) {
    const auto& [store, name] = slot;
    if (value && *value && store != listfile::Variables::environment)
      (store == listfile::Variables::cache ? result.cached : result.plain)[name] = **value;
  }
  result.is_partial = !parsed || reader.demands.is_partial;
  if (parsed.is(Cause::unparsable)) result.fault = parsed.failure().message;
  return result;
}

FileSettings all_cached(const ScriptResult& result) {
  FileSettings sets{.is_partial = result.is_partial, .fault = result.fault};
  for (const auto& [name, value] : result.cached) sets.add("-D" + name, value);
  return sets;
}

FileSettings only_toolchain(const ScriptResult& result) {
  static const Pattern of_the_toolchain(
      R"(CMAKE_((C|CXX|CUDA|CUDA_HOST)_COMPILER(_TARGET)?|(C|CXX)_FLAGS(_INIT)?|SYSTEM_(NAME|PROCESSOR)|SYSROOT|TRY_COMPILE_TARGET_TYPE))");
  auto all = result.plain;
  all.insert(result.cached.begin(), result.cached.end());
  FileSettings sets{.is_partial = result.is_partial};
  for (const auto& [name, value] : all) {
    if (of_the_toolchain.matches(name)) sets.add("-D" + name, value);
  }
  return sets;
}

/// Takes over the entries that `select` picks from a script, and gives those whose values are not known.
Words take_script(const Probes& probes, const Variables& shell, const Setting& script,
                  const std::string& extract_name, FileSettings (*select)(const ScriptResult&),
                  CmakeInvocation& invocation) {
  const Path file = probes.path(script.value);
  const auto follow = [&](Host& host) {
    return select(follow_script(probes.asked_of(host), shell, script, invocation));
  };
  const FileSettings sets =
      extract<FileSettings>(probes.host(), key_for(extract_name, file, shell, invocation), follow)
          .value_or({.is_partial = true});
  const Origin origin = origin_in_file(probes, file, script.origin.supplier);
  if (!sets.fault.empty())
    invocation.command.faults.push_back({FaultKind::file, origin, Status::fail,
                                         say("CMake cannot parse {}: {}", probes.shown(file), sets.fault),
                                         "Parse error", Fix{"Correct that line"}});
  for (const auto& [name, value] : sets.settings) invocation.entries[name] = {value, origin};
  invocation.has_unread_settings = invocation.has_unread_settings || sets.is_partial;
  return sets.unknown;
}

ChosenPreset choose_preset(const Probes& probes, const Variables& shell, const Path& sources,
                           const std::string& name) {
  ListTree tree(probes, shell);
  const auto read = [&](const std::string& file) -> Result<std::string> {
    if (!probes.trusts_checkout() && !tree.is_projects(tree.real(file))) return Failure{Cause::untrusted};
    return probes.host().read(probes.path(file));
  };
  const auto [preset, names] = listfile::find_preset(
      {in_cmakes_form(sources), host_variables(probes).at("CMAKE_HOST_SYSTEM_NAME"), read,
       [&](const std::string& variable) { return tree.environment(variable).value_or(""); }},
      name);
  if (preset.is(Cause::untrusted)) return {.file = preset.failure().message, .sets = {.is_partial = true}};
  if (!preset) return {preset.failure().message, has(names, name) ? std::nullopt : nearest(name, names)};
  ChosenPreset chosen{
      .file = preset->file, .minimum_cmake = preset->minimum_cmake, .build_folder = preset->build_folder};
  if (!preset->generator.empty()) chosen.sets.add("-DCMAKE_GENERATOR", preset->generator);
  for (const auto& [entry, value] : preset->cache) chosen.sets.add("-D" + entry, value);
  for (const auto& [variable, value] : preset->environment) chosen.sets.add(variable, value);
  return chosen;
}

void refuse_missing_file(const Setting& named, const std::string& what, const std::string& symptom,
                         CmakeInvocation& invocation) {
  const bool is_conans = contains(named.value, "conan_toolchain");
  invocation.command.faults.push_back(
      {FaultKind::file, named.origin, Status::fail,
       say("The {} {}, named in {}, does not exist", what, named, named.origin.place), symptom,
       is_conans ? Fix{"Have Conan write it",
                       {ManualStep{{"conan", "install", invocation.source_folder.text(), "--build=missing"}}}}
                 : Fix{"Correct its path"}});
}

}  // namespace

ExtractKey key_for(const std::string& name, const Path& file, const Variables& shell,
                   const CmakeInvocation& invocation) {
  ExtractKey key{name, {file.text()}};
  append(key.inputs, shell.changes());
  for (const auto& [option, setting] : invocation.entries)
    key.inputs.push_back(say("{}={}", option, setting.value));
  return key;
}

CmakeEntries take_preset(const Probes& probes, const Variables& shell, CmakeInvocation& invocation) {
  const Options& options = invocation.command.options;
  const auto option = std::ranges::find(options, "--preset", &Option::name);
  if (option == options.end()) return {};
  const Path& sources = invocation.source_folder;
  ExtractKey key = key_for("cmake.preset", sources / "CMakePresets.json", shell, invocation);
  key.inputs.push_back(option->value);
  const auto preset = extract<ChosenPreset>(probes.host(), key, [&](Host& host) {
    return choose_preset(probes.asked_of(host), shell, sources, option->value);
  });
  if (preset && !preset->fault.empty())
    invocation.command.faults.push_back(
        {FaultKind::file, option->origin, Status::fail,
         say("CMake cannot use the preset {}: {}", option->value, preset->fault),
         cmake_refusals::bad_preset.symptom,
         preset->meant ? replace_option(*option, "--preset=" + *preset->meant)
                       : Fix{"List those that can be used", {ManualStep{{"cmake", "--list-presets"}}}}});
  if (preset && preset->sets.is_partial)
    invocation.withheld_preset = {
        Cause::untrusted,
        say("The preset {} was not read, since {} lies outside the checkout; --trust-source allows it",
            option->value, preset->file)};
  if (!preset || !preset->fault.empty() || preset->sets.is_partial) {
    invocation.has_unread_settings = true;
    return {};
  }

  const Origin origin = origin_in_file(probes, probes.path(preset->file), Supplier::checkout);
  invocation.minimum = {preset->minimum_cmake, origin};
  const bool chooses_folder = !last_of(options, "-B") && !preset->build_folder.empty();
  const bool is_folder_known = listfile::is_known(preset->build_folder);
  if (chooses_folder && is_folder_known) {
    invocation.build_folder = sources / preset->build_folder;
    invocation.build_folder_named_by = origin.supplier;
  }
  if ((chooses_folder && !is_folder_known) || !preset->sets.unknown.empty())
    invocation.has_unread_settings = true;
  CmakeEntries entries;
  for (const auto& [name, value] : preset->sets.settings)
    (name.starts_with("-D") ? entries : invocation.environment)[name] = {value, origin};
  return entries;
}

void take_cache_script(const Probes& probes, const Variables& shell, const Option& option,
                       CmakeInvocation& invocation) {
  const Path file = probes.path(option.value);
  if (!probes.exists(file))
    return refuse_missing_file(option.setting(), "file", "Error processing file", invocation);
  if (!take_script(probes, shell, option.setting(), "cmake.cache-script", all_cached, invocation).empty())
    invocation.has_unread_settings = true;
}

void take_toolchain_file(const Probes& probes, const Variables& shell, CmakeInvocation& invocation) {
  const std::string name = "-DCMAKE_TOOLCHAIN_FILE";
  CmakeEntries& entries = invocation.entries;
  // CMake reads the variable only for a new build folder.
  const Variables lenient =
      shell.asked_of(probes.host().for_new_question("the variable CMAKE_TOOLCHAIN_FILE"));
  if (const auto exported = invocation.cache ? std::nullopt : lenient.find(name.substr(2)))
    entries.emplace(name, *exported);
  if (!entries.contains(name) || entries.at(name).value.empty()) return;

  Setting& named = entries.at(name);
  const Path in_build = invocation.build_folder / named.value;
  const Path file = probes.exists(in_build) ? in_build : invocation.source_folder / named.value;
  if (!probes.exists(file))
    return refuse_missing_file(named, "toolchain file", cmake_refusals::no_toolchain.symptom, invocation);
  named.value = in_cmakes_form(file);
  if (listfile::fetches_packages(named.value)) return;

  const Words unknown = take_script(probes, shell, named, "cmake.toolchain", only_toolchain, invocation);
  if (std::ranges::all_of(unknown, [](const std::string& entry) { return contains(entry, "FLAGS"); })) return;
  invocation.unread_toolchain = named;
  invocation.has_unread_settings = true;
}

}  // namespace buildcheck
