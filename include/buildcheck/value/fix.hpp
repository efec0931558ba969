#pragma once

#include <variant>

#include "buildcheck/value/setting.hpp"

namespace buildcheck {

enum class PackageManager { apt, dnf, pacman, zypper, conda };

/// Gives a build option its value, in place of any that the command gave it: "--jobs=4".
struct SetOption {
  std::string word;
  bool operator==(const SetOption&) const = default;
};
/// Appends words to the build command.
struct AddOptions {
  Words words;
  bool operator==(const AddOptions&) const = default;
};
/// Takes a run of words out of the build command.
struct RemoveOptions {
  Words words;
  bool operator==(const RemoveOptions&) const = default;
};
/// Replaces the build command, where more than its options must change.
struct SetCommand {
  Words words;
  bool operator==(const SetCommand&) const = default;
};
/// Exports a variable, or unsets it if the value is empty.
struct SetVariable {
  std::string name;
  std::string value;
  bool operator==(const SetVariable&) const = default;
};
struct PrependToPath {
  Path folder;
  bool operator==(const PrependToPath&) const = default;
};
/// For the shell in use. Only root can go past the hard limit.
struct SetOpenFilesLimit {
  std::int64_t limit;
  bool needs_root = false;
  bool operator==(const SetOpenFilesLimit&) const = default;
};
/// Removes what CMake keeps in a build folder from its last configure step.
struct ClearCache {
  Path folder;
  bool operator==(const ClearCache&) const = default;
};

struct Install {
  PackageManager manager;
  Words packages;
  bool operator==(const Install&) const = default;
};
/// A command for the user to run. Each word is quoted when it is printed.
struct ManualStep {
  Words words;
  bool needs_root = false;
  bool operator==(const ManualStep&) const = default;
};
/// A shell line that the author of a check wrote, printed as it is. Never built from the host's text.
struct ShellLine {
  std::string text;
  bool operator==(const ShellLine&) const = default;
};

using Edit = std::variant<SetOption, AddOptions, RemoveOptions, SetCommand, SetVariable, PrependToPath,
                          SetOpenFilesLimit, ClearCache, Install, ManualStep, ShellLine>;

struct Fix {
  std::string summary;
  std::vector<Edit> edits;
  /// Who supplied the paths in the edits, so that applying the fix does not make them trusted.
  Supplier supplier = Supplier::builtin;
  /// The check passed when the build was judged again with this fix.
  bool verified = false;
  /// Shown only if nothing that is already on the host will do.
  bool is_last_resort = false;
};

inline Edit remove_byte_order_mark(const Path& file) {
  return ManualStep{{"sed", "-i", R"(1s/^\xEF\xBB\xBF//)", file.text()}};
}

inline Edit convert_from_utf_16(const Path& file) {
  return ManualStep{{"iconv", "-f", "UTF-16", "-t", "UTF-8", "-o", file.text(), file.text()}};
}

/// One visitor from several lambdas.
template <class... Lambdas>
struct Overloaded : Lambdas... {
  using Lambdas::operator()...;
};
template <class... Lambdas>
Overloaded(Lambdas...) -> Overloaded<Lambdas...>;

}  // namespace buildcheck
