#pragma once

#include "buildcheck/probe/windows.hpp"

namespace buildcheck {

/// Writes words and commands for one kind of shell.
struct Shell {
  ShellKind kind = ShellKind::posix;

  /// Quoted so that the shell reads it back as this one word, whatever it holds.
  std::string word(const std::string& text) const;
  /// Arguments, to follow a command.
  std::string words(const Words& texts) const;
  /// A program and its arguments. Any NAME=value before it becomes a line of its own where the shell needs
  /// that.
  Words command(const Words& texts) const;
  /// An empty value unsets the variable.
  std::string set_variable(const std::string& name, const std::string& value) const;
  std::string append_to_variable(const std::string& name, const std::string& more) const;
  std::string prepend_to_path(const std::string& folder) const;
  Words remove(const std::string& file, const std::string& folder) const;
  std::string save_as_utf_8(const std::string& file, bool is_utf_16) const;
  std::string move(const std::string& from, const std::string& to, bool keeps_original) const;

  bool is_like_posix() const { return kind == ShellKind::posix || kind == ShellKind::msys2; }
};

}  // namespace buildcheck
