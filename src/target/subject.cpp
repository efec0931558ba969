#include "buildcheck/target/subject.hpp"

namespace buildcheck {
namespace {

Words target_names(const std::vector<Project>& projects) {
  Words names;
  for (const auto& project : projects) {
    for (const auto& target : project.targets) names.push_back(target.name);
  }
  return names;
}

Subject named_target(const std::vector<Project>& projects, const std::string& name) {
  for (const auto& project : projects) {
    for (const auto& target : project.targets) {
      if (target.name == lowercase(name))
        return {.project = &project, .target = target, .is_target_named = true};
    }
  }
  throw UsageError(
      say("there is no target '{}'; did you mean '{}'? `buildcheck list targets` shows them all.", name,
          nearest(name, target_names(projects)).value_or("")),
      "--target");
}

bool is_checkout(Host& host, const Project& project, const Path& folder) {
  const Probes probes(host, folder, folder, false);
  const auto is_there = [&](const std::string& marker) {
    return std::ranges::any_of(split(marker, "|"),
                               [&](const std::string& name) { return probes.exists(folder / name); });
  };
  const auto is_found = [&](const CheckoutValue& mark) { return mark.is_found(probes); };
  return std::ranges::all_of(project.markers, is_there) &&
         (project.marks.empty() || std::ranges::any_of(project.marks, is_found));
}

/// "flash-attention@2.8.3" for "flash_attn==2.8.3".
std::optional<std::string> target_of_package(const std::vector<Project>& projects,
                                             const std::string& requirement) {
  for (const auto& project : projects) {
    if (!project.is_fetched_as(requirement)) continue;
    const std::string release = cut(cut(requirement, '=').second, '=').second;
    return project.targets.front().name +
           (project.releases.empty() || !Version::parse(release) ? "" : '@' + release);
  }
  return std::nullopt;
}

using Suits = std::function<bool(const Target&)>;

void find_nearest(Host& host, const std::vector<Project>& projects, const Path& start, Subject& subject,
                  const std::function<bool(const Project&)>& counts) {
  for (const auto& folder : start.and_ancestors()) {
    for (const auto& project : projects) {
      if (!counts(project)) continue;
      // An older snapshot did not look for the projects that came after it.
      Host& asked = subject.is_target_named
                        ? host
                        : host.for_new_question(say("whether this is a checkout of {}", project.title));
      if (!is_checkout(asked, project, folder)) continue;
      if (!subject.is_target_named) subject = {.project = &project, .target = project.targets.front()};
      subject.checkout = folder;
      return;
    }
  }
}

/// The nearest tree at or above `start`. If the subject has a project already, only that one counts.
void find_checkout(Host& host, const std::vector<Project>& projects, const Path& start, Subject& subject,
                   const Suits& suits) {
  if (subject.is_target_named)
    return find_nearest(host, projects, start, subject,
                        [&](const Project& project) { return subject.project == &project; });
  find_nearest(host, projects, start, subject, [](const Project& project) { return !project.is_fallback; });
  // A folder with a setup.py of its own is another package than the tree that it lies in.
  const auto is_its_own_package = [&](const Project& project) {
    const Target& target = project.targets.front();
    return project.is_fallback && target.script == "setup.py" && suits(target) &&
           is_checkout(host.for_new_question("whether this folder is a package of its own"), project, start);
  };
  if (subject.checkout && subject.checkout != start && suits &&
      std::ranges::any_of(projects, is_its_own_package))
    subject = {};
  // Of the fallbacks, one that has its own mark says more than one that any file of that name makes.
  for (const bool is_marked : {true, false}) {
    if (subject.checkout) return;
    find_nearest(host, projects, start, subject, [&](const Project& project) {
      return project.is_fallback && project.marks.empty() != is_marked &&
             (suits ? suits(project.targets.front()) : is_marked);
    });
  }
}

void use_source(Host& host, const std::vector<Project>& projects, const std::string& source, Subject& subject,
                const Suits& suits) {
  const auto folder = host.inspect(host.machine().working_folder / source);
  if (!folder) throw UsageError(say("--source {}: {}", source, folder.failure().message), "--source");
  find_checkout(host, projects, folder->real_path, subject, suits);
  if (subject.checkout == folder->real_path) return;
  if (subject.checkout) {
    throw UsageError(say("--source {} lies inside a checkout; did you mean {}?", source, *subject.checkout),
                     "--source");
  }
  if (!subject.is_target_named)
    throw UsageError(say("--source {} is not a checkout of a known project, nor a CMake project. For a Bazel "
                         "workspace, give --target bazel",
                         source),
                     "--source");
  const Project& project = *subject.project;
  throw UsageError(
      say("--source {} is not a {} checkout, which would hold {}{}", source,
          project.is_fallback ? project.name : project.title,
          replace_all(in_prose(project.markers), "|", " or "),
          project.marks.empty() ? "" : say(", with the project's name in {}", project.marks[0].files.at(0))),
      "--source");
}

Version named_release(const Subject& subject, const std::string& text) {
  const Project& project = *subject.project;
  if (!subject.has_releases())
    throw UsageError(say("{} is judged by its checkout, and takes no @RELEASE", subject.target.name),
                     "--target");
  static const Pattern release_number(R"([vr]?(\d+\.\d+(?:\.\d+)?)(?:-?rc\d+|\.post\d+)?)");
  if (release_number.matches(text)) {
    Version release = Version::parse(release_number.find(text).value().groups[0]).value_or(Version{});
    const Version minor = release.shortened(2);
    // A number a little past the tables is a new release. One far past them is a typo, unless the tree
    // agrees.
    constexpr int minors_ahead = 4;
    const Version& newest = project.releases.back();
    const bool is_next = minor > newest && (minor <= Version{newest.part(0), newest.part(1) + minors_ahead} ||
                                            minor == Version{newest.part(0) + 1, 0});
    const auto stated = subject.stated_release ? Version::parse(subject.stated_release->value) : std::nullopt;
    if (has(project.releases, minor) || is_next || (stated && stated->shortened(2) == minor)) return release;
  }
  Words known{project.default_release.text()};
  for (const auto& release : project.releases) known.insert(known.begin() + 1, release.text());
  throw UsageError(say("{} has no release '{}'; did you mean {}@{}? The known ones are {} to {}.",
                       project.title, text, subject.target.name, nearest(text, known).value_or(""),
                       project.releases.front(), project.releases.back()),
                   "--target");
}

void read_stated_release(Host& host, Subject& subject) {
  if (!subject.checkout) return;
  const Probes probes(host, *subject.checkout, subject.checkout, false);
  for (const auto& value : subject.project->release_values) {
    const auto stated = value.read(probes);
    const auto release = stated ? Version::parse(stated->value) : std::nullopt;
    if (!release) continue;
    subject.stated_release = stated;
    subject.is_release_guessed = !value.suggests.empty();
    subject.release = *release;
    subject.release_from = probes.shown(stated->origin.file.value());
    return;
  }
}

}  // namespace

Version Subject::known_release() const {
  if (!has_releases() || has(project->releases, release.shortened(2))) return release;
  const auto newer = std::ranges::upper_bound(project->releases, release);
  return newer == project->releases.begin() ? *newer : *(newer - 1);
}

Subject choose_subject(Host& host, const std::vector<Project>& projects, const std::string& target,
                       const std::string& source, const std::string& hint, const Suits& suits) {
  // pip fetches a package's sources, whatever checkout it is run in.
  const auto fetched = source.empty() ? target_of_package(projects, hint) : std::nullopt;
  const bool is_fetched =
      fetched && (target.empty() || fetched->starts_with(lowercase(cut(target, '@').first)));
  const std::string wanted = is_fetched && !contains(target, "@") ? *fetched : target;
  const auto [name, release] = cut(wanted, '@');
  Subject subject = wanted.empty() ? Subject{} : named_target(projects, name);
  if (is_fetched && target.empty() && suits && !suits(subject.target)) {
    const auto fitting = std::ranges::find_if(subject.project->targets, suits);
    if (fitting != subject.project->targets.end()) subject.target = *fitting;
  }
  const Path& here = host.machine().working_folder;
  if (source.empty() && !is_fetched) {
    if (const auto named = host.inspect(here / hint))
      find_checkout(host, projects, named->real_path, subject, suits);
    if (!subject.checkout) find_checkout(host, projects, here, subject, suits);
  } else if (!source.empty()) {
    use_source(host, projects, source, subject, suits);
  }
  if (subject.project == nullptr) {
    throw UsageError(
        "no checkout of a known project, and no CMake project, is in or above this folder. Run buildcheck in "
        "your checkout, give your build command after --, or name a --target such as tensorflow. `buildcheck "
        "list "
        "targets` shows them all.");
  }

  subject.command_folder = source.empty() || here.is_within(*subject.checkout) ? here : *subject.checkout;
  read_stated_release(host, subject);
  if (contains(wanted, "@"))
    subject.named_release = wanted == target ? named_release(subject, release) : Version::parse(release);
  if (subject.is_release_guessed && subject.named_release) subject.stated_release.reset();
  if (!subject.stated_release) {
    subject.release = subject.named_release.value_or(subject.project->default_release);
    subject.release_from = subject.named_release ? "arguments" : "default";
  }
  return subject;
}

}  // namespace buildcheck
