#pragma once

#include <future>
#include <memory>

#include "buildcheck/probe/probes.hpp"
#include "buildcheck/value/version.hpp"

namespace buildcheck {

struct Reader;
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
  /// A snapshot then keeps none of the text that matched.
  bool is_found(const Probes& probes) const;
};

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
  /// The name of its build system.
  std::string system = "bazel";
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
  /// The names by which pip fetches its sources, if it can.
  Words packages;
  /// A folder is a checkout if it holds all of these, each of which may be "this|that", and if one of any
  /// `marks` is found.
  Words markers;
  std::vector<CheckoutValue> marks;
  /// Its checkouts are looked for only if none of another project is found.
  bool is_fallback = false;
  /// Where a checkout states its release. The first that answers wins.
  std::vector<CheckoutValue> release_values;
  std::vector<Target> targets;
  std::vector<const Reader*> readers;

  /// The rows are parsed when they are first needed, since a run needs those of only one project.
  std::shared_future<std::shared_ptr<const Table>> rows;

  const Table& table() const { return *rows.get(); }
  /// Does pip's argument name its package, with or without a version?
  bool is_fetched_as(const std::string& requirement) const;
  bool is_cloned_as(const std::string& folder) const {
    return lowercase(repository).ends_with('/' + lowercase(folder));
  }
  /// Is it a word of any value in the rows, or does a reader mention it? Words are such as CUDA_HOME,
  /// -DWITH_GPU and setup.py.
  bool mentions(std::string_view name) const;
  /// The word that differs from the name at most in letter case.
  std::optional<std::string> spelling_of(std::string_view name) const;
};

/// `builds_on` in the text names a built-in file, whose rows come before its own.
Project parse_project(std::string_view text, const std::string& file);
const std::vector<Project>& builtin_projects();

}  // namespace buildcheck
