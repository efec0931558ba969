#pragma once

#include "buildcheck/value/text.hpp"

namespace buildcheck {

struct RcWord {
  std::string text;
  /// The line of the file on which it starts.
  int line;
};
using RcLine = std::vector<RcWord>;

/// Splits an rc file into lines of words, exactly as Bazel does. Empty lines are left out.
std::vector<RcLine> split_rc(std::string_view text);

}  // namespace buildcheck
