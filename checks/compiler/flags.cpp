#include "buildcheck/check.hpp"
#include "buildcheck/probe/cpu.hpp"
#include "buildcheck/resolve/toolchain.hpp"
#include "buildcheck/value/secret.hpp"

namespace buildcheck::checks::compiler_flags {
namespace {

const Signature unknown_flag{
    .symptom = "unrecognized command-line option",
    .reason = "The compiler does not know one of the flags",
    .advice = "Remove the flag, or use the compiler that it is meant for",
    .variants = {"unrecognized command line option", "error: unknown argument:", "error: unsupported option",
                 "error: invalid value…in '-std=", "Command line error D80"}};
const Signature unknown_cpu{.symptom = "unknown target CPU",
                            .reason = "The compiler is older than the CPU that -march names",
                            .advice = "Use -march=native, or a newer compiler",
                            .variants = {"bad value…for '-march=' switch", "bad value…for -march= switch"}};

/// Each place that gives this flag.
Flags copies_of(const Build& build, const Flag& flag) {
  Flags copies = all_flags(build);
  std::erase_if(copies, [&](const Flag& other) { return other.words != flag.words; });
  return copies;
}

std::optional<std::string> march_needs(const Flag& flag) {
  const auto [name, value] = cut(flag.text(), '=');
  const auto first = name == "-march" || name == "-mtune" ? first_compilers_for_march(value) : std::nullopt;
  return first ? std::optional(say("{} needs {}", flag, *first)) : std::nullopt;
}

Finding rejection(const Build& build, const Flag& flag, const std::string& why, const std::string& symptom) {
  Finding finding{.status = Status::fail,
                  .summary = say("{} in {} {}", flag, flag.origin.place, why),
                  .found = flag.text(),
                  .symptom = symptom,
                  .fixes = {remove_flags(build, copies_of(build, flag))}};
  if (const auto needs = march_needs(flag)) finding.summary += say(": {}", *needs);
  return finding;
}

/// By its form, which a masked value has too.
bool is_macro_with_value(const Flag& flag) {
  return without_macro_value(flag.text()).ends_with(masked_secret);
}

/// A test compile is not given the values of macros, and a header of the user's own may test them.
bool may_need_macro_values(const Build& build, const Flag& flag) {
  static const Pattern own_header(R"(-(include|imacros) .*/.*)");
  return own_header.matches(flag.text()) && std::ranges::any_of(all_flags(build), is_macro_with_value) &&
         build.probes.for_new_question("whether a forced header exists")
             .exists(build.probes.path(flag.words.back()));
}

/// The word may be the rest of a secret, so only the macro is named.
Finding cut_off_from(const Flag& macro) {
  const std::string name = cut(macro.text(), '=').first;
  return {
      .status = Status::fail,
      .summary =
          say("The word after {} and its value in {} is not a compiler option, so it is taken for a file",
              name, macro.origin.place),
      .symptom = "No such file or directory",
      .fixes = {{say("If it belongs to the value of {}, put the whole value in quotes. Otherwise remove it",
                     name)}}};
}

/// The library may lie in a folder that the test link was not given.
bool may_be_in_withheld_folder(const Build& build, const Flag& library, const Flags& flags) {
  return library.text().starts_with("-l") && std::ranges::any_of(flags, [&](const Flag& flag) {
           return flag.text().starts_with("-L") && !is_permitted(build.probes, flag);
         });
}

/// A library that could not be looked for in every folder goes into `unsought`.
void add_rejections(const Build& build, std::vector<Finding>& findings, Words& unsought) {
  Words seen;
  const auto add = [&](const Compiler& compiler, const Flags& flags, Language language, Stage stage,
                       const char* when) {
    const SortedFlags sorted = sort_flags(build.probes, compiler, flags, language, stage).value();
    const std::string name = identify(build.probes, compiler)->text();
    for (const auto& [flag, complaint] : sorted.rejected) {
      if (has(seen, flag.text()) || may_need_macro_values(build, flag)) continue;
      seen.push_back(flag.text());
      if (may_be_in_withheld_folder(build, flag, flags)) {
        unsought.push_back(flag.text());
        continue;
      }
      findings.push_back(rejection(build, flag, say("is rejected by {}{}", name, when), complaint));
      const auto edits =
          language == Language::c ? build.system().flags().keep_from_c(build, flag) : std::vector<Edit>{};
      if (!edits.empty()) {
        findings.back().summary += say(", which --{} also reaches", flag.option);
        findings.back().fixes = {{"Pass the flag to C++ files only", edits, flag.origin.supplier}};
      }
      if (flag.kind == FlagKind::machine) findings.back().candidates = other_compilers(build);
    }
  };
  const Compiler compiler = selected_compiler(build).value();
  for (const Product product : {Product::result, Product::tools}) {
    if (build.needs.compiler.compiles_cxx)
      add(compiler, compile_flags(build, product, Language::cxx), Language::cxx, Stage::syntax, "");
    if (build.needs.compiler.compiles_c)
      add(selected_compiler(build, Language::c).value(), compile_flags(build, product, Language::c),
          Language::c, Stage::syntax, " in C files");
    if (of_kind(link_flags(build, product), FlagKind::ordinary).empty()) continue;
    // The linker comes first, since the other flags are meant for it.
    Flags flags = build.system().flags().whole_link_flags(build, compiler, product);
    std::stable_partition(flags.begin(), flags.end(),
                          [](const Flag& flag) { return flag.kind == FlagKind::toolchain; });
    add(compiler, flags, Language::c, Stage::link, " when it links");
  }
}

/// The C library's headers read macros such as _TIME_BITS, and refuse some of their combinations.
std::optional<Finding> refused_macros(const Build& build) {
  static const Pattern of_the_library(R"(-D_(FILE_OFFSET_BITS|TIME_BITS|\w+_SOURCE)\b.*)");
  Flags macros = compile_flags(build, Product::result, Language::cxx);
  std::erase_if(macros, [](const Flag& flag) {
    return flag.origin.supplier == Supplier::builtin || !of_the_library.matches(flag.text());
  });
  if (macros.empty() || build.os().compiles_with_cl()) return std::nullopt;
  const Probes probes = build.probes.for_new_question("whether the C library takes the planned macros");
  const auto compiled_with = [&](const Flags& flags) {
    return compile(probes, selected_compiler(build).value(),
                   {.probe = "compiler.library-macros",
                    .language = Language::c,
                    .code = "#include <stdio.h>\n",
                    .flags = flags});
  };
  const auto output = compiled_with(macros);
  if (!output || output->succeeded()) return std::nullopt;
  if (const auto without = compiled_with({}); !without || !without->succeeded()) return std::nullopt;
  return Finding{.status = Status::fail,
                 .summary = say("The C library's headers refuse {}", in_prose(texts_of(macros))),
                 .symptom = complaint(output.value()),
                 .fixes = {remove_flags(build, macros)}};
}

/// A compiler that is still to be downloaded cannot be asked.
void add_too_new_marches(const Build& build, std::vector<Finding>& findings) {
  static const Pattern clang_version(R"(Clang ([\d.]+))");
  const auto downloaded = clang_version.find(compiler_route(build).downloads);
  for (const auto& flag : of_kind(all_flags(build), FlagKind::machine)) {
    const auto first = clang_version.find(march_needs(flag).value_or(""));
    if (!downloaded || !first || Version::parse(first->groups[0]) <= Version::parse(downloaded->groups[0]))
      continue;
    findings.push_back(
        rejection(build, flag, "is too new for the Clang that the build downloads", unknown_cpu.symptom));
    findings.back().status = Status::warn;
    findings.back().basis = Basis::table;
  }
}

/// The year of a standard such as "gnu++17" or "c++1z".
std::int64_t year_of(const std::string& standard) {
  static const std::map<std::string, std::string> drafts{{"0x", "11"}, {"1y", "14"}, {"1z", "17"},
                                                         {"2a", "20"}, {"2b", "23"}, {"2c", "26"}};
  const std::string digits = standard.substr(standard.find_last_of('+') + 1);
  const std::int64_t year = to_integer(drafts.contains(digits) ? drafts.at(digits) : digits).value_or(97);
  return year == 98 ? 1998 : 2000 + year;
}

std::optional<Finding> old_standard(const Build& build, Product product) {
  if (!build.system().flags().habits().lets_users_standard_win) return std::nullopt;
  const Flags flags = compile_flags(build, product, Language::cxx);
  const auto last = std::find_if(flags.rbegin(), flags.rend(),
                                 [](const Flag& flag) { return flag.text().starts_with("-std="); });
  const std::string& needed = build.needs.compiler.standard;
  if (needed.empty() || last == flags.rend() || !contains(last->text(), "++") ||
      year_of(last->text()) >= year_of(needed))
    return std::nullopt;
  Finding finding = rejection(
      build, *last, say("overrides the {} that {} is written in", needed, build.subject.text()), "");
  finding.basis = Basis::table;
  return finding;
}

/// Adds what a flag's form alone shows, and gives the flags that no test compile may get.
Flags judge_forms(const Build& build, std::vector<Finding>& findings) {
  Flags untried;
  std::optional<Flag> macro_with_value;
  for (const auto& flag : all_flags(build)) {
    if (flag.kind != FlagKind::stray)
      macro_with_value = is_macro_with_value(flag) ? std::optional(flag) : std::nullopt;
    if (const auto needs = march_needs(flag)) add_once(findings[0].evidence, *needs);
    if (may_need_macro_values(build, flag))
      add_once(findings[0].not_judged, {flag.text(), "no test compile is given the values of macros"});
    // A bare word that looks like a file may be another flag's argument, or an object for the linker.
    const bool is_a_bare_word = flag.kind == FlagKind::stray && split(flag.text(), "/.").size() == 1;
    if (is_a_bare_word && macro_with_value && macro_with_value->origin == flag.origin) {
      findings.push_back(cut_off_from(*macro_with_value));
    } else if (is_a_bare_word || (flag.kind == FlagKind::stray && flag.text().starts_with("/arch:"))) {
      findings.push_back(rejection(build, flag, "is not a compiler option, so it is taken for a file",
                                   flag.text() + ": No such file or directory"));
    } else if (flag.kind == FlagKind::glued) {
      findings.push_back(rejection(build, flag, "is one word, and the compiler will not split it", ""));
      if (const auto edits = build.system().flags().split_flag(build, flag); !edits.empty())
        findings.back().fixes = {{"Pass each flag as an option of its own", edits, flag.origin.supplier}};
    } else if (is_ignored_by_compiler(build, flag) && flag.origin.supplier != Supplier::builtin) {
      findings.push_back(rejection(build, flag, "is GCC's, and cl ignores it: use a flag such as /arch:AVX2",
                                   "D9002 : ignoring unknown option"));
      findings.back().status = Status::warn;
    } else if (!is_permitted(build.probes, flag)) {
      // The value of --password goes unnamed.
      const bool is_a_secret = !untried.empty() && is_a_telling_option(untried.back().words.back()) &&
                               !flag.words.back().starts_with('-');
      untried.push_back(flag);
      if (is_a_secret) untried.back().words.back() = masked_secret;
    }
  }
  return untried;
}

Finding judge(const Build& build) {
  std::vector<Finding> findings{{.summary = "The compiler accepts the planned flags"}};
  const Flags untried = judge_forms(build, findings);
  for (const Product product : {Product::result, Product::tools}) {
    if (auto finding = old_standard(build, product)) findings.push_back(std::move(*finding));
  }
  if (!uses_host_compiler(build)) {
    findings[0].summary =
        "No planned flag is known to be wrong; the compiler that the build downloads cannot be asked";
    findings[0].basis = Basis::table;
    add_too_new_marches(build, findings);
    return gravest(findings);
  }

  Host& host = build.probes.host().for_new_question("the variable CCC_OVERRIDE_OPTIONS");
  if (!build.steps.asked_of(host).text("CCC_OVERRIDE_OPTIONS").empty())
    findings[0].not_judged.push_back(
        {"CCC_OVERRIDE_OPTIONS", "it changes Clang's flags, and no test compile gets it"});

  Words unsought;
  add_rejections(build, findings, unsought);
  if (auto finding = refused_macros(build)) findings.push_back(std::move(*finding));
  if (!unsought.empty() && !has(findings, Status::fail, &Finding::status)) {
    throw Unanswered(
        {Cause::untrusted, say("The linker was not given the checkout's -L folders, where {} may be; "
                               "--trust-source allows them",
                               in_prose(unsought))});
  }
  if (!untried.empty()) {
    const bool trust_would_help =
        !build.probes.trusts_checkout() &&
        std::ranges::any_of(untried, [](const Flag& flag) { return flag.kind != FlagKind::unsuitable; });
    findings.push_back(
        {.status = Status::note,
         .summary = say("Not tried, as only flags of known harmless kinds reach a test compile: {}{}",
                        in_prose(texts_of(untried)), trust_would_help ? ". --trust-source allows more" : ""),
         .not_judged = {
             {in_prose(texts_of(untried)), "only flags of known harmless kinds reach a test compile"}}});
  }
  return gravest(findings);
}

}  // namespace

Check check() {
  return {.id = "compiler.flags",
          .question = "Does the compiler accept the planned flags?",
          .method =
              "Compiles an empty program in C and C++ with the flags for the result and for the tools, and "
              "names each that is rejected. Also fails a -std older than the release's and macros that the C "
              "library refuses, and lists the flags that were not tried.",
          .prerequisites = {"compiler.works"},
          .applies = compiles_anything,
          .run = judge,
          .signatures = {unknown_flag, unknown_cpu}};
}

}  // namespace buildcheck::checks::compiler_flags
