#include "checks/declared.hpp"

#include "buildcheck/host/extract.hpp"
#include "buildcheck/probe/header.hpp"
#include "buildcheck/probe/launchers.hpp"
#include "buildcheck/resolve/python.hpp"
#include "buildcheck/resolve/toolchain.hpp"
#include "buildcheck/value/secret.hpp"
#include "checks/site_limits.hpp"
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

using Holds = std::function<bool(const Pattern&)>;

/// How a text falls short of the check's patterns, if it does.
std::optional<std::string> mismatch(const DeclaredCheck& check, const Holds& holds) {
  if (check.forbidden && holds(*check.forbidden))
    return say("{} contains text that this check forbids", check.subject);
  if (check.pattern && !holds(*check.pattern))
    return say("{} lacks the text that this check requires", check.subject);
  return std::nullopt;
}

std::optional<std::string> mismatch(const DeclaredCheck& check, const std::string& text) {
  // What a site forbids may well be a secret, so only a built-in check quotes it.
  const auto found =
      check.forbidden && check.supplier == Supplier::builtin ? check.forbidden->find(text) : std::nullopt;
  if (found) return say("{} holds {}", check.subject, found->groups[0]);
  return mismatch(check, Holds([&](const Pattern& pattern) { return pattern.find(text).has_value(); }));
}

/// For a check of a text that may be secret, which a snapshot is not to hold.
std::optional<std::string> mismatch_unseen(const Build& build, const DeclaredCheck& check,
                                           const std::string& source,
                                           const std::function<Result<std::string>(Host&)>& read) {
  return mismatch(
      check, Holds([&](const Pattern& pattern) {
        const auto search = [&](Host& host) -> Result<bool> {
          const auto text = read(host);
          if (!text) return text.failure();
          return pattern.find(text.value()).has_value();
        };
        return build.probes.host().conclude({source, "holds", pattern.expression()}, search).value();
      }));
}

/// All that is read of a program's output. Each is empty if there is none.
Result<Words> mismatch_and_version(const Build& build, const Probes& probes, const DeclaredCheck& check,
                                   const Program& program) {
  const Launch launch{.probe = "program.output",
                      .inputs = check.arguments,
                      .program = program,
                      .usual_name = ".*",
                      .arguments = check.arguments};
  const auto output =
      probes.run(is_distrusted(build, check) ? without_downloads(launch) : launch, build.shell);
  if (!output) return output.failure();
  if (!output->succeeded()) return failure_of(program, output.value());
  const auto found = check.pattern.value_or(Pattern(R"(\d+(?:\.\d+)+)")).find(output->printed());
  const auto version = found ? Version::parse(found->groups[0]) : std::nullopt;
  return Words{mismatch(check, output->printed()).value_or(""), version ? version->text() : ""};
}

Finding judge_program(const Build& build, const DeclaredCheck& check) {
  const auto program = build.probes.find_program({check.subject, {check.supplier}}, build.shell);
  if (is_missing_or_broken(program)) return fault(check, program.failure().message);
  const bool is_only_looked_up = check.version.empty() && !check.pattern && !check.forbidden &&
                                 check.arguments == DeclaredCheck().arguments;
  if (is_only_looked_up) return {.summary = say("{} is {}", check.subject, program.value())};
  require_harmless_run(build, check, program.value());
  ExtractKey key{"check.program", {program->text(), check.id}};
  append(key.inputs, with_values_masked(check.arguments));
  for (const auto& pattern : {check.pattern, check.forbidden})
    key.inputs.push_back(pattern ? pattern->expression() : "");
  const auto answer = extract<Words>(build.probes.host(), key, [&](Host& host) {
    return mismatch_and_version(build, build.probes.asked_of(host), check, program.value());
  });
  if (is_missing_or_broken(answer)) return fault(check, answer.failure().message);
  if (!answer->at(0).empty()) return fault(check, answer->at(0));
  return judge_version(check, Version::parse(answer->at(1)));
}

Finding judge_file(const Build& build, const DeclaredCheck& check) {
  const Path file = build.subject.checkout.value_or(build.probes.path(".")) / check.subject;
  if (const auto info = build.probes.host().inspect(file); !info) {
    if (!info.is(Cause::absent)) throw Unanswered(info.failure());
    return fault(check, info.failure().message);
  }
  if (check.pattern || check.forbidden || !check.macros.empty()) require_harmless_read(build, check, file);
  if (check.pattern || check.forbidden) {
    if (check.forbidden && check.supplier == Supplier::builtin) {
      const Words found = groups_in_file(build.probes.host(), file,
                                         {"text of " + check.forbidden->expression()}, *check.forbidden)
                              .value_or({});
      if (!found.empty()) return fault(check, say("{} holds {}", check.subject, found[0]));
    }
    const auto read = [&](Host& host) { return host.read(file); };
    if (const auto found = mismatch_unseen(build, check, file.text(), read)) return fault(check, *found);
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
  const Failure not_recorded{Cause::not_recorded,
                             say("The snapshot does not hold the value of {}", check.subject)};
  const auto read_from_environment = [&](Host& host) -> Result<std::string> {
    const std::string value = host.variable(check.subject).value_or(std::string(masked_secret));
    if (value == masked_secret) return not_recorded;
    return value;
  };
  const bool is_masked = setting->value == masked_secret;
  const auto found = is_masked ? mismatch_unseen(build, check, '$' + check.subject, read_from_environment)
                               : mismatch(check, setting->value);
  if (!found && is_masked && !check.version.empty()) throw Unanswered(not_recorded);
  const bool is_a_version = !check.version.empty() && has_version_form(setting->value);
  Finding finding = found
                        ? fault(check, *found)
                        : judge_version(check, is_a_version ? Version::parse(setting->value) : std::nullopt);
  finding.evidence = {say("{} is set in {}", check.subject, setting->origin.place)};
  return finding;
}

/// For a name such as google.protobuf, whose first part may be no package of its own.
bool has_file_for(const Build& build, const Python& python, const std::string& module) {
  const std::size_t dot = module.rfind('.');
  if (dot == std::string::npos) return false;
  Host& host = build.probes.host().for_new_question("the parts of a Python package");
  const auto stem = [](const std::string& entry) { return cut(entry, '.').first; };
  return std::ranges::any_of(python.import_folders, [&](const Path& folder) {
    const Path package = folder / replace_all(module.substr(0, dot), ".", "/");
    return has(host.list(package).value_or({}), module.substr(dot + 1), stem);
  });
}

Finding judge_module(const Build& build, const DeclaredCheck& check) {
  const auto python = selected_python(build);
  if (is_missing_or_broken(python)) return fault(check, python.failure().message);
  const bool is_there =
      python->has_package(check.subject) || has_file_for(build, python.value(), check.subject);
  const std::string package = cut(check.subject, '.').first;
  if (!is_there && python->has_package(package) && check.version.empty())
    return {.summary = say("{} is there", package),
            .not_judged = {{say("whether {} can be imported", check.subject),
                            say("it has no file, and only running {} would tell", package)}}};
  Finding finding = is_there || python->has_package(package)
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
    require_harmless_compile(build, check, compiler, test.flags);
    append(test.flags, builtin_flags(check.flags));
    // A linker script can name any file, so only a target file may give one.
    if (!check.version_script.empty() && check.supplier == Supplier::builtin) {
      test.stage = Stage::link;
      test.version_script = check.version_script;
      test.link_flags = build.system().flags().whole_link_flags(build, compiler, product);
    }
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
      finding.evidence.emplace_back(
          "only tools that run during the build are affected: they get --host_cxxopt, not --cxxopt");
    require_no_withheld_flags(build, Stage::syntax, finding.summary);
    return finding;
  }
  Finding finding{.summary = say("{} compiles the test", identity), .found = identity.text()};
  if (!check.version_script.empty() && check.supplier != Supplier::builtin)
    finding.not_judged = {{"the version_script of " + check.id, "only a built-in check may give one"}};
  return finding;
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
  const std::string summary = check.fix_summary.empty() ? "Fix it" : check.fix_summary;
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
    finding.fixes = {{check.fix_summary.empty() ? "This check gives no fix; ask its author" : summary}};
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
