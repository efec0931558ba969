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
  std::optional<Path> checkout;

  /// The release whose rows in the tables apply: the nearest known one.
  Version known_release() const;
  /// "TensorFlow 2.20.0".
  std::string text() const { return say("{} {}", project->title, release); }
};

/// `target` and `source` are the arguments as typed, and may be empty. Throws UsageError.
Subject choose_subject(Host& host, const std::vector<Project>& projects, const std::string& target,
                       const std::string& source);

}  // namespace buildcheck
