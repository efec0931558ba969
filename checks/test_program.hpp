#pragma once

#include "buildcheck/resolve/toolchain.hpp"

namespace buildcheck {

inline constexpr const char* test_program_output = "42";

/// A small program that uses the standard library, to be built with the planned flags and run.
TestCompile test_program(const Build& build, const Compiler& compiler, Product product);

/// Builds and runs that program with the code of the built-in compile checks in it, which saves a start of
/// the compiler for each. Gives their ids if all went well. If it gives none, each must be tried alone.
Words checks_passed_at_once(const Build& build, const Compiler& compiler, Product product);

}  // namespace buildcheck
