#include "checks/test_program.hpp"

namespace buildcheck {
namespace {

// It meets the same faults as <iostream> in a third of the time. The C headers and the thread layer are where
// libstdc++ and a foreign C library clash. The symbol is the one by which <iostream> demands, since GCC 13.2,
// that a library as new as its headers is loaded.
constexpr const char* cxx_program = R"(#include <vector>
#include <cctype>
#include <cerrno>
#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <cwchar>
#include <cwctype>
#ifdef __GLIBCXX__
#include <ext/atomicity.h>
#if _GLIBCXX_RELEASE >= 13 && __GLIBCXX__ > 20230428 && defined(_GLIBCXX_SYMVER_GNU) && defined(__ELF__)
__asm__(".globl _ZSt21ios_base_library_initv");
#endif
#endif
int main() {
  std::vector<int> numbers(3, 14);
  int sum = 0;
  for (int number : numbers) sum += number;
  return std::printf("%d", sum) < 0;
}
)";

constexpr const char* c_program = "#include <stdio.h>\nint main(void) { return printf(\"42\") < 0; }\n";

/// The program is run, so it holds none of the user's code.
bool may_join(const DeclaredCheck& check) {
  return check.kind == CheckKind::compile && check.supplier == Supplier::builtin &&
         check.language == Language::cxx && check.flags.empty();
}

}  // namespace

TestCompile test_program(const Build& build, const Compiler& compiler, Product product) {
  const bool is_cxx = build.needs.compiler.compiles_cxx;
  return {.probe = "compiler.runs-a-program",
          .language = compiled_language(build, Language::cxx),
          .stage = Stage::run,
          .standard = is_cxx ? build.needs.compiler.standard : "",
          .code = is_cxx ? cxx_program : c_program,
          .flags = accepted_flags(build, compiler, product, Language::cxx),
          .link_flags = build.system().flags().whole_link_flags(build, compiler, product)};
}

Words checks_passed_at_once(const Build& build, const Compiler& compiler, Product product) {
  if (!build.needs.compiler.compiles_cxx) return {};
  // Headers would lend their names to the code after them. So code that includes any comes last, and only
  // once.
  std::string without_headers;
  std::string with_headers;
  Words ids;
  for (const auto& check : build.needs.checks) {
    const bool has_headers = contains(check.code, "#include");
    if (!may_join(check) || (has_headers && !with_headers.empty())) continue;
    (has_headers ? with_headers : without_headers) += check.code + '\n';
    ids.push_back(check.id);
  }
  if (ids.empty()) return {};

  TestCompile test = test_program(build, compiler, product);
  test.code = without_headers + with_headers + test.code;
  test.is_shortcut = true;
  const auto output = compile(build.probes, compiler, test);
  if (output.is(Cause::not_recorded) || output.is(Cause::broken)) return {};
  return output->succeeded() && output->out == test_program_output ? ids : Words{};
}

}  // namespace buildcheck
