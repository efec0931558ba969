#pragma once

#include "buildcheck/resolve/build.hpp"
#include "systems/cmake/lists/tree.hpp"

namespace buildcheck {

/// A question as the host's CMake gets it: with nothing in it by which it could load or run a file of the
/// clone's.
struct SafeQuestion {
  listfile::Question question;
  /// A place to look was left out, so "not found" proves nothing.
  bool is_narrowed = false;
};

/// Nothing if it cannot be asked.
std::optional<SafeQuestion> made_safe(const Build& build, ListTree& tree, const listfile::Question& question);

struct CmakeAnswers {
  /// One that CMake stopped on has no answer. Those after it are left out.
  std::map<listfile::Question, std::optional<listfile::Answer>> answers;
  bool are_cached = false;
};

/// Asks all in one run, in a scratch project.
Result<CmakeAnswers> ask_cmake(const Build& build, const std::vector<listfile::Question>& questions,
                               bool may_use_cache);

}  // namespace buildcheck
