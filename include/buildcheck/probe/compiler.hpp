#pragma once

#include "buildcheck/probe/flags.hpp"
#include "buildcheck/value/version.hpp"

namespace buildcheck {

/// A compiler, with the variables that the build would run it under.
struct Compiler {
  Program program;
  Variables variables;
};

struct CompilerIdentity {
  /// "gcc", "clang", "msvc" or "clang-cl".
  std::string family;
  Version version;
  /// Clang borrows libstdc++ from one of the GCC installations that it finds.
  std::optional<Path> chosen_gcc;
  std::vector<Path> found_gccs;

  /// The version of GCC whose libstdc++ it uses.
  std::optional<Version> libstdcxx() const;
  /// "Clang 18.1.8".
  std::string text() const;
};

enum class Language { c, cxx, hip, cuda };

/// How far a test compile goes. With `folders` it only says where it looks for its tools.
enum class Stage { folders, macros, syntax, object, link, run };

/// What to try. compile() spells it for the compiler, and leaves out the flags that are not permitted.
struct TestCompile {
  /// Its stable name, as in ProbeKey. Empty if the code is the user's, and so is what tells it from others.
  std::string probe;
  Language language = Language::cxx;
  Stage stage = Stage::syntax;
  /// "c++17". The flags may override it.
  std::string standard;
  std::string code;
  Flags flags;
  Flags link_flags;
  /// If it is set, a shared library is linked with this as its version script.
  std::string version_script;
  /// As in the request.
  bool is_shortcut = false;
};

/// Does a test compile that goes as far as `stage` get this flag?
bool is_given_at(const Probes& probes, const Flag& flag, Stage stage);

Result<RunOutput> compile(const Probes& probes, const Compiler& compiler, const TestCompile& test);
Result<CompilerIdentity> identify(const Probes& probes, const Compiler& compiler, const Flags& flags = {});

/// False only if the compiler is sure not to find ld.NAME. Unlike a link that fails, the answer can be
/// cached.
bool may_find_linker(const Probes& probes, const Compiler& compiler, const std::string& name);

/// A pattern for the names of a driver of GCC's kind, nvcc, and the programs that those start.
std::string toolchain_programs();

/// A program that does nothing, for trying flags.
TestCompile empty_program(Language language, Stage stage, const Flags& flags);
/// Has the compiler list the macros that it defines with these flags.
TestCompile macro_list(const Flags& flags);

struct RejectedFlag {
  Flag flag;
  std::string complaint;
};

struct SortedFlags {
  Flags accepted;
  std::vector<RejectedFlag> rejected;
};

/// Tries the permitted flags on an empty program. `stage` is `syntax` for compile flags and `link` for link
/// flags.
Result<SortedFlags> sort_flags(const Probes& probes, const Compiler& compiler, const Flags& flags,
                               Language language, Stage stage = Stage::syntax);

/// The same compiler's driver for a language: g++-12 for gcc-12, and the other way round.
Path driver_for(const Probes& probes, const Path& compiler, Language language);

/// Each GCC and Clang on PATH or where distributions put them, once.
std::vector<Program> installed_compilers(const Probes& probes, const Variables& variables);

}  // namespace buildcheck
