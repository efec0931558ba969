#include "buildcheck/probe/compiler.hpp"

#include "buildcheck/probe/header.hpp"
#include "buildcheck/value/secret.hpp"

namespace buildcheck {
namespace {

constexpr const char* compiler_name =
    R"(([\w.]+-)*(cl|clang-cl|gcc|g\+\+|cc|c\+\+|(amd)?clang(\+\+)?|icp?x)(-?[\d.]+)?)";

/// What the compiler is not given can be neither in its output nor in the cache.
Words words_without_secret(const Flag& flag) {
  const std::string masked = without_macro_value(join(flag.words, ""));
  return masked == join(flag.words, "") ? flag.words : Words{masked};
}

/// A macro whose value is masked stands for itself, so that one such as -Dmain=SDL_main breaks no test
/// program.
std::string with_harmless_value(const std::string& word) {
  static const Pattern masked_macro(R"(\A([-/]D([A-Za-z_]\w*))=\*\*\*\z)");
  return word.ends_with(masked_secret) ? masked_macro.replace(word, "$1=$2") : word;
}

Words permitted_words(const Probes& probes, const Flags& flags, Stage stage) {
  // GCC hands its flags on in one variable, which Linux limits to 128 KiB. A well-formed macro is never
  // rejected.
  constexpr std::size_t most_macros = 1000;
  static const Pattern well_formed_macro(R"([-/]D[A-Za-z_]\w*(=[\s\S]*)?)");
  std::size_t macros = 0;
  Words words;
  for (const auto& flag : flags) {
    if (flag.kind == FlagKind::ordinary && well_formed_macro.matches(flag.words[0]) && ++macros > most_macros)
      continue;
    if (!is_given_at(probes, flag, stage)) continue;
    append(words, flag.kind == FlagKind::ordinary ? words_without_secret(flag) : flag.words);
  }
  return words;
}

/// A plugin may go by anything, and a macro's value may be a secret.
bool forbids_caching(const Flag& flag) {
  const std::string word = join(flag.words, "");
  const bool keeps_macro_value = flag.kind != FlagKind::ordinary && without_macro_value(word) != word;
  return flag.kind == FlagKind::steering || keeps_macro_value;
}

std::string source_name(Language language) {
  switch (language) {
    case Language::c: return "test.c";
    case Language::hip: return "test.hip";
    case Language::cuda: return "test.cu";
    default: return "test.cc";
  }
}

bool speaks_cl(const Program& program) {
  static const Pattern name(R"((?i)(clang-)?cl\.exe)");
  return name.matches(program.path.name());
}

/// cl's folder gives its version. Anywhere else, and for clang-cl, the preprocessor does.
Result<CompilerIdentity> identify_cl(const Probes& probes, const Compiler& compiler) {
  static const Pattern toolset(
      R"((?i)\\(?:MSVC\\14\.(\d{1,2})\.(\d{1,6})\\bin\\.*|VC\\bin\\amd64)\\cl\.exe$)");
  if (const auto found = toolset.find(compiler.program.text()))
    return CompilerIdentity{
        "msvc",
        Version::parse(say("19.{}", found->groups[0].empty() ? "0" : join(found->groups, "."))).value()};
  const auto output =
      compile(probes, compiler,
              {.probe = "compiler.cl-version",
               .language = Language::c,
               .stage = Stage::macros,
               .code = "cl _MSC_VER\nclang __clang_major__ __clang_minor__ __clang_patchlevel__\n"});
  if (!output) return output.failure();
  if (!output->succeeded()) return failure_of(compiler.program, output.value());
  static const Pattern clang(R"(^clang (\d{1,4}) (\d{1,4}) (\d{1,4}))");
  static const Pattern cl(R"(^cl (\d\d)(\d\d))");
  for (const auto& [family, pattern] : {std::pair{"clang-cl", clang}, {"msvc", cl}}) {
    if (const auto found = pattern.find(output->out))
      return CompilerIdentity{family, Version::parse(join(found->groups, ".")).value()};
  }
  return Failure{Cause::unparsable, say("{} answers like neither cl nor clang-cl", compiler.program)};
}

/// The name that works in every compiler that has the standard at all.
std::string draft_name(const std::string& standard) {
  static const std::map<std::string, std::string> drafts{
      {"c++20", "c++2a"}, {"c++23", "c++2b"}, {"c++26", "c++2c"}};
  return drafts.contains(standard) ? drafts.at(standard) : standard;
}

Words standard_option(const std::string& standard, FlagSyntax syntax) {
  if (standard.empty()) return {};
  if (syntax == FlagSyntax::gcc) return {"-std=" + draft_name(standard)};
  // cl has no mode older than C++14.
  if (standard < "c++14") return {};
  return {"/std:" + (standard > "c++20" ? "c++latest" : standard)};
}

/// The words of a test compile that depend on the build.
struct CompileWords {
  Words flags;
  std::string source;
  Words link_flags;
};

/// Moves a long list of flags into a response file, since a command line has limits.
void shorten(Launch& launch, FlagSyntax syntax) {
  constexpr std::size_t longest_line = 24'000;
  if (join(launch.arguments).size() <= longest_line) return;
  static const Pattern special(R"([\\"'\s])");
  std::string& text = launch.files["flags.rsp"];
  for (const auto& word : launch.arguments)
    text += syntax == FlagSyntax::cl ? say("\"{}\" ", word) : special.replace(word, R"(\\$&)") + '\n';
  launch.arguments = {"@flags.rsp"};
}

Words arguments_for_cl(const TestCompile& test, const CompileWords& words) {
  static const std::map<Stage, std::string> stages{
      {Stage::macros, "/EP"}, {Stage::syntax, "/Zs"}, {Stage::object, "/c"}};
  Words arguments{"/nologo", "/EHsc"};
  append(arguments, words.flags);
  append(arguments, {test.stage >= Stage::link ? "/Fetest.exe" : stages.at(test.stage), words.source});
  if (test.stage >= Stage::link) arguments.emplace_back("/link");
  append(arguments, words.link_flags);
  return arguments;
}

Words stage_arguments(Stage stage) {
  switch (stage) {
    case Stage::folders: return {"-print-search-dirs"};
    case Stage::macros: return {"-E", "-dM", "-v"};
    case Stage::syntax: return {"-fsyntax-only"};
    case Stage::object: return {"-c", "-o", "test.o"};
    default: return {"-o", "test"};
  }
}

Words arguments_for_gcc(const TestCompile& test, const CompileWords& words) {
  Words arguments = words.flags;
  append(arguments, stage_arguments(test.stage));
  // A C++ driver would take a .c file for C++.
  if (test.language == Language::c) arguments.emplace_back("-xc");
  arguments.push_back(words.source);
  append(arguments, words.link_flags);
  return arguments;
}

Path driver_beside(const Path& compiler, Language language) {
  std::string name = compiler.name();
  for (const auto& [c, cxx] : {std::pair{"clang", "clang++"}, {"gcc", "g++"}, {"cc", "c++"}}) {
    if (!contains(name, c) && !contains(name, cxx)) continue;
    name = replace_all(name, cxx, c);
    if (language != Language::c) name = replace_all(name, c, cxx);
    break;
  }
  return compiler.parent() / name;
}

}  // namespace

std::optional<Version> CompilerIdentity::libstdcxx() const {
  if (family == "gcc") return version;
  return chosen_gcc ? Version::parse(chosen_gcc->name()) : std::nullopt;
}

std::string CompilerIdentity::text() const {
  static const std::map<std::string, std::string> names{
      {"gcc", "GCC"}, {"clang", "Clang"}, {"msvc", "MSVC"}, {"clang-cl", "clang-cl"}};
  return say("{} {}", names.at(family), version);
}

bool is_given_at(const Probes& probes, const Flag& flag, Stage stage) {
  // A macro or a library could put the checkout's own code into the program.
  const bool is_inert =
      stage != Stage::run || flag.kind == FlagKind::toolchain || flag.kind == FlagKind::steering;
  return is_inert && is_permitted(probes, flag);
}

Result<RunOutput> compile(const Probes& probes, const Compiler& compiler, const TestCompile& test) {
  const FlagSyntax syntax = speaks_cl(compiler.program) ? FlagSyntax::cl : FlagSyntax::gcc;
  CompileWords words{standard_option(test.standard, syntax), source_name(test.language)};
  append(words.flags, permitted_words(probes, test.flags, test.stage));
  if (test.stage >= Stage::link) words.link_flags = permitted_words(probes, test.link_flags, test.stage);

  Launch launch{
      .probe = test.probe.empty() ? "compiler.users-code" : test.probe,
      .inputs = words.flags,
      .program = compiler.program,
      .usual_name = compiler_name,
      .arguments = syntax == FlagSyntax::cl ? arguments_for_cl(test, words) : arguments_for_gcc(test, words),
      .files = {{words.source, test.code}},
      .is_shortcut = test.is_shortcut,
      .read_in_errors = "GCC installation: "};
  if (!test.version_script.empty()) {
    launch.files["test.lds"] = test.version_script;
    append(launch.arguments, {"-shared", "-fPIC", "-Wl,--version-script=test.lds"});
  }
  for (auto& word : launch.arguments) word = with_harmless_value(word);
  shorten(launch, syntax);
  launch.inputs.push_back(words.source);
  append(launch.inputs, words.link_flags);
  if (test.probe.empty()) launch.inputs.push_back(test.code);
  if (test.stage == Stage::run) launch.then_run = "test" + probes.os().program_suffix;

  const auto is_uncacheable = [&](const Flag& flag) {
    return is_permitted(probes, flag) && forbids_caching(flag);
  };
  if (syntax == FlagSyntax::gcc && std::ranges::none_of(test.flags, is_uncacheable) &&
      std::ranges::none_of(test.link_flags, is_uncacheable))
    launch.caching = {toolchain_programs()};
  return probes.run(launch, compiler.variables);
}

TestCompile empty_program(Language language, Stage stage, const Flags& flags) {
  TestCompile test{.probe = "compiler.takes-flags",
                   .language = language,
                   .stage = stage,
                   .code = "int main(void) { return 0; }\n"};
  if (stage == Stage::link) {
    test.probe = "compiler.links";
    test.link_flags = flags;
  } else {
    test.flags = flags;
  }
  return test;
}

TestCompile macro_list(const Flags& flags) {
  // In C, so that a compiler with no C++ support still answers.
  return {.probe = "compiler.macros", .language = Language::c, .stage = Stage::macros, .flags = flags};
}

std::string toolchain_programs() {
  constexpr const char* helpers =
      R"(([\w.]+-)*(as|ld(\.\w+)?|lld|mold)(-[\d.]+)?|cc1(plus)?|collect2|lto-wrapper)";
  return say(R"({}|{}|nvcc|cicc|ptxas|fatbinary|cudafe\+\+|rm|(ba|da)?sh)", compiler_name, helpers);
}

bool may_find_linker(const Probes& probes, const Compiler& compiler, const std::string& name) {
  const std::string linker = "ld." + name;
  if (probes.find_program(linker, compiler.variables) ||
      probes.exists(compiler.program.path.parent() / linker))
    return true;
  static const Pattern programs("^programs: =(.*)$");
  const auto found =
      programs.find(compile(probes, compiler,
                            {.probe = "compiler.folders", .language = Language::c, .stage = Stage::folders})
                        ->out);
  if (!found) return true;
  std::vector<Path> folders = probes.path_folders(compiler.variables);
  for (const auto& folder : split(found->groups[0], ":")) add_once(folders, probes.path(folder));
  // It may stand behind the name of the platform.
  return std::ranges::any_of(folders, [&](const Path& folder) {
    return std::ranges::any_of(probes.host().list(folder).value_or({}),
                               [&](const std::string& entry) { return entry.ends_with(linker); });
  });
}

Result<CompilerIdentity> identify(const Probes& probes, const Compiler& compiler, const Flags& flags) {
  if (speaks_cl(compiler.program)) return identify_cl(probes, compiler);

  const auto output = compile(probes, compiler, macro_list(flags));
  if (!output) return output.failure();
  if (!output->succeeded()) return failure_of(compiler.program, output.value());

  const auto clang =
      version_macros_in(output->out, {"__clang_major__", "__clang_minor__", "__clang_patchlevel__"});
  const auto gcc = version_macros_in(output->out, {"__GNUC__", "__GNUC_MINOR__", "__GNUC_PATCHLEVEL__"});
  if (!clang && !gcc)
    return Failure{Cause::unparsable, say("{} answers like neither GCC nor Clang", compiler.program)};
  CompilerIdentity identity{.family = clang ? "clang" : "gcc", .version = (clang ? clang : gcc).value()};
  static const Pattern installation(R"(^(Selected|Found candidate) GCC installation: (.+)$)");
  for (const auto& match : installation.find_all(output->err)) {
    const Path folder = probes.real(probes.path(match.groups[1]));
    if (match.groups[0] == "Selected") identity.chosen_gcc = folder;
    add_once(identity.found_gccs, folder);
  }
  return identity;
}

Result<SortedFlags> sort_flags(const Probes& probes, const Compiler& compiler, const Flags& flags,
                               Language language, Stage stage) {
  const auto attempt = [&](const Flags& tried) {
    return compile(probes, compiler, empty_program(language, stage, tried));
  };
  SortedFlags sorted;
  std::ranges::copy_if(flags, std::back_inserter(sorted.accepted),
                       [&](const Flag& flag) { return is_permitted(probes, flag); });

  // Some flags work only together, so the search is for the shortest start of the list that fails.
  constexpr std::size_t most_rejections = 12;
  while (!sorted.accepted.empty() && sorted.rejected.size() < most_rejections) {
    auto failed = attempt(sorted.accepted);
    if (!failed) return failed.failure();
    if (failed->succeeded()) break;
    if (failed->signal != 0) return failure_of(compiler.program, failed.value());
    if (contains(failed->printed(), "Argument list too long"))
      return Failure{Cause::unparsable, say("{} cannot take {} flags at once: {}", compiler.program,
                                            flags.size(), complaint(failed.value()))};
    const auto without_flags = attempt({});
    if (!without_flags) return without_flags.failure();
    if (!without_flags->succeeded()) break;

    std::ptrdiff_t works = 0;
    std::ptrdiff_t fails = std::ssize(sorted.accepted);
    while (fails - works > 1) {
      const std::ptrdiff_t middle = (works + fails) / 2;
      const auto output = attempt({sorted.accepted.begin(), sorted.accepted.begin() + middle});
      if (!output) return output.failure();
      if (output->succeeded()) {
        works = middle;
      } else {
        fails = middle;
        failed = output;
      }
    }
    const auto culprit = sorted.accepted.begin() + works;
    sorted.rejected.push_back({*culprit, complaint(failed.value())});
    std::erase_if(sorted.accepted,
                  [&](const Flag& flag) { return flag.words == sorted.rejected.back().flag.words; });
  }
  return sorted;
}

Path driver_for(const Probes& probes, const Path& compiler, Language language) {
  const Path driver = driver_beside(compiler, language);
  // A link on PATH may have its companion only beside the real file.
  return probes.is_program(driver) ? driver : driver_beside(probes.real(compiler), language);
}

std::vector<Program> installed_compilers(const Probes& probes, const Variables& variables) {
  std::vector<Path> folders = probes.path_folders(variables);
  append(folders, {probes.path("/usr/local/bin"), probes.path("/usr/bin")});
  static const Pattern llvm(R"(llvm-?\d+)");
  static const Pattern toolset(R"((gcc-|dev)toolset-\d+)");
  for (const char* libraries : {"/usr/lib", "/usr/lib64"}) {
    for (const auto& root : probes.matching(probes.path(libraries), llvm)) folders.push_back(root / "bin");
  }
  for (const auto& root : probes.matching(probes.path("/opt/rh"), toolset))
    folders.push_back(root / "root/usr/bin");

  static const Pattern name(R"((gcc|clang)(-\d+(\.\d+)?)?)");
  std::vector<Program> compilers;
  std::vector<Path> seen;
  for (const auto& folder : folders) {
    for (const auto& file : probes.matching(folder, name)) {
      if (!probes.is_program(file) || has(seen, probes.real(file))) continue;
      seen.push_back(probes.real(file));
      compilers.push_back({file});
    }
  }
  return compilers;
}

}  // namespace buildcheck
