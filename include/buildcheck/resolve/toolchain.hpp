#pragma once

#include "buildcheck/resolve/build.hpp"

namespace buildcheck {

/// Tools that run during the build are compiled with flags of their own.
enum class Product { result, tools };

const CompilerRoute& compiler_route(const Build& build);
/// Does the build use a compiler of this host, and not one that it downloads?
bool uses_host_compiler(const Build& build);

/// The compiler's name or path as the build gets it. Its origin has no place if it is the route's default.
Setting compiler_setting(const Build& build);
Result<Compiler> selected_compiler(const Build& build);
/// "/usr/bin/gcc, as CC says (.bazelrc:3)".
std::string describe_compiler(const Build& build);

Flags compile_flags(const Build& build, Product product, Language language);
Flags link_flags(const Build& build, Product product);
/// The planned link flags, between the linker and the libraries that the build adds itself.
Flags whole_link_flags(const Build& build, const Compiler& compiler, Product product);

/// The planned flags that the compiler takes, so that a bad flag fails only the check of flags.
Flags accepted_flags(const Build& build, const Compiler& compiler, Product product, Language language);

/// The planned flags that could change a test's result, but that trust keeps from it.
Words withheld_flags(const Build& build);
/// A failed test compile proves less if it was run without some flags: this says so, and lowers `fail` to
/// `warn`.
Finding with_withheld_flags_noted(const Build& build, Finding finding);

}  // namespace buildcheck
