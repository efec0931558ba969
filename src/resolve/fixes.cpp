#include "buildcheck/resolve/fixes.hpp"

#include "buildcheck/probe/system.hpp"
#include "buildcheck/target/packages.hpp"

namespace buildcheck {
namespace {

/// Bazel 0.x has no --repo_env, and gives --action_env to repository rules.
std::string for_this_bazel(const Build& build, const std::string& word) {
  const bool is_missing = word.starts_with("--repo_env=") && pins_bazel_before(build, {1});
  return is_missing ? "--action_env=" + cut(word, '=').second : word;
}

bool is_in_force(const Build& build, const std::string& word) {
  const Option option = parse_option(word);
  if (option.name != "repo_env") return build.bazel.has_option(word);
  // What the configure script would write is not in force until it has run.
  const auto [name, value] = cut(option.value, '=');
  const auto setting = build.setup.find(name);
  return setting && setting->value == value && setting->origin.supplier != Supplier::builtin;
}

std::optional<Fix> install_with(PackageManager manager, const std::string& summary, const Words& keys) {
  Install edit{manager};
  for (const auto& key : keys) {
    const Words packages = packages_for(key, manager);
    if (packages.empty()) return std::nullopt;
    for (const auto& package : packages) add_once(edit.packages, package);
  }
  return Fix{summary, {edit}};
}

}  // namespace

std::vector<Edit> option_edits(const Build& build, const Words& options, const std::string& value) {
  std::vector<Edit> edits;
  AddOptions added;
  for (const auto& pattern : options) {
    const std::string word = replace_all(pattern, "{}", value);
    if (!word.starts_with('-')) {
      edits.push_back(shell_variable(build, cut(word, '=').first, cut(word, '=').second));
    } else if (word.starts_with("-D")) {
      if (!build.has_option(word) || has(build.implied_options, word)) edits.emplace_back(SetOption{word});
    } else if (accumulates(parse_option(word))) {
      added.words.push_back(word);
    } else if (!is_in_force(build, word)) {
      edits.emplace_back(SetOption{for_this_bazel(build, word)});
    }
  }
  if (!added.words.empty()) edits.emplace_back(added);
  return edits;
}

Edit setup_variable(const Build& build, const std::string& name, const std::string& value) {
  if (name.starts_with("-D")) return SetOption{say("{}={}", name, value)};
  if (build.cmake.entries.contains("-D" + name)) return SetOption{say("-D{}={}", name, value)};
  if (!uses_bazel(build) || name.starts_with("--")) return shell_variable(build, name, value);
  return SetOption{for_this_bazel(build, say("--repo_env={}={}", name, value))};
}

Edit shell_variable(const Build& build, const std::string& name, const std::string& value) {
  if (name.starts_with("--")) return SetOption{say("{}={}", name, value)};
  BuildRequest request = build.request;
  const auto assignment = std::ranges::find_if(
      request.prefix, [&](const std::string& word) { return word.starts_with(name + '='); });
  if (assignment == request.prefix.end()) return SetVariable{name, value};
  *assignment = say("{}={}", name, value);
  return SetCommand{request.words()};
}

std::vector<Fix> install(const Build& build, const std::string& summary, const Words& package_keys) {
  std::vector<Fix> fixes;
  const Distribution distribution = read_distribution(build.probes);
  const auto is_there = [&](const std::string& key) { return is_offered(key, distribution.release); };
  if (distribution.package_manager && std::ranges::all_of(package_keys, is_there)) {
    if (auto fix = install_with(*distribution.package_manager, summary, package_keys))
      fixes.push_back(std::move(*fix));
  }
  if (fixes.empty() || build.shell.find("CONDA_PREFIX")) {
    if (auto fix = install_with(PackageManager::conda, summary + ", with conda", package_keys))
      fixes.push_back(std::move(*fix));
  }
  if (fixes.empty() && !build.os().has_distributions)
    fixes.push_back({summary + ", from its maker's installer"});
  if (fixes.empty()) {
    Words names;
    for (const auto& key : package_keys) append(names, packages_for(key, PackageManager::apt));
    fixes.push_back(
        {say("{} with this system's package manager (Debian's names: {})", summary, join(names))});
  }
  return fixes;
}

std::vector<Fix> as_last_resort(std::vector<Fix> fixes) {
  for (auto& fix : fixes) fix.is_last_resort = true;
  return fixes;
}

std::vector<Fix> other_release(const Build& build, const std::function<bool(const Needs&)>& fit) {
  if (build.subject.release_from != "default" || build.subject.checkout) return {};
  const auto& releases = build.subject.project->releases;
  for (auto release = releases.rbegin(); release != releases.rend(); ++release) {
    if (!fit(build.needs_at(*release))) continue;
    const std::string target = say("{}@{}", build.subject.target.name, *release);
    return {{say("If you mean to build {}, which this fits, name that release", *release),
             {ManualStep{{"buildcheck", "--target", target}}}}};
  }
  return {};
}

Finding obstacle_finding(const Build& build, const Obstacle& obstacle) {
  Fix fix{obstacle.fix_summary, option_edits(build, obstacle.fix_options)};
  if (obstacle.fix_in_checkout && build.subject.checkout)
    fix.edits.emplace_back(ManualStep{{"cd", build.subject.checkout->text()}});
  if (!obstacle.fix_line.empty()) fix.edits.emplace_back(ShellLine{obstacle.fix_line});
  return {.status = obstacle.status,
          .summary = obstacle.problem,
          .basis = Basis::table,
          .symptom = obstacle.symptom,
          .fixes = {fix}};
}

}  // namespace buildcheck
