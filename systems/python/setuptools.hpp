#pragma once

#include "systems/common/conventional.hpp"

namespace buildcheck {

/// A setup.py that runs the compiler by itself. It has no options, and is steered by variables alone.
class Setuptools final : public BuildSystem {
 public:
  explicit Setuptools(const ToolCall& call) : BuildSystem(call.bare_reading("setuptools")) {}

  bool has_option(const std::string& /*word*/) const override { return false; }
  std::optional<Edit> option_edit(const Build& /*build*/, const std::string& word) const override {
    return SetOption{word};
  }
  Edit setup_variable(const Build& /*build*/, const std::string& name,
                      const std::string& value) const override {
    return SetVariable{name, value};
  }
  const FlagRules& flags() const override { return flags_; }
  const VisualStudioRules& visual_studio() const override { return visual_studio_; }

  Jobs jobs(const Build& /*build*/, const Jobs& otherwise) const override { return otherwise; }
  Edit limit_jobs(const Build& build, std::int64_t count) const override;
  Setting output_folder(const Build& build) const override;
  Fix move_output(const Build& build, const Path& parent) const override;

 private:
  ConventionalFlags flags_;
  ConventionalVisualStudio visual_studio_;
};

}  // namespace buildcheck
