#pragma once

#include "buildcheck/probe/probes.hpp"

namespace buildcheck {

enum class FlagKind {
  /// Picks the standard, headers, libraries or linker.
  toolchain,
  /// Picks instructions: -march=, -mavx2.
  machine,
  /// Warnings, optimisation, macros and the like.
  ordinary,
  /// Loads or runs other code: -B, -fplugin, @file. Used only in a trusted checkout.
  steering,
  /// Writes files, or is not known. Never used.
  unsuitable,
  /// Not an option at all, so the compiler takes it for an input file.
  stray,
  /// Several words given as one, which the compiler will not split: "-include cstdint" in quotes.
  glued,
};

/// One compiler flag, with its argument if that is a word of its own: "-include cstdint".
struct Flag {
  Words words;
  Origin origin;
  FlagKind kind;
  /// The build option that carries it, if one does: "host_copt".
  std::string option;

  std::string text() const { return join(words); }
};
using Flags = std::vector<Flag>;

Flags classify_flags(const std::vector<Setting>& words, FlagSyntax syntax = FlagSyntax::gcc);
/// For flags that buildcheck or a target file supplies.
Flags builtin_flags(const Words& words);
Flags of_kind(const Flags& flags, FlagKind kind);
Words texts_of(const Flags& flags);

/// The folder that -I or one of its kin has searched.
std::optional<std::string> header_folder_in(const Flag& flag);

/// May the flag reach a test compile?
bool is_permitted(const Probes& probes, const Flag& flag);

}  // namespace buildcheck
