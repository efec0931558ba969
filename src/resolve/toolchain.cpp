#include "buildcheck/resolve/toolchain.hpp"

namespace buildcheck {
namespace {

std::vector<Setting> values_of(const Build& build, Product product, const std::string& option) {
  // Before Bazel 6, one configuration could serve both the result and the tools.
  const bool is_shared = build.bazel.has_option("--nodistinct_host_configuration") &&
                         Version::parse(build.needs.bazel.pin.value) < Version{6};
  return build.bazel.all(product == Product::tools && !is_shared ? "host_" + option : option);
}

/// Bazel's own toolchain, which is the one that tries linkers, also reads lists of flags from variables.
std::vector<Setting> values_in_variable(const Build& build, const std::string& name) {
  const auto setting = build.setup.find(name);
  std::vector<Setting> values;
  if (!setting || compiler_route(build).linkers_tried.empty()) return values;
  for (const auto& word : split(setting->value, ":")) {
    values.push_back({replace_all(word, "%", ""),
                      {setting->origin.supplier, say("{} ({})", name, setting->origin.place)}});
  }
  return values;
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
  std::vector<Setting> words =
      values_in_variable(build, language == Language::c ? "BAZEL_CONLYOPTS" : "BAZEL_CXXOPTS");
  append(words, values_of(build, product, "copt"));
  append(words, values_of(build, product, language == Language::c ? "conlyopt" : "cxxopt"));
  return classify_flags(words);
}

Flags link_flags(const Build& build, Product product) {
  std::vector<Setting> words = values_in_variable(build, "BAZEL_LINKOPTS");
  append(words, values_of(build, product, "linkopt"));
  return classify_flags(words);
}

Flags whole_link_flags(const Build& build, const Compiler& compiler, Product product) {
  Flags flags = link_flags(build, product);
  const bool names_a_linker = std::ranges::any_of(flags, [](const Flag& flag) {
    return flag.kind == FlagKind::toolchain && flag.words[0].starts_with("-fuse-ld=");
  });
  if (!names_a_linker) append(flags, builtin_flags(linker_flag(build, compiler)));
  const Flags libraries = classify_flags(values_in_variable(build, "BAZEL_LINKLIBS"));
  append(flags, libraries.empty() ? builtin_flags({"-lstdc++", "-lm"}) : libraries);
  return flags;
}

Flags accepted_flags(const Build& build, const Compiler& compiler, Product product, Language language) {
  return sort_flags(build.probes, compiler, compile_flags(build, product, language), language)->accepted;
}

Words withheld_flags(const Build& build) {
  Flags flags;
  for (const Product product : {Product::result, Product::tools}) {
    append(flags, compile_flags(build, product, Language::cxx));
    append(flags, link_flags(build, product));
  }
  std::erase_if(flags, [&](const Flag& flag) {
    const bool matters = flag.kind == FlagKind::steering || flag.kind == FlagKind::toolchain;
    return !matters || is_permitted(build.probes, flag);
  });
  return texts_of(flags);
}

Finding with_withheld_flags_noted(const Build& build, Finding finding) {
  const Words withheld = withheld_flags(build);
  if (withheld.empty()) return finding;
  finding.evidence.push_back(say("tested without {}{}", in_prose(withheld),
                                 build.probes.trusts_checkout() ? "" : "; --trust-source allows more flags"));
  if (finding.status == Status::fail) finding.status = Status::warn;
  return finding;
}

}  // namespace buildcheck
