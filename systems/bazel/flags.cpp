#include "buildcheck/resolve/toolchain.hpp"
#include "systems/bazel/system.hpp"

namespace buildcheck {
namespace {

Flags flags_of(const Build& build, Product product, const std::string& option) {
  // Before Bazel 6, one configuration could serve both the result and the tools.
  const bool is_shared =
      bazel_of(build).has_option("--nodistinct_host_configuration") && pins_bazel_before(build, {6});
  const bool is_for_tools = (product == Product::tools && !is_shared) || has_foreign_toolchain(build);
  const std::string name = is_for_tools ? "host_" + option : option;
  Flags flags = classify_flags(bazel_of(build).all(name), build.os().flag_syntax);
  for (auto& flag : flags) flag.option = name;
  return flags;
}

/// Bazel's own toolchain, which is the one that tries linkers, also reads lists of flags from variables.
Flags flags_in_variable(const Build& build, const std::string& name) {
  const auto setting = build.setup.find(name);
  std::vector<Setting> values;
  if (!setting || compiler_route(build).linkers_tried.empty()) return {};
  for (const auto& word : split(setting->value, ":")) {
    values.push_back({replace_all(word, "%", ""),
                      {setting->origin.supplier, say("{} ({})", name, setting->origin.place)}});
  }
  return classify_flags(values);
}

Words linker_flag(const Build& build, const Compiler& compiler) {
  const CompilerRoute& route = compiler_route(build);
  if (!route.linker.empty()) return {"-fuse-ld=" + route.linker};
  for (const auto& linker : route.linkers_tried) {
    if (!may_find_linker(build.probes, compiler, linker)) continue;
    const auto output =
        compile(build.probes, compiler,
                empty_program(Language::c, Stage::link, builtin_flags({"-fuse-ld=" + linker})));
    if (output.value().succeeded()) return {"-fuse-ld=" + linker};
  }
  return {};
}

void add_removal(const Build& build, const Flag& flag, std::vector<Edit>& edits) {
  if (build.probes.is_only_named_by_clone(flag.origin)) return;
  for (const auto& option : bazel_of(build).options) {
    const bool is_given =
        option.origin.supplier != Supplier::builtin || option.origin.kind == OriginKind::command;
    if (!is_given || option.name != flag.option || option.origin != flag.origin ||
        !has(flag.words, option.value))
      continue;
    for (const auto& edit : remove_option(option).edits) add_once(edits, edit);
  }
  for (const auto& answer : bazel_details(build).configure.answers) {
    Words answered =
        split(build.system().reading().configure.has_run ? "" : build.shell.text(answer.variable));
    if (std::erase(answered, flag.text()) > 0) add_once(edits, SetVariable{answer.variable, join(answered)});
  }
}

/// Takes the flag from its option, and gives the words to another.
std::vector<Edit> move_flag(const Build& build, const Flag& flag, const std::string& option,
                            const Words& words) {
  std::vector<Edit> edits;
  add_removal(build, flag, edits);
  AddOptions added;
  for (const auto& word : words) added.words.push_back(say("--{}={}", option, word));
  edits.emplace_back(added);
  return edits;
}

}  // namespace

std::optional<Setting> BazelFlags::foreign_toolchain(const Build& build) const {
  static const Pattern on_this_host("@(local_config_(cc|cuda|rocm)|bazel_tools)//.*");
  const auto toolchain = bazel_of(build).last("crosstool_top");
  return toolchain && on_this_host.matches(toolchain->value) ? std::nullopt : toolchain;
}

Flags BazelFlags::compile_flags(const Build& build, Product product, Language language) const {
  Flags flags = flags_in_variable(build, language == Language::c ? "BAZEL_CONLYOPTS" : "BAZEL_CXXOPTS");
  append(flags, flags_of(build, product, "copt"));
  append(flags, flags_of(build, product, language == Language::c ? "conlyopt" : "cxxopt"));
  return flags;
}

Flags BazelFlags::link_flags(const Build& build, Product product) const {
  Flags flags = flags_in_variable(build, "BAZEL_LINKOPTS");
  append(flags, flags_of(build, product, "linkopt"));
  return flags;
}

Flags BazelFlags::whole_link_flags(const Build& build, const Compiler& compiler, Product product) const {
  Flags flags = link_flags(build, product);
  if (build.os().compiles_with_cl()) return flags;
  const bool names_a_linker = std::ranges::any_of(flags, [](const Flag& flag) {
    return flag.kind == FlagKind::toolchain && flag.words[0].starts_with("-fuse-ld=");
  });
  if (!names_a_linker) append(flags, builtin_flags(linker_flag(build, compiler)));
  const Flags libraries = flags_in_variable(build, "BAZEL_LINKLIBS");
  append(flags, libraries.empty() ? builtin_flags({"-lstdc++", "-lm"}) : libraries);
  return flags;
}

std::vector<Edit> BazelFlags::add(const Build& /*build*/, FlagUse use, const Words& words) const {
  static const std::map<FlagUse, Words> options{
      {FlagUse::tuning, {"copt"}},
      {FlagUse::cxx, {"cxxopt", "host_cxxopt"}},
      {FlagUse::link, {"linkopt", "host_linkopt"}},
      {FlagUse::everywhere, {"copt", "host_copt", "linkopt", "host_linkopt"}}};
  AddOptions added;
  for (const auto& option : options.at(use)) {
    for (const auto& word : words) added.words.push_back(say("--{}={}", option, word));
  }
  return {added};
}

Fix BazelFlags::remove(const Build& build, const Flags& flags) const {
  Fix fix;
  for (const auto& flag : flags) add_removal(build, flag, fix.edits);
  return fix;
}

std::vector<Edit> BazelFlags::choose_linker(const Build& build, const Flags& old,
                                            const std::string& flag) const {
  // One in an rc file can stay, as the command's comes later.
  Flags in_command = old;
  std::erase_if(in_command, [](const Flag& given) { return given.origin.file.has_value(); });
  std::vector<Edit> edits = remove(build, in_command).edits;
  append(edits, add(build, FlagUse::link, {flag}));
  return edits;
}

std::vector<Edit> BazelFlags::split_flag(const Build& build, const Flag& flag) const {
  if (flag.option.empty()) return {};
  return move_flag(build, flag, flag.option, split(flag.text()));
}

std::vector<Edit> BazelFlags::keep_from_c(const Build& build, const Flag& flag) const {
  if (!flag.option.ends_with("copt")) return {};
  return move_flag(build, flag, replace_all(flag.option, "copt", "cxxopt"), flag.words);
}

}  // namespace buildcheck
