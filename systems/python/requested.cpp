#include "systems/python/requested.hpp"

#include "buildcheck/probe/requirements.hpp"
#include "buildcheck/value/secret.hpp"
#include "host/extract_json.hpp"

namespace buildcheck {

/// A line of a requirements file.
struct ListedRequest {
  std::optional<Requested> requested;
  std::string other_file;
};
using ListedRequests = std::vector<ListedRequest>;

EXTRACT_FIELDS(Requested, source, name, version, extras)
EXTRACT_FIELDS(ListedRequest, requested, other_file)

namespace {

Requested from_address(const std::string& address) {
  static const Pattern egg(R"([#&]egg=([\w.-]+))");
  static const Pattern last_part(
      R"(/([\w.-]+?)(?:\.git|(?:-\d[\d.]*)?\.tar\.gz|\.zip)?/?(?:@v?([^#/]*)[^#]*)?(?:[?#].*)?$)");
  // A password may hold a slash, and the last part may be a token.
  static const Pattern server(R"(://[^/]*)");
  const auto last = last_part.find(server.replace(without_credentials(address), ""));
  Requested requested{Requested::Source::address, last ? last->groups[0] : "",
                      last && has_version_form(last->groups[1]) ? last->groups[1] : ""};
  if (const auto named = egg.find(address)) requested.name = named->groups[0];
  // A folder of a repository is another package than the repository's own.
  static const Pattern folder(R"([#&]subdirectory=(?:.*/)?([\w.-]+))");
  if (const auto part = folder.find(address); part && !egg.find(address))
    requested.name += '-' + part->groups[0];
  requested.name = plain_package_name(requested.name);
  return requested;
}

/// Nothing if pip would pass over it. A line that pip refuses may be anything, so only its place is kept.
std::optional<Requested> request_in(const std::string& written, const std::string& place,
                                    const Platform& platform) {
  static const Pattern editable(R"(^(?:-e|--editable[= ])\s*)");
  const std::string line = editable.replace(written, "");
  // No interpreter has been asked yet, so only a marker of the platform counts.
  const bool is_for_another = contains(line, ";") && !contains(line, "python_") &&
                              parse_requirements(line, {3}, platform).wanted.empty();
  if (line.empty() || line.starts_with('-') || is_for_another) return std::nullopt;
  const Requested requested = read_requested(line);
  if (requested.source != Requested::Source::folder) return requested;
  // pip fills in variables.
  if (contains(line, "${")) return std::nullopt;
  const bool is_a_path =
      line != written || line.starts_with('.') || line.find_first_of("/\\") != std::string::npos;
  return is_a_path ? requested : Requested{Requested::Source::bad_line, place};
}

ListedRequests listed_in(const std::string& text, const std::string& name, const Platform& platform) {
  static const Pattern its_options(R"([ \t]--\w.*)");
  static const Pattern nested(R"(^(?:-r|--requirement[= ])\s*(?!\S*://)(\S+))");
  ListedRequests listed;
  for (const auto& [number, whole] : numbered_requirement_lines(text)) {
    const std::string line(trim(its_options.replace(std::string(trim(whole)), "")));
    if (const auto other = nested.find(line)) listed.push_back({.other_file = other->groups[0]});
    if (const auto one = request_in(line, say("{}:{}", name, number), platform)) listed.push_back({one});
  }
  return listed;
}

void add_from_file(const Probes& probes, const Path& file, bool is_named_by_clone, std::vector<Path>& seen,
                   std::vector<Requested>& requested) {
  constexpr std::size_t most_files = 50;
  if (has(seen, file) || seen.size() == most_files) return;
  seen.push_back(file);
  // Findings name the packages, and a clone could name any of the user's files.
  const bool is_of_clone =
      !probes.trusts_checkout() && (is_named_by_clone || probes.may_be_in_checkout(file.with_dots_folded()));
  if (is_of_clone && !probes.is_clones_own(file))
    return requested.push_back(
        {Requested::Source::address,
         say("the packages in {}, which lies outside the checkout", probes.shown(file))});
  if (seen.size() > 1 && !file.name().ends_with(".txt") && !file.name().ends_with(".in")) return;
  const auto listed = extract_from<ListedRequests>(
      probes.host(), file, {"pip.requested"},
      [&](const std::string& text) { return listed_in(text, file.name(), probes.machine().platform); });
  for (const auto& [one, other_file] : listed.value_or({})) {
    if (one) requested.push_back(*one);
    if (!one)
      add_from_file(probes, (file.parent() / other_file).with_dots_folded(), is_of_clone, seen, requested);
  }
}

/// By the listing of a folder above it, since in an older snapshot anything may seem absent.
bool is_sure_to_be_absent(const Probes& probes, Path path) {
  Host& host = probes.host().for_new_question("what the package's folder holds");
  for (; path.parent() != path; path = path.parent()) {
    if (const auto names = host.list(path.parent())) return !has(names.value(), path.name());
  }
  return false;
}

}  // namespace

std::string plain_package_name(const std::string& name) { return join(split(lowercase(name), "-_."), "-"); }

Requested read_requested(const std::string& requirement) {
  static const Pattern named(
      R"(\A\s*([A-Za-z0-9][\w.-]*)\s*(?:\[[^\]]*\])?\s*(?:===?\s*(\d[\d.]*\d)|(@)|[<>=~!;(]|\z))");
  static const Pattern wheel(R"(([\w.]+)-\d[^/]*\.whl)");
  if (const auto found = wheel.find(requirement))
    return {Requested::Source::wheel, plain_package_name(found->groups[0])};
  if (const auto found = requirement.ends_with(".tar.gz") || requirement.ends_with("setup.py")
                             ? std::nullopt
                             : named.find(requirement))
    return {found->groups[2].empty() ? Requested::Source::index : Requested::Source::address,
            plain_package_name(found->groups[0]), found->groups[1]};
  if ((contains(requirement, "://") && !requirement.starts_with("file:")) || requirement.ends_with(".tar.gz"))
    return from_address('/' + requirement);
  const auto [folder, extras] = cut(replace_all(requirement, "file://", ""), '[');
  return {Requested::Source::folder, folder, "", split(extras, ", ]")};
}

std::vector<Requested> all_requested(const PipCommand& command, const Probes& probes) {
  std::vector<Requested> requested;
  requested.reserve(command.requirements.size());
  for (const auto& requirement : command.requirements) requested.push_back(read_requested(requirement));
  for (const auto& file : command.values_of("--requirement")) {
    std::vector<Path> seen;
    add_from_file(probes.for_new_question("the requirements files"), probes.path(file), command.is_checkouts,
                  seen, requested);
  }
  std::vector<Requested> constraints;
  for (const auto& file : command.values_of("--constraint")) {
    std::vector<Path> seen;
    add_from_file(probes.for_new_question("the requirements files"), probes.path(file), command.is_checkouts,
                  seen, constraints);
  }
  for (auto& one : requested) {
    const auto constraint = std::ranges::find(constraints, one.name, &Requested::name);
    if (one.version.empty() && constraint != constraints.end()) one.version = constraint->version;
  }
  return requested;
}

bool is_no_package(const Requested& requested, const Probes& probes) {
  if (requested.source != Requested::Source::folder) return false;
  const auto names =
      probes.for_new_question("what the package's folder holds").host().list(probes.path(requested.name));
  if (names.is(Cause::absent)) return is_sure_to_be_absent(probes, probes.path(requested.name));
  return names && !has(names.value(), "setup.py") && !has(names.value(), "pyproject.toml");
}

std::optional<Requested> judged_among(const std::vector<Requested>& requested,
                                      const std::vector<Project>& projects) {
  const auto folder = std::ranges::find(requested, Requested::Source::folder, &Requested::source);
  if (folder != requested.end()) return *folder;
  // A project of its own is known better than one that stands for many packages.
  for (const bool takes_fallback : {false, true}) {
    for (const auto& one : requested) {
      const auto knows_it = [&](const Project& project) {
        return project.is_fallback == takes_fallback && project.is_fetched_as(one.name);
      };
      if (one.source != Requested::Source::wheel && std::ranges::any_of(projects, knows_it)) return one;
    }
  }
  return std::nullopt;
}

}  // namespace buildcheck
