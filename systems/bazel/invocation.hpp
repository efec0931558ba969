#pragma once

#include "buildcheck/command/option.hpp"
#include "buildcheck/probe/probes.hpp"
#include "buildcheck/value/version.hpp"

namespace buildcheck {

/// For a single word, such as "--jobs=4".
Option parse_option(const std::string& word);

/// If other versions of Bazel have the option, but not this one.
std::optional<CommandFault> fault_in_version(const Option& option, const Version& bazel);

/// The command line alone.
struct BazelCommand {
  Options startup;
  /// "build" if the command has none.
  std::string verb;
  Options options;
  std::vector<Setting> targets;
  std::vector<CommandFault> faults;
  /// Set if the verb is missing or options stand on the wrong side of it: the words after the program, in
  /// order.
  std::optional<Words> reordered;
};

BazelCommand parse_bazel_command(const std::vector<Setting>& command);
bool builds_targets(std::string_view verb);

/// What stands in for rc files that are not there.
struct RcStandIns {
  /// The project's own rc file, for when there is no checkout.
  Words project_lines;
  /// Configs that it is known to define.
  Words configs;
  /// The project's rc file, if it is not .bazelrc.
  std::string legacy_file;
  /// The file that the configure script writes, and what it would write if the file is missing.
  std::string configure_file;
  std::vector<Words> configure_lines;
  /// A file that is written anew before Bazel reads it, with what the command holds.
  std::string rewritten_file;
};

/// The command and every rc file, taken together as Bazel would.
struct BazelInvocation {
  BazelCommand command;
  Options startup;
  /// With each --config followed by what it stands for. The last of a name wins.
  Options options;
  std::vector<Setting> targets;
  /// Each config that is defined, with its own options.
  std::map<std::string, Options> configs;
  std::vector<Path> rc_files;
  std::vector<CommandFault> faults;

  std::optional<Setting> last(std::string_view name) const;
  std::optional<Setting> last_startup(std::string_view name) const;
  std::vector<Setting> all(std::string_view name) const;
  /// Is "--name=value" what holds in the end?
  bool has_option(const std::string& word) const;
};

/// `implied` are options that count as given before the command's own.
BazelInvocation read_bazel_invocation(const Probes& probes, const Variables& shell,
                                      const std::vector<Setting>& command, const Words& implied,
                                      const RcStandIns& stand_ins);

/// What the option sets: its name, and for such as --define and --repo_env the variable too.
std::string key_of(const Option& option);

}  // namespace buildcheck
