#pragma once

#include "systems/script/wrapper.hpp"

namespace buildcheck {

/// A script of the project's that runs the build tool.
class Script final : public Wrapper {
 public:
  /// `options` are those that the command gives to the script itself, each named with its dashes.
  Script(const std::shared_ptr<const BuildSystem>& inner, Options options)
      : Wrapper(inner, inner->reading()), options_(std::move(options)) {}

  /// Moves edits of the tool's options into the variable or option that the script takes them from.
  Fix finish_fix(const Build& build, Fix fix) const override;
  std::vector<Finding> command_findings(const Build& build) const override;
  std::optional<std::string> objection_to_rc_file(const Build& build) const override;

 private:
  std::optional<std::string> own_option_in(const Edit& edit) const;
  std::vector<Edit> edits_of_options_variable(const Build& build, const Fix& on_tool) const;

  Options options_;
};

/// The script's path and arguments, less any shell or Python that stands before them.
std::vector<Setting> script_words(const Command& command);
/// Is the option one of the script's, and not of the tool that it runs?
bool is_scripts_own(const ScriptNeeds& script, const std::string& word);

}  // namespace buildcheck
