#pragma once

#include <functional>

#include "buildcheck/target/declared_check.hpp"
#include "buildcheck/target/project.hpp"

// What one release needs for one kind of build. docs/target-files.md describes each key.

namespace buildcheck {

struct Accelerator {
  std::string name;
  bool is_on = false;
  /// The options that turn it on.
  Words options;
};

/// A fault that the tables know of by its conditions alone.
struct Obstacle {
  Status status = Status::fail;
  std::string problem;
  std::string symptom;
  std::string fix_summary;
  Words fix_options;
  std::string fix_line;
  bool fix_in_checkout = false;
};

struct BazelNeeds {
  Setting pin;
  /// The version to install where nothing is pinned.
  Setting tested;
  /// What the configure script enforces, and the variable that lifts the maximum.
  Setting minimum;
  Setting maximum;
  std::string lift_maximum;
  /// Versions outside this may fail, though nothing refuses them.
  VersionRange advised;
  /// The project's rc file, if it is not .bazelrc.
  std::string legacy_rc;
  /// With no checkout, these stand in for its rc file.
  Words rc_lines;
  Words configs;
  /// Labels that this release lacks, each with the one to use.
  std::map<std::string, std::string> renamed_labels;
};

/// One question of the configure script, and what its default answer writes.
struct Answer {
  std::string name;
  std::string variable;
  /// The default is the first of these programs that exists, or else `fallback`.
  Words programs;
  std::string fallback;
  bool for_each_word = false;
  /// Lines of the rc file, with {} for the answer.
  Words writes;
  /// More lines, if the answer is a compiler of these versions.
  Words writes_for_version;
  VersionRange compiler_version;
  /// "NAME=value" that makes the script skip the question, where no program is installed to answer it.
  std::string skip_with;
};

struct ConfigureNeeds {
  std::string script;
  std::string file;
  /// Configs that only the script defines.
  Words configs;
  std::vector<Answer> answers;
};

/// One way in which the build comes by its compiler.
struct CompilerRoute {
  bool is_in_use = true;
  /// Set if the build downloads it: what it gets.
  std::string downloads;
  /// "gcc" or "clang", or empty if either will do.
  std::string family;
  std::string variable;
  std::string program;
  /// Why other settings are ignored.
  std::string because;
  /// The linker that is forced, or those that are tried in turn.
  std::string linker;
  Words linkers_tried;
  /// Options that take this route, with {} for the compiler, and options that leave it.
  Words select;
  Words leave;
};

struct CompilerRange {
  VersionRange required;
  VersionRange tested;
};

struct InstructionSet {
  /// Its flag, less the "-m".
  std::string name;
  std::string instruction;
  Status status = Status::fail;
  /// The option that leaves its kernels out, if there is one.
  std::string disable_with;
};

struct CompilerNeeds {
  std::string standard;
  CompilerRange gcc;
  CompilerRange clang;
  /// The family and major version to install.
  std::string advised_family;
  std::string advised_version;
  /// Variables by which users name a compiler, whether or not this build reads them.
  Words named_by;
  std::vector<CompilerRoute> routes;
  std::vector<InstructionSet> instruction_sets;

  const CompilerRange& range_of(std::string_view family) const { return family == "gcc" ? gcc : clang; }
};

struct PythonPackage {
  std::string name;
  VersionRange version;
  Status status = Status::fail;
};

struct PythonNeeds {
  /// The build downloads an interpreter and its packages.
  bool is_hermetic = false;
  /// Variables that choose the interpreter, or its version if hermetic. The first that is set wins.
  Words variables;
  Words programs;
  /// Options that choose an interpreter, with {} for its path or version.
  Words select;
  Words versions;
  /// The version that a hermetic build falls back on. Without one it follows `programs`.
  Setting fallback;
  /// The checkout's file for each version that it can build for. The groups give the version.
  std::optional<Pattern> lock_files;
  /// A variable that supplies another lock file.
  std::string own_lock_variable;
  std::vector<PythonPackage> packages;
};

struct RocmComponent {
  std::string name;
  /// Its key in data/packages.toml, if that is not its name in lower case.
  std::string package;
  /// One of these must exist, and define the macros.
  Words headers;
  Words macros;
  std::string library;
  /// The releases of ROCm for which it is needed.
  VersionRange rocm;
  Status status = Status::fail;
  /// What its absence means, if no package would mend it.
  std::optional<Obstacle> obstacle;
};

struct RocmNeeds {
  std::string root_variable;
  std::string default_root;
  /// For an installation in several folders.
  std::string roots_variable;
  std::string llvm_variable;
  /// If set, the build downloads the ROCm release that this variable names.
  std::string download_variable;
  Words programs;
  VersionRange tested;
  std::string targets_variable;
  Words default_targets;
  /// Text that names each supported gfx target.
  Setting supported_targets;
  /// The checkout's file that lists by version the folders of ROCm's Clang.
  std::string clang_folders_file;
  std::vector<RocmComponent> components;
};

struct Tool {
  std::string name;
  std::string purpose;
  Status status = Status::fail;
  /// The step that runs it gets no PATH, so it must be in /bin or /usr/bin.
  bool on_system_path = false;
  std::string symptom;
};

struct BadPath {
  std::optional<Pattern> pattern;
  bool in_output = false;
  Status status = Status::fail;
  std::string problem;
  std::string symptom;
};

/// Estimates. Memory and disk are in GiB.
struct Resources {
  double memory_base = 0;
  double memory_per_job = 0;
  double least_memory = 0;
  double disk = 0;
  double open_files = 0;
};

struct Needs {
  /// The documented command.
  Words command;
  std::vector<Accelerator> accelerators;
  std::vector<Obstacle> platform_obstacles;
  std::vector<Obstacle> command_obstacles;
  BazelNeeds bazel;
  ConfigureNeeds configure;
  CompilerNeeds compiler;
  PythonNeeds python;
  RocmNeeds rocm;
  Resources resources;
  /// The status if a submodule is missing.
  Status submodules = Status::warn;
  std::vector<Tool> tools;
  std::vector<BadPath> bad_paths;
  std::vector<DeclaredCheck> checks;
};

/// All that the conditions in a target file can ask about.
struct Situation {
  const Probes& probes;
  Version release;
  /// Empty for a CPU build.
  std::string accelerator;
  const Variables& variables;
  /// Is "--name=value" in effect?
  std::function<bool(const std::string&)> has_option = [](const std::string&) { return false; };
  Words labels;
};

Needs needs_of(const Project& project, const Situation& situation);

/// Every row, whatever its condition. This lists the declared checks, and finds faults in the file.
Needs all_needs_of(const Project& project);

}  // namespace buildcheck
