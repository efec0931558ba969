#pragma once

#include "buildcheck/value/fix.hpp"
#include "report/shell.hpp"

namespace buildcheck {

class Mask;

/// A fix as users and dashboards get it.
struct PrintedFix {
  std::string summary;
  /// Lines for the shell in use.
  Words commands;
  std::map<std::string, std::string> env;
  Words build_flags;
  Words remove_flags;
  bool needs_root = false;
  bool verified = false;
  bool is_rehearsed = false;
  /// It is needed as well as the fixes before it.
  bool is_additional = false;
};

PrintedFix print_fix(const Fix& fix, const Build& build, const Mask& mask, Shell shell);
/// For a fix that needs no build: it only installs, adds options, or gives a step. It must hold no secret.
PrintedFix print_advice(const Fix& fix, const Mask& mask, Shell shell, bool is_root);

/// All of a fix as lines, for a format that has no layout of its own for one.
Words fix_lines(const PrintedFix& fix, Shell shell);

}  // namespace buildcheck
