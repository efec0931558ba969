#pragma once

#include "buildcheck/probe/probes.hpp"
#include "buildcheck/value/finding.hpp"
#include "buildcheck/value/version.hpp"

namespace buildcheck {

/// One Bazel option, however it was spelled. "--nofoo" has the value "false", and "--foo" has "true".
struct Option {
  std::string name;
  std::string value;
  Origin origin;
  Words spelled;

  /// What it sets: its name, and for such as --define and --repo_env the variable too.
  std::string key() const;
  /// As it was written, less its value: "-j", "--nofoo".
  std::string spelled_name() const { return cut(spelled.at(0), '=').first; }
  Setting setting() const { return {value, origin}; }
};
using Options = std::vector<Option>;

/// For a single word, such as "--jobs=4".
Option parse_option(const std::string& word);

/// Something in the command or an rc file that Bazel refuses or misreads.
struct BazelFault {
  /// `error` if one of buildcheck's own limits was reached.
  Status status;
  std::string summary;
  std::string symptom;
  std::optional<Fix> fix;
};

/// If other versions of Bazel have the option, but not this one.
std::optional<BazelFault> fault_in_version(const Option& option, const Version& bazel);

/// The command line alone.
struct BazelCommand {
  Options startup;
  /// "build" if the command has none.
  std::string verb;
  Options options;
  std::vector<Setting> targets;
  std::vector<BazelFault> faults;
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
  std::vector<BazelFault> faults;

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

/// Does giving the option again add to it, as with --copt, and not replace it?
bool accumulates(const Option& option);

// These edit the command, or the rc file where the option stands.
Fix remove_option(const Option& option);
/// Keeps its value.
Fix rename_option(const Option& option, const std::string& spelled_name);
Fix replace_option(const Option& option, const std::string& word);

}  // namespace buildcheck
