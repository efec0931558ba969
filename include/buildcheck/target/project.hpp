#pragma once

#include <future>
#include <memory>

#include "buildcheck/probe/probes.hpp"
#include "buildcheck/value/version.hpp"

namespace buildcheck {

struct Table;

/// A value that a checkout states: the groups of the first match in one of the files, joined by dots.
struct CheckoutValue {
  Words files;
  std::optional<Pattern> pattern;
  /// Set if a match is only a sign of the value, which is then this.
  std::string suggests;
  /// What stands before the groups: "c++".
  std::string prefix;

  std::optional<Setting> read(const Probes& probes) const;
};

enum class BuildSystem { bazel, cmake, setuptools };

/// A name that `--target` takes.
struct Target {
  std::string name;
  std::string summary;
  /// "rocm", or empty for a CPU build.
  std::string accelerator;
  /// Tells apart, in conditions, the products of one checkout. Empty for the main one.
  std::string variant;
  /// The file name of the project's script that builds it, if one does. "setup.py" stands for pip too.
  std::string script;
  BuildSystem system = BuildSystem::bazel;
  /// Set if it came later than the project's first release.
  std::string first_release;
};

/// The [[check]] tables of a config file.
struct SiteChecks {
  std::shared_ptr<const Table> table;
  /// Paths in them start here.
  Path folder;
  Supplier supplier = Supplier::user;
};

/// One file of targets/. What varies with the release or the build is read by needs_of().
struct Project {
  std::string name;
  std::string title;
  std::string repository;
  Version default_release;
  /// Oldest first. Empty if the project is judged by its checkout alone, whatever its release.
  std::vector<Version> releases;
  std::string tag_prefix = "v";
  /// The name by which pip fetches its sources, if it can.
  std::string package;
  /// A folder is a checkout if it holds all of these, each of which may be "this|that", and if one of any
  /// `marks` is found.
  Words markers;
  std::vector<CheckoutValue> marks;
  /// Its checkouts are looked for only if the user names its target.
  bool is_only_by_name = false;
  /// Where a checkout states its release. The first that answers wins.
  std::vector<CheckoutValue> release_values;
  std::vector<Target> targets;
  /// With that of the file which it builds on.
  std::string text;
  /// The rows are parsed when they are first needed, since a run needs those of only one project.
  std::shared_future<std::shared_ptr<const Table>> rows;
  std::vector<SiteChecks> site_checks;

  const Table& table() const { return *rows.get(); }
  /// Does pip's argument name its package, with or without a version?
  bool is_fetched_as(const std::string& requirement) const;
  /// Found without parsing the rows.
  Words check_ids() const;

  /// Does the target file name this variable? Reports hide the values of all others.
  bool mentions(std::string_view variable) const;
};

/// `builds_on` in the text names a built-in file, whose rows come before its own.
Project parse_project(std::string_view text, const std::string& file);
const std::vector<Project>& builtin_projects();

}  // namespace buildcheck
