#include "buildcheck/check.hpp"
#include "systems/python/command.hpp"
#include "systems/python/pip.hpp"
#include "systems/python/setuptools.hpp"

namespace buildcheck {

BUILDCHECK_DECLARE_CHECK(python_command)

namespace {

class PythonTool final : public BuildTool {
 public:
  std::string name() const override { return "setuptools"; }
  std::string accepted_form(const std::vector<Project>& /*projects*/) const override {
    return "[python -m] pip install|wheel FOLDER";
  }
  bool recognises(const Command& command) const override {
    return parse_pip_command(command.words).has_value();
  }

  std::optional<std::string> objection(const Command& command,
                                       const std::vector<Project>& projects) const override {
    static const Pattern folder(R"(\.\.?|(?![\w+]+://).*[/\\].*)");
    const std::string subject = named_source(command);
    const auto is_meant = [&](const Project& project) { return project.is_fetched_as(subject); };
    if (folder.matches(subject) || std::ranges::any_of(projects, is_meant)) return std::nullopt;
    return "the pip command names neither a folder, such as '.', nor a package that buildcheck knows.";
  }

  std::string named_source(const Command& command) const override {
    return parse_pip_command(command.words).value().subject;
  }
  bool can_build(const Command& /*command*/, const Target& target) const override {
    return target.script == "setup.py";
  }

  bool has_value_in_next_word(const std::string& word) const override {
    return is_pip_option_with_value(word);
  }

  std::shared_ptr<const BuildSystem> read(const ToolCall& typed) const override {
    ToolCall call = typed;
    call.command_kinds = {"script", "pip"};
    if (parse_pip_command(call.words).value().is_isolated) call.command_kinds.emplace_back("isolated");
    const ToolCall inner_call = call_made_by_script(call);
    const std::string& system = call.subject.target.system;
    const std::shared_ptr<const BuildSystem> inner =
        system == name() ? std::make_shared<Setuptools>(inner_call) : tool_named(system).read(inner_call);
    Reading reading = inner->reading();
    reading.is_run_by_its_python = true;
    return std::make_shared<PipBuild>(inner, reading);
  }

  std::vector<Check> checks() const override { return {checks::python_command::check()}; }
};

}  // namespace

const BuildTool& python_tool() {
  static const PythonTool tool;
  return tool;
}

}  // namespace buildcheck
