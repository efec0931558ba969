#include "buildcheck/resolve/build_tool.hpp"

#include "buildcheck/resolve/apply.hpp"
#include "command/steps.hpp"
#include "target/rows.hpp"

namespace buildcheck {
namespace {

[[noreturn]] void refuse_command(const std::string& reason, const std::vector<Project>& projects) {
  Words forms;
  for (const auto* tool : build_tools()) forms.push_back(tool->accepted_form(projects));
  throw UsageError(say(
      "{} The accepted forms, after any env and NAME=value, are: {}; on Windows, [powershell] SCRIPT.ps1.",
      reason, join(forms, "; ")));
}

Command command_of(Words words) {
  take_wrappers(words);
  return parse_command(words, Supplier::user);
}

/// An earlier step may make the folder, or clone a project into it. That is then known only by its name.
std::string source_once_made(Host& host, const Path& folder, const BuildRequest& request,
                             const std::vector<Project>& projects) {
  for (const auto& step : folder.and_ancestors()) {
    if (host.inspect(step)) return step.text();
    for (const auto& [place, name] : request.line.clones) {
      if ((host.machine().working_folder / place).with_dots_folded() != step) continue;
      const BuildTool& tool = tool_for(request.command);
      for (const auto& project : projects) {
        const auto is_built = [&](const Target& target) { return tool.can_build(request.command, target); };
        if (std::ranges::none_of(project.targets, is_built)) continue;
        if (project.is_cloned_as(name) || project.is_fetched_as(name))
          return project.is_cloned_as(name) ? project.repository : name;
      }
      return "any-for-" + tool.name();
    }
  }
  return "";
}

}  // namespace

Situation ToolCall::situation() const {
  return Situation{.probes = probes,
                   .release = subject.known_release(),
                   .accelerator = accelerator,
                   .variant = subject.target.variant,
                   .variables = shell,
                   .command_kinds = command_kinds,
                   .command = join(request.command.typed())}
      .for_any_snapshot();
}

Reading ToolCall::bare_reading(const std::string& title) const {
  return {.title = title,
          .program = words.at(0),
          .shell = shell,
          .setup = shell,
          .steps = shell,
          .command_kinds = command_kinds,
          .script = script};
}

Words BuildTool::edited_options(const Words& options, const Fix& fix) const {
  BuildRequest request{.command = {.words = {{name()}}}};
  for (const auto& word : options) request.command.words.push_back({word});
  const Words edited = apply_fix(request, fix).command.typed();
  return {edited.begin() + 1, edited.end()};
}

const BuildTool& tool_for(const Command& command) {
  for (const auto* tool : build_tools()) {
    if (tool->recognises(command)) return *tool;
  }
  throw std::logic_error("the last build tool must take any command");
}

const BuildTool& tool_named(const std::string& name) {
  for (const auto* tool : build_tools()) {
    if (tool->name() == name) return *tool;
  }
  throw UsageError(say("there is no build system '{}'", name));
}

BuildRequest parse_request(const Words& typed, const std::vector<Project>& projects, Supplier supplier,
                           const ShellWorld& world) {
  if (typed.empty()) return {};
  const std::vector<ShellStep> steps = steps_of(typed, world);
  const BuildTool* chosen = nullptr;
  std::size_t place = 0;
  int greatest_weight = 0;
  std::string reason = "the build command names no program.";
  for (std::size_t index = 0; index < steps.size(); ++index) {
    const Command command = command_of(steps[index].words);
    if (command.powershell) return {parse_command(steps[index].words, supplier)};
    if (command.empty()) continue;
    const BuildTool& tool = tool_for(command);
    const auto objection = tool.objection(command, projects);
    reason = objection.value_or(reason);
    if (objection) continue;
    // A later step builds on an earlier one, unless it only goes on with that build.
    const bool wins_a_tie = &tool == chosen && !tool.is_continued_by(command);
    if (tool.weight(command, projects) < greatest_weight + (wins_a_tie ? 0 : 1)) continue;
    std::tie(chosen, place, greatest_weight) = std::tuple(&tool, index, tool.weight(command, projects));
  }
  if (chosen == nullptr) refuse_command(reason, projects);
  return request_for_step(steps, place, supplier, [&](const Words& words) {
    const Command step = command_of(words);
    return !step.empty() && chosen->is_continued_by(step);
  });
}

Subject subject_of(Host& host, const std::vector<Project>& projects, const std::string& target,
                   const std::string& source, const BuildRequest& request) {
  const Command& command = request.command;
  if (command.empty()) return choose_subject(host, projects, target, source);
  const BuildTool& tool = tool_for(command);
  const Path& here = host.machine().working_folder;
  const std::string& folder = request.line.folder;
  const Probes probes =
      Probes(host, here / folder, std::nullopt, request.trusts_checkout, request.untrusted_folder)
          .with_repositories();
  std::string hint = tool.source_among(command, probes, projects);
  const auto fetches = [&](const Project& project) { return project.is_fetched_as(hint); };
  if ((!folder.empty() || !request.line.clones.empty()) && std::ranges::none_of(projects, fetches))
    hint = source_once_made(host, (here / folder / hint).with_dots_folded(), request, projects);

  const auto choose = [&](const std::string& named) {
    return choose_subject(host, projects, target, source, named,
                          [&](const Target& one) { return tool.can_build(command, one); });
  };
  Subject subject;
  try {
    subject = choose(hint);
  } catch (const UsageError&) {
    // An earlier step, such as tar, may bring the project.
    if (request.line.changes_files.empty()) throw;
    subject = choose("any-for-" + tool.name());
  }
  if (const std::string own = subject.project->is_fallback && target.empty() && source.empty()
                                  ? tool.own_target(command, probes)
                                  : "";
      !own.empty())
    subject = choose_subject(host, projects, own, source, hint);
  if (!folder.empty()) subject.command_folder = (subject.command_folder / folder).with_dots_folded();
  return subject;
}

void refuse_unfit_rows(const Project& project) {
  for (const auto& target : project.targets) tool_named(target.system);
  TableReader::read_all(project.table(), [](TableReader& root) {
    root.each("project", [](TableReader& row) { row.ignore_rest(); });
    const Rows rows(root, nullptr);
    read_general_rows(rows);
    for (const auto* tool : build_tools()) tool->read_own_rows(rows);
  });
}

}  // namespace buildcheck
