#pragma once

#include <map>

#include "buildcheck/value/fix.hpp"

namespace buildcheck {

class Mask;

/// A fix as users and dashboards get it.
struct PrintedFix {
  std::string summary;
  /// Lines for a POSIX shell.
  Words commands;
  std::map<std::string, std::string> env;
  Words build_flags;
  Words remove_flags;
  bool needs_root = false;
  bool verified = false;
};

PrintedFix print_fix(const Fix& fix, const Mask& mask, bool is_root);

/// Quoted so that a shell reads it back as this one word, whatever it holds.
std::string shell_word(const std::string& word);
std::string shell_line(const Words& words);

}  // namespace buildcheck
