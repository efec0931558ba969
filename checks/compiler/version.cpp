#include "buildcheck/check.hpp"
#include "buildcheck/resolve/toolchain.hpp"

namespace buildcheck::checks::compiler_version {
namespace {

const Signature too_old{
    .symptom = "Unsupported GCC version",
    .reason = "The compiler is older than this release needs",
    .advice = "Use one from the release's tested configurations",
    .variants = {"Unsupported Clang version", "Unsupported AppleClang version",
                 "C++ versions less than C++…are not supported", "This package requires GCC…or higher",
                 "or newer is required to compile"}};

bool is_tested(const CompilerNeeds& needs, const CompilerIdentity& identity) {
  const CompilerRange& range = needs.range_of(identity.family);
  return !range.tested.empty() && range.tested.takes(identity.version);
}

Finding judge(const Build& build) {
  const CompilerIdentity identity = identify(build.probes, selected_compiler(build).value()).value();
  const CompilerRange& range = build.needs.compiler.range_of(identity.family);
  const std::string release = build.subject.text();
  Finding finding{.summary = say("{} suits {}", identity, release),
                  .brief = lowercase(identity.text()),
                  .found = identity.version.text(),
                  .required = range.tested.empty() ? range.required.text() : range.tested.text(),
                  .basis = Basis::table,
                  .evidence = {"the compiler is " + describe_compiler(build)}};
  if (!range.required.takes(identity.version)) {
    finding.status = Status::fail;
    finding.basis = basis_of(range.required.origin);
    finding.required = range.required.text();
    finding.summary = say("{} cannot build {}, which needs {}", identity, release, range.required.in_words());
  } else if (range.tested.empty()) {
    finding.status = Status::warn;
    finding.summary = say("{} is not known to build with {}", release, identity);
  } else if (!range.tested.takes(identity.version)) {
    finding.status = Status::warn;
    finding.summary = say("{} is {} than those known to build {} ({})", identity,
                          range.tested.is_exceeded_by(identity.version) ? "newer" : "older", release,
                          range.tested.in_words());
  } else {
    return finding;
  }
  finding.candidates = other_compilers(build);
  finding.fixes = install_compiler(build);
  append(finding.fixes,
         other_release(build, [&](const Needs& needs) { return is_tested(needs.compiler, identity); }));
  return finding;
}

}  // namespace

Check check() {
  return {
      .id = "compiler.version",
      .question = "Is the compiler in this release's range?",
      .method =
          "Reads the version from the compiler's own macros. Fails where it is known not to build the "
          "release, and warns where it is only untested.",
      .prerequisites = {"compiler.selected"},
      .applies =
          [](const Build& build) {
            return uses_host_compiler(build) &&
                   !(build.needs.compiler.gcc.tested.empty() && build.needs.compiler.clang.tested.empty()) &&
                   compiler_route(build).family != "msvc";
          },
      .run = judge,
      .signatures = {too_old}};
}

}  // namespace buildcheck::checks::compiler_version
