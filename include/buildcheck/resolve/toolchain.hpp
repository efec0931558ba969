#pragma once

#include "buildcheck/resolve/build.hpp"

namespace buildcheck {

const CompilerRoute& compiler_route(const Build& build);
/// The language itself, or the other one if the project has only that.
Language compiled_language(const Build& build, Language language);
bool compiles_anything(const Build& build);
/// Does the build use a compiler of this host, and not one that it downloads?
bool uses_host_compiler(const Build& build);

bool has_foreign_toolchain(const Build& build);

struct CompilerChoice {
  /// The variable that names the compiler. If none is set, the route's last one.
  std::string variable;
  /// The program, then any flags.
  Setting setting;
  /// No variable is set, so the build takes its usual compiler.
  bool is_default = true;
};

CompilerChoice compiler_choice(const Build& build, Language language = Language::cxx);
/// The compiler, then its own flags.
Words compiler_words(const Build& build, Language language);
Result<Compiler> selected_compiler(const Build& build, Language language = Language::cxx);
/// "/usr/bin/gcc, as CC says (.bazelrc:3)".
std::string describe_compiler(const Build& build, Language language = Language::cxx);

Flags compile_flags(const Build& build, Product product, Language language);
Flags link_flags(const Build& build, Product product);
/// For both products, in every language, and for linking.
Flags all_flags(const Build& build);

/// Does -march=native come last among the -march flags?
bool is_native(const Flags& flags);

/// cl passes over GCC's -m flags with a warning.
bool is_ignored_by_compiler(const Build& build, const Flag& flag);

struct Features {
  Words features;
  Basis basis;
};

/// The x86 features that the flags turn on, by the compiler's word or else a table's.
Features features_turned_on(const Build& build, const Flags& flags);

/// The planned flags that the compiler takes, so that a bad flag fails only the check of flags.
Flags accepted_flags(const Build& build, const Compiler& compiler, Product product, Language language);

/// Ends the check as untrusted if its failed test was run without a flag that picks other headers or, from
/// `Stage::object` on, other tools: with that flag the test might have passed.
void require_no_withheld_flags(const Build& build, Stage stage, const std::string& failure);

}  // namespace buildcheck
