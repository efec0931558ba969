#include "buildcheck/check.hpp"
#include "buildcheck/host/extract.hpp"
#include "buildcheck/probe/git.hpp"

namespace buildcheck::checks::source_submodules {
namespace {

const Signature no_repository{.symptom = "Failed to sync submodule",
                              .reason = "Git could not set the submodules up, as in an unpacked archive",
                              .advice = "Use git clone --recursive"};
const Signature broken_submodule{
    .symptom = "pathspec '.' did not match any file(s) known to git",
    .reason = "A submodule is empty or broken, as after a clone that failed",
    .advice = "Move its folder aside, and run git submodule update --init --recursive",
    .variants = {"not a git repository: …/modules/", "does not contain a CMakeLists.txt file",
                 "Did you run 'git submodule update --init --recursive'",
                 "is missing, please use source distribution or git clone"}};
const Signature not_updated{.symptom = "Failed to update submodule",
                            .reason = "A submodule could not be fetched",
                            .advice = "Run git submodule update --init --recursive, and read what it says",
                            .is_vague = true};
const Signature other_owner{.symptom = "detected dubious ownership in repository",
                            .reason = "Git refuses to work in a checkout that another user owns",
                            .advice = "If you trust that user, add the checkout to safe.directory",
                            .variants = {"fatal: unsafe repository"},
                            .is_vague = true};

struct SubmoduleFault {
  std::string description;
  /// Fetching does not mend it until its folder is out of the way.
  bool is_damage;
};

bool always_fetches(const Build& build) { return build.needs.fetches_submodules == Fetching::always; }

Path modules_file(const Build& build) { return build.subject.checkout.value() / ".gitmodules"; }

/// What is wrong with a submodule's folder, if anything.
std::optional<SubmoduleFault> fault_of(const Probes& probes, const Path& folder) {
  const Words names = probes.host().list(folder).value_or({});

  static const Pattern pointer(R"(^gitdir: *(.*\S))");
  const Words found = groups_in_file(probes.host(), folder / ".git", {"git.folder"}, pointer).value_or({});
  if (!found.empty() && !probes.exists(folder / found[0] / "HEAD"))
    return SubmoduleFault{"points to a git folder that is gone", true};
  if (names == Words{".git"}) return SubmoduleFault{"is empty, after a clone that failed", true};
  if (names.empty()) return SubmoduleFault{"is not fetched yet", false};
  return std::nullopt;
}

bool lies_in(const Build& build, const std::string& path, const std::string& module) {
  return build.probes.path(path).is_within(build.subject.checkout.value() / module);
}

std::optional<Origin> sure_use_of(const Build& build, const std::string& module) {
  if (!build.needs.used_paths) return std::nullopt;
  for (const auto& path : build.needs.used_paths->absent) {
    if (lies_in(build, path.value, module)) return path.origin;
  }
  return std::nullopt;
}

/// Where the tables know that the build needs or fetches them all, that stands.
bool may_be_used(const Build& build, const std::string& module) {
  const Needs& needs = build.needs;
  if (sure_use_of(build, module)) return true;
  if (has(needs.optional_submodules, module)) return false;
  if (!needs.used_paths || needs.submodules == Status::fail || needs.fetches_submodules != Fetching::never)
    return true;
  return std::ranges::any_of(needs.used_paths->perhaps,
                             [&](const std::string& path) { return lies_in(build, path, module); });
}

/// A build that runs git itself stops if git will not work in the checkout.
std::optional<Finding> unfit_for_git(const Build& build) {
  const Path& checkout = build.subject.checkout.value();
  if (!build.probes.exists(checkout / ".git")) {
    return Finding{
        .status = build.needs.submodules,
        .summary =
            "The checkout is an unpacked archive, and the build runs git in it to fetch its submodules",
        .basis = Basis::checkout,
        .symptom = no_repository.symptom,
        .fixes = {{"Clone it instead",
                   {ManualStep{{"git", "clone", "--recursive", build.subject.project->repository}}}}}};
  }
  const auto objection = git_objection(build.probes, build.shell);
  if (!objection || !(contains(*objection, "ownership") || contains(*objection, "unsafe repository")))
    return std::nullopt;
  return Finding{
      .status = Status::fail,
      .summary = "Git refuses to work in the checkout, since another user owns it",
      .symptom = *objection,
      .fixes = {
          {"If you trust that user, tell Git that the folder is safe",
           {ManualStep{{"git", "config", "--global", "--add", "safe.directory", checkout.text()}},
            ManualStep{{"git", "config", "--global", "--add", "safe.directory", checkout.text() + "/*"}}}}}};
}

Fix fetch_submodules(const Build& build, const Words& damaged) {
  const Path& checkout = build.subject.checkout.value();
  if (!build.probes.exists(checkout / ".git"))
    return {"An archive leaves submodules out: use git clone --recursive instead"};
  Fix fix{"Fetch them"};
  for (const auto& folder : damaged)
    fix.edits.emplace_back(MoveFolder{build.probes.path(folder), build.probes.path(folder + ".broken")});
  fix.edits.emplace_back(
      ManualStep{{"git", "-C", checkout.text(), "submodule", "update", "--init", "--recursive"}});
  return fix;
}

Finding judge(const Build& build) {
  if (auto finding = always_fetches(build) ? unfit_for_git(build) : std::nullopt) return *finding;
  if (!build.probes.exists(modules_file(build)))
    return {.summary = "The checkout has no submodules", .basis = Basis::checkout};
  const Path& checkout = build.subject.checkout.value();
  const Words modules = submodules_of(build.probes);
  constexpr std::size_t most_named = 4;
  Words broken;
  std::vector<Evidence> evidence;
  Words damaged;
  bool is_sure = false;
  for (const auto& module : modules) {
    const auto fault = fault_of(build.probes, checkout / module);
    if (!fault || !may_be_used(build, module)) continue;
    const auto use = sure_use_of(build, module);
    is_sure = is_sure || use;
    broken.push_back(module);
    if (fault->is_damage && !contains(module, "..")) damaged.push_back((checkout / ("./" + module)).text());
    if (evidence.size() < most_named)
      evidence.emplace_back(
          say("{} {}{}", module, fault->description, use ? say(", and {} needs it", use->place) : ""));
  }
  if (broken.empty())
    return {.summary = say("Of {}, those that the build uses are in place",
                           counted(std::ssize(modules), "submodule")),
            .basis = Basis::checkout};

  const Fix fix = fetch_submodules(build, damaged);

  const bool has_git = build.probes.exists(checkout / ".git");
  const bool may_fetch = build.needs.fetches_submodules == Fetching::if_all_missing && has_git &&
                         damaged.empty() && broken.size() == modules.size();
  const std::string count = counted(std::ssize(broken), "submodule");
  broken.resize(std::min(broken.size(), most_named));

  const bool build_will_fetch = always_fetches(build) && damaged.empty();
  return {.status = build_will_fetch ? Status::note
                    : may_fetch      ? std::min(Status::warn, build.needs.submodules)
                    : is_sure        ? Status::fail
                                     : build.needs.submodules,
          .summary =
              say("{} {}{} {}", count,
                  build_will_fetch ? "will be fetched by the build, over the network" : "missing or broken",
                  broken.size() < most_named ? ":" : ", such as", in_prose(broken)),
          .basis = Basis::checkout,
          .evidence = evidence,
          .symptom = damaged.empty() ? "" : broken_submodule.symptom,
          .fixes = {fix}};
}

}  // namespace

Check check() {
  return {.id = "source.submodules",
          .question =
              "Are the needed submodules there and sound? Is it an archive where git is needed? Will git "
              "refuse its owner?",
          .method =
              "Looks for empty folders, and for links to a git folder that is gone. Where the build runs git "
              "itself, asks git whether it will work in the checkout.",
          .applies =
              [](const Build& build) {
                return build.subject.checkout &&
                       (always_fetches(build) || build.probes.exists(modules_file(build)));
              },
          .run = judge,
          .signatures = {no_repository, broken_submodule, not_updated, other_owner}};
}

}  // namespace buildcheck::checks::source_submodules
