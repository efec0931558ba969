// make. In a folder that CMake configures, that system reads the command. Any other Makefile is not read.
#include "buildcheck/check.hpp"
#include "buildcheck/host/extract.hpp"
#include "buildcheck/resolve/build_tool.hpp"
#include "systems/common/conventional.hpp"

namespace buildcheck {
namespace {

class OwnMakefile final : public BuildSystem {
 public:
  explicit OwnMakefile(const Reading& reading) : BuildSystem(reading) {}

  void refine(Build& build) const override {
    build.needs.not_judged.push_back({"the Makefile", "it is not read, so only the usual tools are judged"});
  }

  bool has_option(const std::string& /*word*/) const override { return false; }
  std::optional<Edit> option_edit(const Build& /*build*/, const std::string& word) const override {
    return AddOptions{{word}};
  }
  Edit setup_variable(const Build& build, const std::string& name, const std::string& value) const override {
    // One of make's own arguments beats the environment, and a later one beats that.
    const auto sets_it = [&](const Setting& word) { return word.value.starts_with(name + '='); };
    if (std::ranges::any_of(build.request.command.words, sets_it))
      return SetOption{say("{}={}", name, value)};
    return SetVariable{name, value};
  }
  const FlagRules& flags() const override { return flags_; }
  const VisualStudioRules& visual_studio() const override { return visual_studio_; }

  Jobs jobs(const Build& build, const Jobs& otherwise) const override {
    if (const auto given = jobs_in(build.request.command.typed()))
      return jobs_from(*given, "the command", otherwise);
    if (const auto given = jobs_in(split(build.shell.text("MAKEFLAGS"))))
      return jobs_from(*given, "MAKEFLAGS", otherwise);
    return build.request.jobs ? otherwise : jobs_from("1", "make's default", otherwise);
  }
  Edit limit_jobs(const Build& build, std::int64_t count) const override {
    Words all = build.request.command.prefix;
    const Words separator{"&&"};
    for (const auto& step : build.request.command.steps()) {
      if (all.size() > build.request.command.prefix.size()) append(all, separator);
      append(all, jobs_in(step) || build.request.command.steps().size() == 1 ? with_jobs(step, count) : step);
    }
    return SetCommand{all};
  }
  Rehearsal rehearsal(const Build& build) const override {
    const Words command = build.request.command.steps().at(0);
    if (std::ranges::any_of(command, [](const std::string& word) { return contains(word, "install"); }))
      return {.objection = "make's install target writes outside the checkout"};
    Rehearsal rehearsal;
    if (build.request.runs_configure) rehearsal.steps.push_back({"./configure", {"./configure"}});
    rehearsal.steps.push_back({.title = "make", .command = command, .is_open_ended = true});
    return rehearsal;
  }
  Setting output_folder(const Build& build) const override {
    return {build.subject.checkout.value_or(build.probes.machine().working_folder).text(),
            {.place = "where make runs"}};
  }
  Fix move_output(const Build& /*build*/, const Path& parent) const override {
    return {say("make builds inside the checkout, so move that under {}", parent)};
  }

 private:
  ConventionalFlags flags_;
  ConventionalVisualStudio visual_studio_;
};

class MakeTool final : public BuildTool {
 public:
  std::string name() const override { return "make"; }
  std::string accepted_form(const std::vector<Project>& /*projects*/) const override { return "make ..."; }
  bool recognises(const Command& command) const override {
    static const Pattern make(R"((.*[/\\])?g?make(\.exe)?)");
    return make.matches(command.program().value);
  }
  std::optional<std::string> objection(const Command& /*command*/,
                                       const std::vector<Project>& /*projects*/) const override {
    return std::nullopt;
  }
  int weight(const Command& /*command*/, const std::vector<Project>& /*projects*/) const override {
    return 1;
  }
  bool is_continued_by(const Command& step) const override { return cmake().is_continued_by(step); }
  std::string named_source(const Command& command) const override { return cmake().named_source(command); }
  std::string own_target(const Command& command, const Probes& probes) const override {
    const Path folder = probes.path(named_source(command));
    const auto is_cmakes = extract_from<bool>(
        probes.for_new_question("whose the Makefile is").host(), folder / "Makefile", {"make.is-generated"},
        [](const std::string& text) { return text.starts_with("# CMAKE generated"); });
    return !is_cmakes.value_or(true) && !probes.exists(folder / "CMakeCache.txt") ? name() : "";
  }
  bool can_build(const Command& command, const Target& target) const override {
    return target.system == name() || cmake().can_build(command, target);
  }

  std::shared_ptr<const BuildSystem> read(const ToolCall& call) const override {
    if (call.subject.target.system != name()) return cmake().read(call);
    Reading reading = call.bare_reading("make");
    // What the command assigns beats the environment and the Makefile.
    const std::vector<Words> steps = call.request.command.steps();
    for (const auto& word : steps.at(0)) {
      if (!is_assignment(word)) continue;
      const auto [variable, value] = cut(word, '=');
      for (Variables* variables : {&reading.setup, &reading.steps})
        variables->set(variable, {value, reading.program.origin});
    }
    return std::make_shared<OwnMakefile>(reading);
  }
  std::vector<Check> checks() const override { return {}; }

 private:
  static const BuildTool& cmake() { return tool_named("cmake"); }
};

}  // namespace

const BuildTool& make_tool() {
  static const MakeTool tool;
  return tool;
}

}  // namespace buildcheck
