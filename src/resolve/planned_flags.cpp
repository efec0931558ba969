#include "buildcheck/resolve/toolchain.hpp"

#include "buildcheck/probe/cpu.hpp"

namespace buildcheck {

Flags compile_flags(const Build& build, Product product, Language language) {
  return build.system().flags().compile_flags(build, product, compiled_language(build, language));
}

Flags link_flags(const Build& build, Product product) {
  return build.system().flags().link_flags(build, product);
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
    const auto macros = compile(build.probes, compiler.value(), macro_list(flags));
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
