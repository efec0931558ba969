#pragma once

#include "buildcheck/command/command.hpp"
#include "buildcheck/probe/variables.hpp"
#include "buildcheck/value/finding.hpp"

namespace buildcheck {

inline constexpr std::string_view path_of_sudo =
    "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

/// What the words of a shell line may stand for.
struct ShellWorld {
  /// Empty for one that is not set. Without this function, no variable is known.
  std::function<std::string(const std::string& name)> variable;
  std::string folder;
  int cpus = 1;
  bool keeps_backslashes = false;
  /// The path of a program on PATH, or empty.
  std::function<std::string(const std::string& name)> program;
};

/// The steps of a line other than its build command.
struct OtherSteps {
  std::vector<Words> before;
  std::vector<Words> after;
  /// What stands before the build command and only starts it: "nice -n 10".
  Words wrappers;
  /// Where the steps before it lead, and what they remove, from where the line is typed.
  std::string folder;
  Words removed;
  /// The program of a step before it that may change the host, such as apt-get.
  std::string changes_host;
  /// The same for one that changes only files, such as git.
  std::string changes_files;
  /// An option or variable whose value would take running something.
  std::string unknown_value;
  /// Such words of the build command and of its variables, as shell text. Only the user's own are kept.
  Words unread_options;
  Words unread_assignments;
  /// By folder, the name of each repository that is cloned.
  std::map<std::string, std::string> clones;
  std::vector<NotJudged> not_judged;
  /// The line as words that are read the same way, with only the name of a step that is not understood.
  Words plain_form;
};

/// The build that the user plans, before any file is read.
struct BuildRequest {
  /// Empty if the project's documented command is to be judged.
  Command command;
  OtherSteps line;
  bool is_documented_command = false;

  /// What fixes have exported, and put in front of PATH.
  std::vector<std::pair<std::string, Setting>> exported;
  std::vector<Path> path_prefixes;
  bool is_cache_cleared = false;
  /// The configure script will be run first, with its default answers.
  bool runs_configure = false;
  std::optional<std::int64_t> open_files;
  std::optional<int> jobs;
  /// The GPUs that the result is for, such as "sm_90" and "gfx942".
  Words gpus;
  bool trusts_checkout = false;
  /// The repository that supplied the config file.
  std::optional<Path> untrusted_folder;
};

ShellWorld shell_world_of(Host& host);

/// The variables that the build command starts with.
Variables shell_variables(Host& host, const BuildRequest& request);

}  // namespace buildcheck
