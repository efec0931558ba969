#pragma once

#include "buildcheck/target/project.hpp"

namespace buildcheck {

/// What is to be built: a target, a release, and perhaps a checkout.
struct Subject {
  const Project* project;
  Target target;
  bool is_target_named = false;
  Version release;
  /// "arguments", "default", or the checkout's file.
  std::string release_from;
  /// As the user wrote it after "@".
  std::optional<Version> named_release;
  std::optional<Setting> stated_release;
  /// The checkout does not state it, but holds what that release does.
  bool is_release_guessed = false;
  std::optional<Path> checkout;
  /// The user gave --source, and no config file did.
  bool is_source_typed = false;
  /// Where the command would be typed: the working folder, unless --source names a place that it is not in.
  Path command_folder;

  /// Those of the config file that are for this target.
  std::vector<SiteChecks> site_checks;

  /// The release whose rows in the tables apply: the nearest known one.
  Version known_release() const;
  /// "TensorFlow 2.20.0".
  std::string text() const { return has_releases() ? say("{} {}", project->title, release) : project->title; }
  bool has_releases() const { return !project->releases.empty(); }
};

/// What reports give as the release of a project that has none.
inline constexpr std::string_view any_release = "any";
inline std::string name_of_release(const Version& release) {
  return release.size() == 0 ? std::string(any_release) : release.text();
}

/// `target` and `source` are the arguments as typed, and `hint` is a path or a package that the command
/// names. Each may be empty. Of the projects that are only a fallback, one with a target that `suits` is
/// taken. Throws UsageError.
Subject choose_subject(Host& host, const std::vector<Project>& projects, const std::string& target,
                       const std::string& source, const std::string& hint = "",
                       const std::function<bool(const Target&)>& suits = {});

}  // namespace buildcheck
