#include "buildcheck/probe/flags.hpp"

#include <set>

#include "buildcheck/value/secret.hpp"

namespace buildcheck {
namespace {

bool takes_next_word(std::string_view word) {
  static const Words names = split(
      "-include -imacros -isystem -iquote -idirafter -isysroot -I -L -l -D -U -B -T -u -z -x -o -MF -MT -MQ "
      "--sysroot -target --param -specs -wrapper -mllvm -Xclang -Xlinker -Xassembler -Xpreprocessor "
      "-Xarch_host "
      "-Xarch_device -Xcuda-fatbinary -Xcuda-ptxas -nvcc_options -rpath -framework -arch --config");
  return has(names, word);
}

bool is_glued(const std::string& word) {
  const Words parts = split(word);
  return parts.size() > 1 && !word.starts_with("-D") &&
         (takes_next_word(parts[0]) || parts[1].starts_with('-'));
}

/// The group is the file or folder that the flag names.
const Pattern& names_a_path() {
  static const Pattern pattern(
      R"((?:-include |-imacros |-isystem ?|-iquote ?|-idirafter ?|-I ?|-L ?|--sysroot[= ]|--gcc-toolchain=)"
      R"(|--gcc-install-dir=|-Wl,-rpath[,=](?!.*[,:]))(.+))");
  return pattern;
}

/// The first pattern that takes the whole flag decides. Values may hold no slash, so they name no file. GCC
/// hands on -D@file as two words, and then reads the second as a response file.
FlagKind kind_of(const std::string& flag) {
  static const std::vector<std::pair<Pattern, FlagKind>> kinds{
      {Pattern(
           R"((-B|(-[DU] ?)?@|--?specs|-wrapper|-f(pass-)?plugin|--ld-path=|-fuse-ld=.*/|-Xclang|-mllvm|--config).*)"),
       FlagKind::steering},
      {Pattern(
           R"(-f(dump|opt-info|module|prebuilt|crash-diag|proc-stat|time-trace|callgraph|compare-debug|)"
           R"((auto-)?profile-(instr-|sample-)?use|auto-profile|diagnostics-(add|set)-output|syntax-only).*)"),
       FlagKind::unsuitable},
      {names_a_path(), FlagKind::toolchain},
      {Pattern(R"(-std=[\w+:]+|-stdlib=[\w+]+|-fuse-ld=[\w.-]+|--?(rtlib|unwindlib)=[\w-]+|-nostdinc(\+\+)?|)"
               R"(-static-lib(stdc\+\+|gcc)|-l:?(lib)?(std)?c\+\+[\w.]*|-D_GLIBCXX_\w+=\d)"),
       FlagKind::toolchain},
      {Pattern(R"(-m[\w.+=, -]+)"), FlagKind::machine},
      {Pattern(
           R"(-Wl(,(-z,[\w=-]+|-O\d|-s|-S|-B(static|dynamic|symbolic[\w-]*)|)"
           R"(--?(no-)?(as-needed|gc-sections|undefined(-version)?|icf|build-id|hash-style|strip-all|relax|threads))"
           R"((=\w+)?))+|-Wa,(-m[\w=-]+|--noexecstack))"),
       FlagKind::ordinary},
      {Pattern(R"(-W[alp],.*)"), FlagKind::unsuitable},
      {Pattern(
           R"(-[WOgf][\w+.=, -]*|-w|-[DU].+|-l ?([\w+.-]+|:[\w+.-]+\.(a|so[\d.]*))|--param[= ][\w-]+=\d+|)"
           R"(-(pedantic(-errors)?|pthread|pipe|ansi|Qunused-arguments|no-canonical-prefixes|rdynamic|s))"),
       FlagKind::ordinary},
      {Pattern("[^-].*"), FlagKind::stray}};
  for (const auto& [pattern, kind] : kinds) {
    if (pattern.matches(flag)) return kind;
  }
  return FlagKind::unsuitable;
}

/// cl takes a dash or a slash. No flag that names a file passes, and so none that stands apart from its
/// argument.
Flags classify_for_cl(const std::vector<Setting>& words) {
  static const std::vector<std::pair<Pattern, FlagKind>> kinds{
      {Pattern(R"([-/](arch:\w+)|-m[\w.=-]+)"), FlagKind::machine},
      {Pattern(R"([-/](std:[\w+]+|M[DT]d?))"), FlagKind::toolchain},
      {Pattern(
           R"([-/]([Ww][\w+=-]*|O\w+|[DU]\w+(=[\w.*]*)?|Zc:[\w-]+|EH\w+-?|G\w+-?|Z[m7]\d*|MP\d*|fp:\w+|utf-8|bigobj|permissive-|)"
           R"(experimental:preprocessor|d2ReducedOptimizeHugeFunctions|(source-|execution-)charset:[\w.-]+|clang:-W[\w+=-]+|)"
           R"((?i:(DEBUG|OPT|FORCE|INCREMENTAL|IGNORE)(:\w+)?)))"),
       FlagKind::ordinary},
      {Pattern(R"(@.*|[-/](B[12x]|Xclang|clang:|fuse-ld).*)"), FlagKind::steering}};
  Flags flags;
  for (const auto& [word, origin] : words) {
    const auto matches = [&word = word](const auto& kind) { return kind.first.matches(word); };
    const auto kind = std::ranges::find_if(kinds, matches);
    if (!word.empty())
      flags.push_back({{word}, origin, kind == kinds.end() ? FlagKind::unsuitable : kind->second});
  }
  return flags;
}

bool is_standard_header(const std::string& name) {
  static const Pattern names(
      R"(c?(assert|ctype|errno|float|inttypes|limits|math|signal|std(arg|bool|def|int|io|lib)|string|time|wchar)(\.h)?|)"
      R"(algorithm|array|atomic|chrono|condition_variable|deque|exception|functional|iomanip|ios(fwd|tream)?|iterator|list|)"
      R"((unordered_)?(map|set)|memory|mutex|new|numeric|optional|[fios]stream|stdexcept|string_view|system_error|thread|)"
      R"(tuple|type_traits|utility|variant|vector|unistd\.h|pthread\.h|sys/types\.h)");
  return names.matches(name);
}

bool is_suspect(const Probes& probes, const Flag& flag) {
  return flag.origin.supplier == Supplier::checkout && !probes.trusts_checkout();
}

/// A compiler's wrapper may hand its flags to a shell. A macro's value is never passed.
bool is_one_word_to_a_shell(const Flag& flag) {
  static const Pattern plain(R"([\w+.=,:/*-]+)");
  return plain.matches(without_macro_value(join(flag.words, "")));
}

bool stays_outside_checkout(const Probes& probes, const Flag& flag) {
  const std::string named = names_a_path().find(flag.text()).value().groups[0];
  if (flag.words[0] == "-include" || flag.words[0] == "-imacros") {
    // A header's name is looked for in every search folder, so the checkout may give only a standard one.
    if (is_suspect(probes, flag)) return is_standard_header(named) && !probes.exists(probes.path(named));
    static const Pattern header_name(R"([\w+-]+(/[\w+-]+)*(\.h|\.hpp)?)");
    if (header_name.matches(named)) return !probes.exists(probes.path(named));
  }
  // A relative path starts in the build's folder, where test compiles do not run.
  if (!Path(named, probes.machine().platform.dialect()).is_absolute()) return false;
  return !is_suspect(probes, flag) || !probes.may_reach_checkout(probes.path(named));
}

}  // namespace

Flags classify_flags(const std::vector<Setting>& words, FlagSyntax syntax) {
  if (syntax == FlagSyntax::cl) return classify_for_cl(words);
  Flags flags;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (word->value.empty()) continue;
    Flag flag{{word->value}, word->origin};
    const bool is_whole = !takes_next_word(word->value) || word + 1 != words.end();
    if (takes_next_word(word->value) && is_whole) {
      flag.words.push_back((++word)->value);
      if (word->origin.supplier == Supplier::checkout) flag.origin = word->origin;
    }
    // GCC expands a response file even where it is another flag's argument.
    const bool hides_a_file = flag.words.size() > 1 && flag.words[1].starts_with('@');
    flag.kind = is_whole && !hides_a_file ? kind_of(flag.text()) : FlagKind::unsuitable;
    if (is_glued(flag.words[0])) flag.kind = FlagKind::glued;
    // A flag that is not known may take an argument.
    if (flag.kind == FlagKind::stray && !flags.empty() && flags.back().kind == FlagKind::unsuitable)
      flag.kind = FlagKind::unsuitable;
    flags.push_back(std::move(flag));
  }
  return flags;
}

Flags builtin_flags(const Words& words) {
  Flags flags;
  for (const auto& word : words) flags.push_back({{word}, {}, FlagKind::toolchain});
  return flags;
}

Flags of_kind(const Flags& flags, FlagKind kind) {
  Flags kept = flags;
  std::erase_if(kept, [&](const Flag& flag) { return flag.kind != kind; });
  return kept;
}

Words texts_of(const Flags& flags) {
  Words texts;
  std::set<std::string> seen;
  for (const auto& flag : flags) {
    if (seen.insert(flag.text()).second) texts.push_back(flag.text());
  }
  return texts;
}

std::optional<std::string> header_folder_in(const Flag& flag) {
  static const Pattern searches("^-(?:I|isystem|iquote|idirafter) ?(.+)");
  const auto found = searches.find(flag.text());
  return found ? std::optional(found->groups[0]) : std::nullopt;
}

bool is_permitted(const Probes& probes, const Flag& flag) {
  switch (flag.kind) {
    case FlagKind::toolchain:
      return !names_a_path().matches(flag.text()) || stays_outside_checkout(probes, flag);
    case FlagKind::machine:
    case FlagKind::ordinary: return !is_suspect(probes, flag) || is_one_word_to_a_shell(flag);
    case FlagKind::steering: return probes.trusts_checkout();
    case FlagKind::unsuitable:
    case FlagKind::glued:
    case FlagKind::stray: return false;
  }
  return false;
}

}  // namespace buildcheck
