#pragma once

#include <functional>

#include "buildcheck/probe/probes.hpp"
#include "buildcheck/target/project.hpp"
#include "buildcheck/value/version.hpp"

namespace buildcheck {

/// All that the conditions in a target file can ask about.
struct Situation {
  Probes probes;
  Version release;
  /// Empty for a CPU build.
  std::string accelerator;
  std::string variant;
  Variables variables;
  /// Is "--name=value" in effect?
  std::function<bool(const std::string&)> has_option = [](const std::string&) { return false; };
  Words labels;
  /// "tool" or "script", and for pip's commands also "pip" and perhaps "isolated".
  Words command_kinds;
  /// Its words, with a space between.
  std::string command;

  /// Rows and readers ask more with each release, so an older snapshot may lack what they ask.
  Situation for_any_snapshot() && {
    probes = probes.for_new_question("some of the variables and files that say what this build needs");
    variables = variables.asked_of(probes.host());
    return std::move(*this);
  }

  /// `range` is such as ">=2.17,<=2.19".
  bool is_release(std::string_view range) const { return VersionRange::parse(range).value().takes(release); }
  /// Does the whole value match? A variable that is not set is empty.
  bool variable_matches(const std::string& name, std::string_view pattern) const {
    return Pattern(pattern).matches(variables.text(name));
  }
  /// The groups of the first match in a file of the checkout.
  std::optional<Setting> in_checkout(const std::string& file, std::string_view pattern) const {
    return CheckoutValue{{file}, Pattern(pattern)}.read(probes);
  }
  bool checkout_holds(const std::string& file, std::string_view pattern) const {
    return CheckoutValue{{file}, Pattern(pattern)}.is_found(probes);
  }
};

}  // namespace buildcheck
