#include "buildcheck/resolve/toolchain.hpp"

namespace buildcheck {
namespace {

Flags flags_of(const Build& build, Product product, const std::string& option) {
  // Before Bazel 6, one configuration could serve both the result and the tools.
  const bool is_shared =
      build.bazel.has_option("--nodistinct_host_configuration") && pinned_bazel(build) < Version{6};
  const bool is_for_tools = (product == Product::tools && !is_shared) || has_foreign_toolchain(build);
  const std::string name = is_for_tools ? "host_" + option : option;
  Flags flags = classify_flags(build.bazel.all(name));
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

const CompilerRoute& compiler_route(const Build& build) {
  const auto& routes = build.needs.compiler.routes;
  const auto route = std::ranges::find_if(routes, &CompilerRoute::is_in_use);
  if (route == routes.end()) throw std::logic_error("the target file gives this build no compiler route");
  return *route;
}

bool uses_host_compiler(const Build& build) { return compiler_route(build).downloads.empty(); }

bool has_foreign_toolchain(const Build& build) {
  static const Pattern on_this_host("@(local_config_(cc|cuda|rocm)|bazel_tools)//.*");
  const auto toolchain = build.bazel.last("crosstool_top");
  return toolchain && !on_this_host.matches(toolchain->value);
}

Setting compiler_setting(const Build& build) {
  const CompilerRoute& route = compiler_route(build);
  Setting setting = build.setup.find(route.variable).value_or(Setting{route.program});
  setting.value = trim(setting.value);
  return setting;
}

Result<Compiler> selected_compiler(const Build& build) {
  const auto program = build.probes.find_program(compiler_setting(build), build.setup);
  if (!program) return program.failure();
  return Compiler{program.value(), build.steps};
}

std::string describe_compiler(const Build& build) {
  const CompilerRoute& route = compiler_route(build);
  const Setting setting = compiler_setting(build);
  const auto compiler = selected_compiler(build);
  const std::string name = compiler ? compiler->program.text() : setting.value;
  if (!setting.origin.place.empty())
    return say("{}, from {} in {}", name, route.variable, setting.origin.place);
  return say("{}, since {}", name, route.because.empty() ? route.variable + " is not set" : route.because);
}

Flags compile_flags(const Build& build, Product product, Language language) {
  Flags flags = flags_in_variable(build, language == Language::c ? "BAZEL_CONLYOPTS" : "BAZEL_CXXOPTS");
  append(flags, flags_of(build, product, "copt"));
  append(flags, flags_of(build, product, language == Language::c ? "conlyopt" : "cxxopt"));
  return flags;
}

Flags link_flags(const Build& build, Product product) {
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
  const bool names_a_linker = std::ranges::any_of(flags, [](const Flag& flag) {
    return flag.kind == FlagKind::toolchain && flag.words[0].starts_with("-fuse-ld=");
  });
  if (!names_a_linker) append(flags, builtin_flags(linker_flag(build, compiler)));
  const Flags libraries = flags_in_variable(build, "BAZEL_LINKLIBS");
  append(flags, libraries.empty() ? builtin_flags({"-lstdc++", "-lm"}) : libraries);
  return flags;
}

Flags accepted_flags(const Build& build, const Compiler& compiler, Product product, Language language) {
  return sort_flags(build.probes, compiler, compile_flags(build, product, language), language)->accepted;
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
