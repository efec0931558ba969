#include "buildcheck/check.hpp"
#include "buildcheck/resolve/python.hpp"
#include "buildcheck/resolve/toolchain.hpp"

namespace buildcheck::checks::python_libstdcxx {
namespace {

const Signature old_library{.symptom = "ImportError: … version `GLIBCXX_…' not found",
                            .reason = "Python loads a libstdc++ of its own that is older than the compiler's",
                            .advice = "With conda, update libstdcxx-ng"};

/// The newest symbol version in each GCC's libstdc++, from "ABI Policy and Guidelines" in its manual.
std::string symbol_version_of(const Version& gcc) {
  static const std::map<Version, int> last_part{
      {{0}, 19},    {{5}, 21},  {{6}, 22},  {{7}, 23},  {{7, 2}, 24},  {{8}, 25},  {{9}, 26},
      {{9, 3}, 28}, {{11}, 29}, {{12}, 30}, {{13}, 31}, {{13, 2}, 32}, {{14}, 33}, {{15}, 34}};
  return say("GLIBCXX_3.4.{}", std::prev(last_part.upper_bound(gcc))->second);
}

/// Red Hat's toolsets link what the system's libstdc++ lacks into each program.
bool links_it_statically(const Build& build, const Compiler& compiler) {
  return contains(build.probes.real(compiler.program.path).text(), "toolset-") ||
         has(texts_of(link_flags(build, Product::result)), "-static-libstdc++");
}

Finding judge(const Build& build) {
  const auto python = selected_python(build);
  if (is_missing_or_broken(python)) return {.summary = "No Python is here to load the result"};
  const Path library = python->prefix / "lib/libstdc++.so.6";
  if (python->prefix == build.probes.path("/usr") || !build.probes.exists(library)) {
    return {.summary = say("Python {} loads the system's libstdc++", python->minor())};
  }
  const Compiler selected = selected_compiler(build).value();
  const CompilerIdentity compiler = identify(build.probes, selected).value();
  if (!compiler.libstdcxx() || links_it_statically(build, selected))
    return {.summary = say("What {} builds needs no newer libstdc++ to load", compiler)};
  const int gcc = compiler.libstdcxx()->part(0);
  Finding finding{.summary = say("The libstdc++ of Python {} is as new as the compiler's", python->minor()),
                  .found = build.probes.real(library).name(),
                  .required = symbol_version_of(*compiler.libstdcxx()),
                  .basis = Basis::table,
                  .evidence = {say("{} loads {}", python->program, library),
                               "the compiler is " + describe_compiler(build)}};
  if (build.probes.host().search(library, finding.required).value()) return finding;
  finding.status = Status::warn;
  finding.summary =
      say("Python {} loads a libstdc++ of its own that lacks {}, which code built with libstdc++ {} may need",
          python->minor(), finding.required, gcc);
  finding.symptom = replace_all(old_library.symptom, "GLIBCXX_…", finding.required);
  finding.fixes = {
      {"Update it",
       {Install{PackageManager::conda, {"--prefix", python->prefix.text(), say("libstdcxx-ng>={}", gcc)}}}}};
  return finding;
}

}  // namespace

Check check() {
  return {.id = "python.libstdcxx",
          .question =
              "Will the libstdc++ that this Python loads (conda's) carry what the compiler's output needs?",
          .method =
              "Where Python brings a libstdc++ of its own, looks in it for the newest symbol version of the "
              "compiler's.",
          .prerequisites = {"compiler.selected", "python.version"},
          .applies =
              [](const Build& build) {
                return uses_host_compiler(build) && !build.os().compiles_with_cl() &&
                       !build.needs.python.programs.empty();
              },
          .run = judge,
          .signatures = {old_library}};
}

}  // namespace buildcheck::checks::python_libstdcxx
