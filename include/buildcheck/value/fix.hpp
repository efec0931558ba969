#pragma once

#include <variant>

#include "buildcheck/value/setting.hpp"

namespace buildcheck {

enum class PackageManager { apt, dnf, pacman, zypper, conda, winget, pip };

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
/// Gives the job count to a build step that the command does not include.
struct SetJobs {
  /// The whole step, such as `cmake --build build -j4`.
  Words step;
  int count;
  bool operator==(const SetJobs&) const = default;
};

/// Removes the file and the folder in which a build system keeps its last configure step.
struct ClearCache {
  Path file;
  Path folder;
  bool operator==(const ClearCache&) const = default;
};

struct MoveFolder {
  Path from;
  Path to;
  bool keeps_original = false;
  bool operator==(const MoveFolder&) const = default;
};

/// Rewrites a file that is in UTF-16, or else has a byte order mark.
struct SaveAsUtf8 {
  Path file;
  bool is_utf_16 = false;
  bool operator==(const SaveAsUtf8&) const = default;
};

struct Install {
  PackageManager manager;
  Words packages;
  /// What stands before the packages, where that is not the manager's usual command.
  Words command;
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
  /// A leading "sudo" says the same.
  bool needs_root = false;
  bool operator==(const ShellLine&) const = default;
};

using Edit = std::variant<SetOption, AddOptions, RemoveOptions, SetCommand, SetVariable, PrependToPath,
                          SetOpenFilesLimit, SetJobs, ClearCache, MoveFolder, SaveAsUtf8, Install, ManualStep,
                          ShellLine>;

inline bool edits_options(const Edit& edit) {
  return std::holds_alternative<SetOption>(edit) || std::holds_alternative<AddOptions>(edit) ||
         std::holds_alternative<RemoveOptions>(edit);
}

/// What a fix would decide for the user. A plan makes no such fix.
enum class Choice { none, guesses_gpu, swaps_gpu, drops_feature };

struct Fix {
  std::string summary;
  std::vector<Edit> edits;
  /// Who supplied the paths in the edits, so that applying the fix does not make them trusted.
  Supplier supplier = Supplier::builtin;
  /// The check passed when the build was judged again with this fix.
  bool verified = false;
  /// Shown only if nothing that is already on the host will do.
  bool is_last_resort = false;
  /// It is needed as well as the fixes before it, and is no alternative to them.
  bool is_additional = false;
  Choice choice = Choice::none;
  /// A rehearsal passed with it.
  bool is_rehearsed = false;
};

inline Edit set_registry_number(const std::string& key, const std::string& name, int number) {
  // With dashes, which an MSYS2 shell does not take for paths.
  return ManualStep{{"reg", "add", key, "-v", name, "-t", "REG_DWORD", "-d", std::to_string(number), "-f"},
                    true};
}

/// One visitor from several lambdas.
template <class... Lambdas>
struct Overloaded : Lambdas... {
  using Lambdas::operator()...;
};
template <class... Lambdas>
Overloaded(Lambdas...) -> Overloaded<Lambdas...>;

}  // namespace buildcheck
