#include "buildcheck/check.hpp"

namespace buildcheck {
namespace {

Path modules_file(const Build& build) { return build.subject.checkout.value() / ".gitmodules"; }

/// What is wrong with a submodule's folder, if anything.
std::optional<std::string> fault_of(const Probes& probes, const Path& folder) {
  const Words names = probes.host().list(folder).value_or({});
  if (names.empty() || names == Words{".git"}) return "is empty";
  static const Pattern pointer(R"(^gitdir: *(.*\S))");
  const auto found = pointer.find(probes.host().read(folder / ".git").value_or(""));
  if (found && !probes.exists(folder / found->groups[0] / "HEAD"))
    return "points to a git folder that is gone";
  return std::nullopt;
}

Finding judge(const Build& build) {
  const Path& checkout = build.subject.checkout.value();
  static const Pattern path_line(R"(^[ \t]*path[ \t]*=[ \t]*"?([^"\r\n]*[^"\s]))");
  const auto modules = path_line.find_all(build.probes.host().read(modules_file(build)).value());
  Words broken;
  Words evidence;
  for (const auto& module : modules) {
    const auto fault = fault_of(build.probes, checkout / module.groups[0]);
    if (!fault) continue;
    broken.push_back(module.groups[0]);
    evidence.push_back(say("{} {}", module.groups[0], *fault));
  }
  if (broken.empty())
    return {.summary = say("{} in place", counted(std::ssize(modules), "submodule")),
            .basis = Basis::checkout};

  Words update{"git", "-C", checkout.text(), "submodule", "update", "--init", "--recursive", "--force", "--"};
  append(update, broken);
  const bool is_archive = !build.probes.exists(checkout / ".git");
  return {
      .status = build.needs.submodules,
      .summary = say("{} missing or broken: {}", counted(std::ssize(broken), "submodule"), in_prose(broken)),
      .basis = Basis::checkout,
      .evidence = evidence,
      .fixes = {is_archive ? Fix{"An archive leaves submodules out: use git clone --recursive in its place"}
                           : Fix{"Fetch them", {ManualStep{update}}}}};
}

}  // namespace

Check source_submodules() {
  return {.id = "source.submodules",
          .question = "Are the checkout's submodules there and sound?",
          .method =
              "Where the checkout has a .gitmodules, looks for empty folders and for links to a git folder "
              "that is "
              "gone. Git is not run.",
          .applies =
              [](const Build& build) {
                return build.subject.checkout && build.probes.exists(modules_file(build));
              },
          .run = judge};
}

}  // namespace buildcheck
