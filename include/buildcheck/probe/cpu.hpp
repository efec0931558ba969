#pragma once

#include "buildcheck/host/host.hpp"

namespace buildcheck {

struct Cpu {
  std::string brand;
  std::string code_name;
  /// Named as in GCC's -m flags: "sse4.2", "avx512f", "amx-int8".
  Words usable;
  /// In the CPU, but the operating system does not save their registers.
  Words disabled;
};

Cpu decode_cpu(const Machine& machine);

/// The x86 features that code needs, by the macros that a compiler defined for it.
Words features_in_macros(std::string_view macros);

/// The x86 features that -m flags ask for, as far as a table can tell.
Words features_of_flags(const Words& flags);

/// Which compilers first took `-march=NAME`: "GCC 12.3 or Clang 16".
std::optional<std::string> first_compilers_for_march(std::string_view name);

}  // namespace buildcheck
