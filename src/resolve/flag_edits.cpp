#include "buildcheck/resolve/flag_edits.hpp"

#include "buildcheck/resolve/fixes.hpp"
#include "buildcheck/resolve/toolchain.hpp"

namespace buildcheck {
namespace {

Edit add_to_variable(const Build& build, const std::string& name, const std::string& current,
                     const Words& words) {
  return setup_variable(build, name, std::string(trim(current + ' ' + join(words))));
}

std::vector<Edit> add_for_cmake(const Build& build, FlagUse use, const Words& words) {
  std::vector<Edit> edits;
  const auto add = [&](const std::string& name, const std::string& variable, const std::string& compiler,
                       const char* usual) {
    if (build.runs_script() && build.needs.script.overrides_flags && !compiler.empty()) {
      // The script overrides CMake's flags, but CMake takes flags as part of the compiler's name.
      return edits.push_back(
          add_to_variable(build, compiler, build.shell.find(compiler).value_or(Setting{usual}).value, words));
    }
    const auto current = build.setup.find_first({name, variable});
    edits.push_back(add_to_variable(build, build.runs_script() ? variable : name,
                                    current ? current->second.value : "", words));
  };
  if (use == FlagUse::tuning || use == FlagUse::everywhere) add("-DCMAKE_C_FLAGS", "CFLAGS", "CC", "cc");
  if (use != FlagUse::link) add("-DCMAKE_CXX_FLAGS", "CXXFLAGS", "CXX", "c++");
  if (use == FlagUse::link) {
    add("-DCMAKE_SHARED_LINKER_FLAGS", "LDFLAGS", "", "");
    if (!build.runs_script()) add("-DCMAKE_EXE_LINKER_FLAGS", "LDFLAGS", "", "");
  }
  return edits;
}

void remove_for_bazel(const Build& build, const Flag& flag, std::vector<Edit>& edits) {
  for (const auto& option : build.bazel.options) {
    const bool is_given =
        option.origin.supplier != Supplier::builtin || option.origin.kind == OriginKind::command;
    if (!is_given || option.name != flag.option || option.origin != flag.origin ||
        !has(flag.words, option.value))
      continue;
    for (const auto& edit : remove_option(option).edits) add_once(edits, edit);
  }
  for (const auto& answer : build.needs.configure.answers) {
    Words answered = split(build.is_configured ? "" : build.shell.text(answer.variable));
    if (std::erase(answered, flag.text()) > 0) add_once(edits, SetVariable{answer.variable, join(answered)});
  }
}

std::vector<Edit> remove_for_cmake(const Build& build, const Flags& flags) {
  std::map<std::string, std::string> remaining;
  for (const auto& flag : flags) {
    if (flag.option.empty() || flag.origin.is_scripts_own_text()) continue;
    // A script may fill CMake's variable from one of its own.
    const std::string& name = flag.origin.kind == OriginKind::script ? flag.origin.variable : flag.option;
    std::string& value =
        remaining.emplace(name, say(" {} ", join(split(build.setup.text(name))))).first->second;
    value = replace_all(value, say(" {} ", flag), " ");
  }
  std::vector<Edit> edits;
  edits.reserve(remaining.size());
  for (const auto& [name, value] : remaining)
    edits.push_back(setup_variable(build, name, std::string(trim(value))));
  return edits;
}

}  // namespace

std::vector<Edit> add_flags(const Build& build, FlagUse use, const Words& words) {
  if (!uses_bazel(build)) return add_for_cmake(build, use, words);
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

Fix remove_flags(const Build& build, const Flags& flags) {
  Words places;
  for (const auto& flag : flags) add_once(places, flag.origin.place);
  Fix fix{say("Remove {} from {}", in_prose(texts_of(flags)), in_prose(places))};
  if (!uses_bazel(build)) {
    fix.edits = remove_for_cmake(build, flags);
    // What is left of a variable was still supplied by whoever set it.
    if (has(flags, Supplier::checkout, [](const Flag& flag) { return flag.origin.supplier; }))
      fix.supplier = Supplier::checkout;
    return fix;
  }
  for (const auto& flag : flags) remove_for_bazel(build, flag, fix.edits);
  return fix;
}

}  // namespace buildcheck
