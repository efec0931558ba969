#include "buildcheck/check.hpp"
#include "buildcheck/resolve/toolchain.hpp"
#include "checks/test_program.hpp"

namespace buildcheck::checks::compiler_works {
namespace {

const Signature no_cxx_compiler{.symptom = "cannot execute…cc1plus",
                                .reason = "GCC is installed without its C++ compiler",
                                .advice = "Install the g++ of the same version",
                                .variants = {"error trying to exec…cc1plus"}};
const Signature no_c_library{
    .symptom = "fatal error: stdio.h: No such file",
    .reason = "The C library's development files are missing, or lie outside the compiler's sysroot",
    .advice = "Install them, or use the compiler that goes with them",
    .variants = {"fatal error: 'stdio.h' file not found", "fatal error: 'features.h' file not found",
                 "cannot find crt1.o", "cannot find Scrt1.o", "cannot open Scrt1.o",
                 "cannot open /lib64/libc.so.6", "cannot find /lib64/libc.so.6",
                 "Cannot find symbol UINT64_MAX"}};
const Signature no_linker{.symptom = "invalid linker name in argument",
                          .reason = "The linker that the build asks for is not installed",
                          .advice = "Install it, or choose another with -fuse-ld",
                          .variants = {"fatal error: cannot find 'ld'"}};
const Signature old_runtime{
    .symptom = "version `GLIBCXX_…' not found",
    .reason = "A program of the build loads an older libstdc++ than it was built with",
    .advice = "Link with an rpath to the compiler's own, or use the system's compiler",
    .variants = {"version `CXXABI_…' not found", "undefined reference to…@GLIBCXX_3"}};
const Signature broken{.symptom = "is not able to compile a simple test program",
                       .reason = "The compiler cannot build a simple program",
                       .advice = "Fix the error that the compiler prints below that line",
                       .is_vague = true};

/// Whichever header a file includes first is the one that is named.
Words missing_headers() {
  Words messages{"c++config.h: No such file or directory", "cannot find -lstdc++",
                 "unable to find library -lstdc++"};
  for (const auto& header :
       split("algorithm array atomic cassert cctype cerrno cfloat chrono climits cmath cstdarg cstddef "
             "cstdint cstdio cstdlib cstring exception functional iosfwd limits map memory new string "
             "type_traits utility vector bits/c++config.h"))
    append(messages,
           {say("fatal error: '{}' file not found", header), say("fatal error: {}: No such file", header)});
  return messages;
}

const Signature no_cxx_library{
    .symptom = "fatal error: 'iostream' file not found",
    .reason =
        "The compiler finds no C++ library. Clang takes the newest GCC installation, even one with no C++ "
        "headers",
    .advice = "Install the libstdc++ development package of the GCC that clang -v selects",
    .variants = missing_headers()};

void blame_linker(const Build& build, const Compiler& compiler, const TestCompile& test, Finding& finding) {
  const Path& driver = compiler.program.path;
  if (!build.system().flags().habits().links_cxx_library && contains(finding.symptom, "std::") &&
      driver_for(build.probes, driver, Language::cxx) != driver) {
    finding.summary += say(" links no C++ library, as {} is its driver for C", driver.name());
    if (auto fix = use_compiler(build, compiler.program)) finding.fixes = {std::move(*fix)};
    return;
  }
  std::string linker = "bfd";
  Flags naming_a_linker;
  for (const auto& flag : test.link_flags) {
    if (!flag.text().starts_with("-fuse-ld=")) continue;
    linker = cut(flag.text(), '=').second;
    naming_a_linker.push_back(flag);
  }
  finding.summary += say(" cannot link with ld.{}", linker);
  for (const auto& flag : naming_a_linker)
    add_once(finding.evidence, Evidence(say("{} comes from {}", flag, flag.origin.place)));
  for (const std::string other : {"lld", "gold", "bfd"}) {
    if (other == linker) continue;
    finding.candidates.push_back({"Link with ld." + other, build.system().flags().choose_linker(
                                                               build, naming_a_linker, "-fuse-ld=" + other)});
  }
  finding.fixes = install(build, "Install ld." + linker,
                          {has(Words{"lld", "gold", "mold"}, linker) ? linker : "binutils"});
}

void blame_loader(const Build& build, const Compiler& compiler, const CompilerIdentity& identity,
                  Finding& finding) {
  finding.summary +=
      " builds programs that do not start: they load another libstdc++ than they were built with";
  for (const auto& prefix : {build.probes.real(compiler.program.path).parent().parent(),
                             identity.chosen_gcc.value_or(Path{}).parent().parent().parent().parent()}) {
    for (const char* name : {"lib64", "lib"}) {
      if (!prefix.is_absolute() || !build.probes.exists(prefix / name / "libstdc++.so.6")) continue;
      const std::string flag = "-Wl,-rpath," + (prefix / name).text();
      finding.candidates.push_back({say("Link with an rpath, so that they load it from {}", prefix / name),
                                    add_flags(build, FlagUse::link, {flag})});
    }
  }
}

Flags flags_for_libcxx(const Build& build) {
  Flags flags = all_flags(build);
  std::erase_if(flags, [](const Flag& flag) { return flag.text() != "-stdlib=libc++"; });
  return flags;
}

Finding diagnose(const Build& build, const Compiler& compiler, const TestCompile& test,
                 const RunOutput& output) {
  const CompilerIdentity identity = identify(build.probes, compiler, of_kind(test.flags, FlagKind::toolchain))
                                        .value_or(identify(build.probes, compiler).value());
  const std::string library = identity.libstdcxx() ? std::to_string(identity.libstdcxx()->part(0)) : "";
  Finding finding{.status = Status::fail,
                  .summary = identity.text(),
                  .evidence = {"the compiler is " + describe_compiler(build)},
                  .symptom = complaint(output)};
  if (identity.chosen_gcc)
    finding.evidence.emplace_back(say("it takes libstdc++ from {}", *identity.chosen_gcc));
  const auto printed = [&](const char* pattern) {
    return Pattern(pattern).find(output.printed()).has_value();
  };

  if (build.os().compiles_with_cl()) {
    finding.summary += output.step > 0 ? " builds programs that do not run"
                                       : " cannot build a program that uses the standard library";
  } else if (output.step > 0 && printed("GLIBCXX|CXXABI|shared librar")) {
    blame_loader(build, compiler, identity, finding);
  } else if (output.step > 0) {
    finding.summary += " builds programs that do not run";
  } else if (const Flags libcxx = flags_for_libcxx(build);
             !libcxx.empty() && printed("file not found|find (library )?-lc\\+\\+")) {
    finding.summary += " finds no libc++, which -stdlib=libc++ asks for";
    finding.fixes =
        install(build, "Install it", {say("libc++@{}", identity.version.part(0))}, compiler.program.path);
    finding.fixes.push_back(remove_flags(build, libcxx));
  } else if (printed("(cannot execute|trying to exec) \\S*cc1plus.*No such file|cannot execute 'cc1plus'$")) {
    finding.summary += " has no C++ compiler beside it";
    finding.fixes = install(build, "Install g++", {"gcc@" + library}, compiler.program.path);
  } else if (printed(
                 R"((vector|c\+\+config\.h)'?:? (file not found|No such file)|find (library )?-lstdc\+\+)")) {
    finding.summary += say(" finds no C++ library: the development files of libstdc++{} are missing",
                           library.empty() ? "" : ' ' + library);
    finding.fixes = install(build, "Install them", {library.empty() ? "g++" : "libstdc++@" + library},
                            compiler.program.path);
  } else if (printed(R"(\.h'?:? (file not found|No such file)|(find|open) S?crt\w\.o)")) {
    finding.summary += " finds no C library: its development files are missing";
    finding.fixes = install(build, "Install them", {"libc"}, compiler.program.path);
  } else if (printed(R"((unrecognized|invalid value).*-std=)")) {
    finding.summary += say(" does not know -std={}", test.standard);
  } else if (printed(R"(invalid linker name|cannot find '?ld|collect2|linker command failed|-fuse-ld)")) {
    blame_linker(build, compiler, test, finding);
  } else {
    finding.summary += test.language == Language::c ? " cannot compile a plain C program"
                                                    : say(" cannot compile a program that uses libstdc++{}",
                                                          library.empty() ? "" : ' ' + library);
    if (identity.family == "clang" && identity.libstdcxx() > Version{14}) {
      finding.fixes = install(
          build, "Install an older libstdc++, then run buildcheck again for the options that select it",
          {"libstdc++@14"}, compiler.program.path);
    }
  }
  append(finding.candidates, other_libraries(build, identity));
  append(finding.candidates, other_compilers(build));
  if (finding.fixes.empty()) finding.fixes = install_compiler(build);
  return finding;
}

Finding judge_product(const Build& build, const Compiler& compiler, Product product) {
  const TestCompile test = test_program(build, compiler, product);
  const auto result = checks_passed_at_once(build, compiler, product).empty()
                          ? compile(build.probes, compiler, test)
                          : RunOutput{.out = test_program_output};
  // A program that was built and cannot even be started lacks its loader.
  const RunOutput output = result.is(Cause::broken)
                               ? RunOutput{.step = 1, .exit_code = 1, .err = result.failure().message}
                               : result.value();
  if (output.step == 0 && output.signal != 0) throw Unanswered(failure_of(compiler.program, output));
  if (output.succeeded() && test.stage != Stage::run)
    return {.summary =
                say("{} builds a program for another machine", identify(build.probes, compiler).value())};
  if (!output.succeeded() || output.out != test_program_output)
    return diagnose(build, compiler, test, output);

  if (build.system().flags().habits().runs_tools_without_variables &&
      compiler.variables.find("LD_LIBRARY_PATH")) {
    Compiler bare = compiler;
    bare.variables.set("LD_LIBRARY_PATH", {});
    const auto without = compile(build.probes, bare, test);
    if (without && without->step > 0 && !without->succeeded()) {
      Finding finding = diagnose(build, compiler, test, without.value());
      finding.status = Status::warn;
      finding.evidence.emplace_back(
          "they start only with your LD_LIBRARY_PATH, which not every step of the build gets");
      return finding;
    }
  }
  std::vector<Evidence> evidence;
  Flags tried = test.link_flags;
  std::erase_if(tried, [&](const Flag& flag) { return !is_given_at(build.probes, flag, test.stage); });
  if (!tried.empty()) evidence.emplace_back(say("linked with {}", join(texts_of(tried))));
  return {.summary = say("{} compiles, links and runs a {} program", identify(build.probes, compiler).value(),
                         !test.standard.empty()         ? test.standard
                         : test.language == Language::c ? "C"
                                                        : "C++"),
          .evidence = evidence};
}

Finding judge(const Build& build) {
  const Compiler compiler = selected_compiler(build).value();
  // cl is known by its folder, so nothing has started it yet.
  if (const auto started = build.os().compiles_with_cl()
                               ? compile(build.probes, compiler, {.probe = "compiler.starts"})
                               : RunOutput{};
      is_missing_or_broken(started))
    return {.status = Status::fail, .summary = started.failure().message, .fixes = install_compiler(build)};
  Finding finding = judge_product(build, compiler, Product::result);
  if (finding.status == Status::pass) {
    const Finding tools = judge_product(build, compiler, Product::tools);
    if (tools.status != Status::pass) {
      finding = tools;
      finding.evidence.emplace_back("only with the flags for the tools that run during the build");
    }
  }
  if (finding.status == Status::fail) require_no_withheld_flags(build, Stage::run, finding.summary);
  return finding;
}

}  // namespace

Check check() {
  return {.id = "compiler.works",
          .question = "In the build's environment, does it compile, link and run a standard-library program?",
          .method =
              "Builds and runs a small program at the release's C++ standard, with the planned headers, "
              "C++ library and linker, for the result and for the tools. Other libraries are only linked, by "
              "compiler.flags.",
          .prerequisites = {"compiler.selected"},
          .applies = uses_host_compiler,
          .run = judge,
          .signatures = {no_cxx_library, no_cxx_compiler, no_c_library, no_linker, old_runtime, broken},
          .is_slow = true};
}

}  // namespace buildcheck::checks::compiler_works
