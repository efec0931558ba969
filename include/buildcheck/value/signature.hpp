#pragma once

#include "buildcheck/value/text.hpp"

namespace buildcheck {

/// How the log of a failed build shows a fault.
struct Signature {
  /// What is printed, within one line. "…" stands for any text, and quotes are not compared.
  /// A finding's symptom is this same text.
  std::string symptom;
  std::string reason;
  /// What to do about it, for when no host is at hand to work out the exact fix.
  std::string advice;
  /// The words of other tools for the same fault.
  Words variants;
  /// A sound build may print it too, or it may follow from another fault. It is then blamed only if
  /// nothing else is, and it stands near the first error.
  bool is_vague = false;

  /// The symptom, with its first "…" filled in.
  std::string with(const std::string& value) const;
};

using Signatures = std::vector<Signature>;

inline constexpr std::string_view any_text = "…";

}  // namespace buildcheck
