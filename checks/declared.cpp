#include "checks/declared.hpp"

#include "buildcheck/probe/header.hpp"
#include "buildcheck/resolve/python.hpp"
#include "buildcheck/resolve/toolchain.hpp"
#include "checks/test_program.hpp"

namespace buildcheck {
namespace {

Finding fault(const DeclaredCheck& check, const std::string& found) {
  return {.status = check.status,
          .summary = check.problem.empty() ? found : say("{}: {}", found, check.problem),
          .symptom = check.symptom};
}

Finding judge_version(const DeclaredCheck& check, const std::optional<Version>& version) {
  if (check.version.empty())
    return {.summary = say("{} is there", check.subject), .found = version ? version->text() : ""};
  if (!version)
    throw Unanswered({Cause::unparsable, say("{} is there, but gives no version", check.subject)});
  const std::string found = say("{} is {}", check.subject, *version);
  Finding finding = check.version.takes(*version)
                        ? Finding{.summary = found}
                        : fault(check, say("{}, not {}", found, check.version.in_words()));
  finding.found = version->text();
  finding.required = check.version.text();
  return finding;
}

std::optional<Finding> mismatch(const DeclaredCheck& check, const std::string& text) {
  if (const auto found = check.forbidden ? check.forbidden->find(text) : std::nullopt) {
    // What a site forbids may well be a secret.
    return fault(check, say("{} holds {}", check.subject,
                            check.supplier == Supplier::builtin ? found->groups[0] : "what it must not"));
  }
  if (check.pattern && !check.pattern->find(text))
    return fault(check, say("{} does not hold what it should", check.subject));
  return std::nullopt;
}

Finding judge_program(const Build& build, const DeclaredCheck& check) {
  const auto program = build.probes.find_program({check.subject, {check.supplier}}, build.shell);
  if (is_missing_or_broken(program)) return fault(check, program.failure().message);
  const bool is_only_looked_up = check.version.empty() && !check.pattern && !check.forbidden &&
                                 check.arguments == DeclaredCheck().arguments;
  if (is_only_looked_up) return {.summary = say("{} is {}", check.subject, program.value())};
  // With other arguments, a shell or an interpreter would run what the checkout says.
  const bool asks_only_the_version = has(Words{"--version", "-version", "-V"}, join(check.arguments));
  if (check.supplier == Supplier::checkout && !asks_only_the_version && !build.probes.trusts_checkout())
    throw Unanswered({Cause::untrusted,
                      say("{} was not run, since the checkout gives its arguments; --trust-source allows it",
                          program.value())});
  const auto output = build.probes.run({.probe = "program.output",
                                        .inputs = check.arguments,
                                        .program = program.value(),
                                        .usual_name = ".*",
                                        .arguments = check.arguments},
                                       build.shell);
  const auto ran = output && !output->succeeded() ? failure_of(program.value(), output.value()) : output;
  if (is_missing_or_broken(ran)) return fault(check, ran.failure().message);
  if (const auto finding = mismatch(check, ran->printed())) return *finding;
  const auto found = check.pattern.value_or(Pattern(R"(\d+(?:\.\d+)+)")).find(ran->printed());
  return judge_version(check, found ? Version::parse(found->groups[0]) : std::nullopt);
}

Finding judge_file(const Build& build, const DeclaredCheck& check) {
  const Path file = build.subject.checkout.value_or(build.probes.path(".")) / check.subject;
  if (const auto info = build.probes.host().inspect(file); !info) {
    if (!info.is(Cause::absent)) throw Unanswered(info.failure());
    return fault(check, info.failure().message);
  }
  if (check.pattern || check.forbidden) {
    if (const auto finding = mismatch(check, build.probes.host().read(file).value())) return *finding;
  }
  if (check.macros.empty()) return judge_version(check, std::nullopt);
  const auto version = read_version_macros(build.probes, file, check.macros);
  return version.is(Cause::unparsable) ? fault(check, version.failure().message)
                                       : judge_version(check, version.value());
}

Finding judge_variable(const Build& build, const DeclaredCheck& check) {
  const auto setting = build.setup.find(check.subject);
  if (!setting) {
    const std::string unset = say("{} is not set", check.subject);
    return check.forbidden && !check.pattern ? Finding{.summary = unset} : fault(check, unset);
  }
  if (setting->value == "***" && (check.pattern || check.forbidden || !check.version.empty()))
    throw Unanswered({Cause::not_recorded, say("The snapshot does not hold the value of {}", check.subject)});
  Finding finding = mismatch(check, setting->value).value_or(Finding{});
  if (finding.status == Status::pass)
    finding = judge_version(check, check.version.empty() ? std::nullopt : Version::parse(setting->value));
  finding.evidence = {say("{} is set in {}", check.subject, setting->origin.place)};
  return finding;
}

Finding judge_module(const Build& build, const DeclaredCheck& check) {
  const auto python = selected_python(build);
  if (is_missing_or_broken(python)) return fault(check, python.failure().message);
  Finding finding = python->has_package(check.subject) || python->has_package(cut(check.subject, '.').first)
                        ? judge_version(check, python->package_version(check.subject))
                        : fault(check, say("Python {} has no {}", python->minor(), check.subject));
  if (finding.status != Status::pass)
    finding.fixes = {pip_install(python.value(), {check.subject + check.version.for_pip()})};
  return finding;
}

Finding judge_flag(const Build& build, const DeclaredCheck& check) {
  Flags flags = compile_flags(build, Product::result, Language::cxx);
  append(flags, link_flags(build, Product::result));
  std::erase_if(flags, [&](const Flag& flag) { return !check.forbidden.value().matches(flag.text()); });
  if (flags.empty()) return {.summary = "No such flag is planned"};
  Finding finding = fault(check, say("The build uses {}", in_prose(texts_of(flags))));
  finding.fixes = {remove_flags(build, flags)};
  return finding;
}

Flags own_flags(const Build& build, const DeclaredCheck& check) {
  if (check.supplier != Supplier::checkout || build.probes.trusts_checkout())
    return builtin_flags(check.flags);
  std::vector<Setting> words;
  words.reserve(check.flags.size());
  for (const auto& word : check.flags) words.push_back({word, {check.supplier}});
  Flags flags = classify_flags(words, build.os().flag_syntax);
  for (const auto& flag : flags) {
    if (!is_permitted(build.probes, flag))
      throw Unanswered(
          {Cause::untrusted,
           say("It was not tried, since the checkout gives it {}; --trust-source allows it", flag)});
  }
  return flags;
}

Finding judge_compile(const Build& build, const DeclaredCheck& check) {
  const Compiler compiler = selected_compiler(build).value();
  const CompilerIdentity identity = identify(build.probes, compiler).value();
  for (const Product product : {Product::result, Product::tools}) {
    if (product == Product::tools && !check.in_tools) continue;
    if (check.supplier == Supplier::builtin && has(checks_passed_at_once(build, compiler, product), check.id))
      continue;
    TestCompile test{.probe = check.supplier == Supplier::builtin ? check.probe : "",
                     .language = check.language,
                     .standard = check.language == Language::cxx ? build.needs.compiler.standard : "",
                     .code = check.code,
                     .flags = accepted_flags(build, compiler, product, check.language)};
    // Unless the fault is a warning, only the toolchain matters, and then one compile often serves both
    // products.
    if (check.flags.empty())
      std::erase_if(test.flags, [](const Flag& flag) { return flag.kind == FlagKind::ordinary; });
    append(test.flags, own_flags(build, check));
    const RunOutput output = compile(build.probes, compiler, test).value();
    if (output.succeeded()) continue;
    if (output.signal != 0 || (check.pattern && !check.pattern->find(output.printed()))) {
      throw Unanswered({Cause::unparsable, say("the test failed for another reason: {}", complaint(output))});
    }
    Finding finding = fault(check, "");
    finding.summary =
        say("{} {}", identity, check.problem.empty() ? "cannot compile the test" : check.problem);
    finding.found = identity.text();
    finding.evidence = {"the compiler is " + describe_compiler(build),
                        "the test compile printed: " + complaint(output)};
    if (product == Product::tools)
      finding.evidence.emplace_back("only the tools are hit: they get --host_cxxopt, not --cxxopt");
    require_no_withheld_flags(build, Stage::syntax, finding.summary);
    return finding;
  }
  return {.summary = say("{} compiles the test", identity), .found = identity.text()};
}

Finding judge_kind(const Build& build, const DeclaredCheck& check) {
  switch (check.kind.value()) {
    case CheckKind::program: return judge_program(build, check);
    case CheckKind::file: return judge_file(build, check);
    case CheckKind::variable: return judge_variable(build, check);
    case CheckKind::module: return judge_module(build, check);
    case CheckKind::flag: return judge_flag(build, check);
    case CheckKind::compile: break;
  }
  return judge_compile(build, check);
}

Finding judge(const Build& build, const DeclaredCheck& check) {
  Finding finding = judge_kind(build, check);
  if (finding.status == Status::pass) return finding;
  const std::string summary = check.fix_summary.empty() ? "Mend it" : check.fix_summary;
  // Where the table offers a choice, only the options that work are shown.
  for (const auto& options : check.fix_options) {
    (check.fix_options.size() > 1 ? finding.candidates : finding.fixes)
        .push_back({summary, option_edits(build, options)});
  }
  if (!check.fix_flags.empty())
    finding.fixes.push_back({summary, add_flags(build, FlagUse::cxx, check.fix_flags)});
  if (!check.fix_line.empty()) finding.fixes.push_back({summary, {ShellLine{check.fix_line}}});
  if (!check.fix_packages.empty())
    append(finding.fixes, install(build, check.fix_options.empty() ? summary : "Or install what is missing",
                                  check.fix_packages));
  if (check.try_other_compilers) {
    append(finding.candidates, other_compilers(build));
    append(finding.fixes, install_compiler(build));
  }
  if (finding.fixes.empty() && is_problem(finding.status))
    finding.fixes = {
        {check.fix_summary.empty() ? "Ask whoever wrote this check, which gives no fix" : summary}};
  for (auto* fixes : {&finding.fixes, &finding.candidates}) {
    for (auto& fix : *fixes) fix.supplier = std::max(fix.supplier, check.supplier);
  }
  return finding;
}

std::string advice_of(const DeclaredCheck& check) {
  if (check.fix_summary.empty()) return "Build with a compiler that this release was tested with";
  Words options;
  for (const auto& choice : check.fix_options) options.push_back(join(choice));
  const std::string words = join(check.fix_flags) + in_prose(options, "or") + check.fix_line;
  return words.empty() ? check.fix_summary : say("{}: {}", check.fix_summary, words);
}

std::string method_of(const DeclaredCheck& check) {
  static const Words methods{"Looks the program up on PATH, and asks for its version.",
                             "Reads the file.",
                             "Reads the variable as the build sees it.",
                             "Asks the build's Python.",
                             "Compiles a few lines that show the fault, with the build's compiler and flags.",
                             "Looks through the planned flags."};
  return methods.at(static_cast<std::size_t>(check.kind.value())) +
         (check.source.empty() ? "" : " Source: " + check.source);
}

}  // namespace

Check declared_check(const DeclaredCheck& declared) {
  const bool compiles = declared.kind == CheckKind::compile;
  return {.id = declared.id,
          .question = declared.question,
          .method = method_of(declared),
          .prerequisites = compiles ? Words{"compiler.works"} : Words{},
          .applies =
              [id = declared.id, compiles](const Build& build) {
                return has(build.needs.checks, id, &DeclaredCheck::id) &&
                       (!compiles || uses_host_compiler(build));
              },
          .run =
              [id = declared.id](const Build& build) {
                return judge(build, *std::ranges::find(build.needs.checks, id, &DeclaredCheck::id));
              },
          .signatures = {{declared.symptom, (compiles ? "The compiler " : "") + declared.problem,
                          advice_of(declared), declared.other_symptoms}}};
}

}  // namespace buildcheck
