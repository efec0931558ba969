#include "buildcheck/resolve/toolchain.hpp"

#include "buildcheck/probe/cpu.hpp"

namespace buildcheck {
namespace {

Flags flags_of(const Build& build, Product product, const std::string& option) {
  // Before Bazel 6, one configuration could serve both the result and the tools.
  const bool is_shared =
      build.bazel.has_option("--nodistinct_host_configuration") && pins_bazel_before(build, {6});
  const bool is_for_tools = (product == Product::tools && !is_shared) || has_foreign_toolchain(build);
  const std::string name = is_for_tools ? "host_" + option : option;
  Flags flags = classify_flags(build.bazel.all(name), build.os().flag_syntax);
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

/// The flags reach the compiler through a shell. The quotes are kept, so that a fix can write a flag back.
Words shell_words(const std::string& text) {
  static const Pattern word(R"((?:\\.|"(?:\\.|[^"\\])*"|'[^']*'|\S)+)");
  Words words;
  for (const auto& match : word.find_all(text)) words.push_back(match.groups[0]);
  return words;
}

Flags flags_in(const Build& build, const Words& words, const std::string& name, const Origin& origin) {
  std::vector<Setting> settings;
  static const Pattern quotes(R"(["'])");
  // A macro's value plays no part in a test compile, and any other flag needs its real text.
  for (const auto& word : words)
    settings.push_back({word.starts_with("-D") ? word : quotes.replace(word, ""), origin});
  Flags flags = classify_flags(settings, build.os().flag_syntax);
  for (auto& flag : flags) flag.option = name;
  return flags;
}

/// From CMake's own variable, or else the one in the environment that starts it off.
Flags cmake_flags(const Build& build, const std::string& own, const std::string& initial) {
  // Even an empty entry in the cache keeps the environment out.
  const bool is_own = build.cmake.entries.contains(own) ||
                      (build.runs_script() && build.needs.script.overrides_flags && initial != "LDFLAGS");
  auto setting = build.setup.find(is_own ? own : initial);
  if (!setting) return {};
  if (!is_own) setting->origin.place = initial;
  return flags_in(build, shell_words(setting->value), is_own ? own : initial, setting->origin);
}

Words linker_flag(const Build& build, const Compiler& compiler) {
  const CompilerRoute& route = compiler_route(build);
  if (!route.linker.empty()) return {"-fuse-ld=" + route.linker};
  for (const auto& linker : route.linkers_tried) {
    if (!may_find_linker(build.probes, compiler, linker)) continue;
    const auto output = compile(build.probes, compiler,
                                {.language = Language::c,
                                 .stage = Stage::link,
                                 .code = "int main(void) { return 0; }\n",
                                 .link_flags = builtin_flags({"-fuse-ld=" + linker})});
    if (output.value().succeeded()) return {"-fuse-ld=" + linker};
  }
  return {};
}

}  // namespace

Flags compile_flags(const Build& build, Product product, Language language) {
  language = compiled_language(build, language);
  if (!uses_bazel(build)) {
    const auto [variable, setting, is_default] = compiler_choice(build, language);
    const Words words = compiler_words(build, language);
    Flags flags = flags_in(build, {words.begin() + 1, words.end()}, variable, setting.origin);
    const std::string own = language == Language::c ? "-DCMAKE_C_FLAGS" : "-DCMAKE_CXX_FLAGS";
    append(flags, cmake_flags(build, own, language == Language::c ? "CFLAGS" : "CXXFLAGS"));
    const std::string type = build.setup.find("-DCMAKE_BUILD_TYPE").value_or(Setting{"Release"}).value;
    for (const auto& [name, entry] : build.cmake.entries) {
      if (lowercase(name) == lowercase(say("{}_{}", own, type))) append(flags, cmake_flags(build, name, ""));
    }
    return flags;
  }
  Flags flags = flags_in_variable(build, language == Language::c ? "BAZEL_CONLYOPTS" : "BAZEL_CXXOPTS");
  append(flags, flags_of(build, product, "copt"));
  append(flags, flags_of(build, product, language == Language::c ? "conlyopt" : "cxxopt"));
  return flags;
}

Flags link_flags(const Build& build, Product product) {
  if (!uses_bazel(build)) {
    return cmake_flags(
        build, product == Product::result ? "-DCMAKE_SHARED_LINKER_FLAGS" : "-DCMAKE_EXE_LINKER_FLAGS",
        "LDFLAGS");
  }
  Flags flags = flags_in_variable(build, "BAZEL_LINKOPTS");
  append(flags, flags_of(build, product, "linkopt"));
  return flags;
}

Flags all_flags(const Build& build) {
  Flags flags;
  for (const Product product : {Product::result, Product::tools}) {
    for (const Language language : {Language::cxx, Language::c})
      append(flags, compile_flags(build, product, language));
    append(flags, link_flags(build, product));
  }
  return flags;
}

Flags whole_link_flags(const Build& build, const Compiler& compiler, Product product) {
  Flags flags = link_flags(build, product);
  if (!uses_bazel(build) || build.os().compiles_with_cl()) return flags;
  const bool names_a_linker = std::ranges::any_of(flags, [](const Flag& flag) {
    return flag.kind == FlagKind::toolchain && flag.words[0].starts_with("-fuse-ld=");
  });
  if (!names_a_linker) append(flags, builtin_flags(linker_flag(build, compiler)));
  const Flags libraries = flags_in_variable(build, "BAZEL_LINKLIBS");
  append(flags, libraries.empty() ? builtin_flags({"-lstdc++", "-lm"}) : libraries);
  return flags;
}

bool is_native(const Flags& flags) {
  const auto last = std::find_if(flags.rbegin(), flags.rend(),
                                 [](const Flag& flag) { return flag.text().starts_with("-march="); });
  return last != flags.rend() && last->text() == "-march=native";
}

bool is_ignored_by_compiler(const Build& build, const Flag& flag) {
  return compiler_route(build).family == "msvc" && flag.text().starts_with("-m");
}

Features features_turned_on(const Build& build, const Flags& flags) {
  // cl cannot list its macros.
  const auto compiler =
      uses_host_compiler(build) && !build.os().compiles_with_cl() ? selected_compiler(build) : Failure{};
  if (compiler && !flags.empty()) {
    const auto macros = compile(build.probes, compiler.value(),
                                {.language = Language::c, .stage = Stage::macros, .flags = flags});
    if (macros && macros->succeeded()) return {features_in_macros(macros->out), Basis::probe};
  }
  Words words;
  for (const auto& flag : flags) {
    if (!is_ignored_by_compiler(build, flag)) words.push_back(flag.text());
  }
  return {features_of_flags(words), flags.empty() ? Basis::probe : Basis::table};
}

Flags accepted_flags(const Build& build, const Compiler& compiler, Product product, Language language) {
  return sort_flags(build.probes, compiler, compile_flags(build, product, language),
                    compiled_language(build, language))
      ->accepted;
}

void require_no_withheld_flags(const Build& build, Stage stage, const std::string& failure) {
  static const Pattern picks_headers(
      "(@|--config|--sysroot|--gcc-|-isystem|-include|-imacros|--?specs|-wrapper).*");
  Flags flags;
  for (const Product product : {Product::result, Product::tools}) {
    append(flags, compile_flags(build, product, Language::cxx));
    if (stage >= Stage::link) append(flags, link_flags(build, product));
  }
  std::erase_if(flags, [&](const Flag& flag) {
    const bool picks_tools = stage >= Stage::object && flag.kind == FlagKind::steering;
    return flag.kind == FlagKind::glued || !(picks_tools || picks_headers.matches(flag.text())) ||
           is_permitted(build.probes, flag);
  });
  if (flags.empty()) return;
  const std::string doubt =
      say("{}. But it was tested without {}, which may change that", failure, in_prose(texts_of(flags)));
  throw Unanswered(build.probes.trusts_checkout()
                       ? Failure{Cause::unparsable, doubt}
                       : Failure{Cause::untrusted, doubt + "; --trust-source allows more flags"});
}

}  // namespace buildcheck
