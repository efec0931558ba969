#pragma once

#include "buildcheck/resolve/build.hpp"

namespace buildcheck {

/// Tools that run during the build are compiled with flags of their own.
enum class Product { result, tools };

const CompilerRoute& compiler_route(const Build& build);
/// Does the build use a compiler of this host, and not one that it downloads?
bool uses_host_compiler(const Build& build);

/// Is the result compiled by a toolchain that buildcheck does not know, such as a cross-compiler?
/// The host's compiler then builds only the tools, and only their flags are judged.
bool has_foreign_toolchain(const Build& build);

/// The compiler's name or path as the build gets it. Its origin has no place if it is the route's default.
Setting compiler_setting(const Build& build);
Result<Compiler> selected_compiler(const Build& build);
/// "/usr/bin/gcc, as CC says (.bazelrc:3)".
std::string describe_compiler(const Build& build);

Flags compile_flags(const Build& build, Product product, Language language);
Flags link_flags(const Build& build, Product product);
/// For both products, in every language, and for linking.
Flags all_flags(const Build& build);
/// The planned link flags, between the linker and the libraries that the build adds itself.
Flags whole_link_flags(const Build& build, const Compiler& compiler, Product product);

/// The planned flags that the compiler takes, so that a bad flag fails only the check of flags.
Flags accepted_flags(const Build& build, const Compiler& compiler, Product product, Language language);

/// Ends the check as untrusted if its failed test was run without a flag that picks other headers or, from
/// `Stage::object` on, other tools: with that flag the test might have passed.
void require_no_withheld_flags(const Build& build, Stage stage, const std::string& failure);

}  // namespace buildcheck
