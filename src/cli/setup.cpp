#include "cli/setup.hpp"
#include "buildcheck/resolve/gpus.hpp"
#include "buildcheck/target/gpus.hpp"

namespace buildcheck {
namespace {

/// Options of which a flag overrides any in the file. Labels and plugins add up.
bool is_overridden(const std::string& name, const Words& typed) {
  static const std::vector<Words> groups{{"--format", "--json"}, {"--verbose", "--quiet", "--brief"}};
  const auto group = std::ranges::find_if(groups, [&](const Words& names) { return has(names, name); });
  if (name == "--skip" && has(typed, "--only")) return true;
  const Words rivals = group == groups.end() ? Words{name} : *group;
  return name != "--label" &&
         std::ranges::any_of(rivals, [&](const std::string& rival) { return has(typed, rival); });
}

/// Takes the file's options through the command line's own parser, so that they mean the same.
void merge_options(const Words& words, const Arguments& typed, Setup& setup) {
  const Order& given = setup.given;
  const bool is_trusted = setup.config.supplier == Supplier::user || given.trust_source;
  Words merged;
  for (const auto& [name, option_words, place] : setup.config.options) {
    try {
      for (const auto& plugin : parse_arguments(option_words).order.plugins)
        setup.plugins.push_back({plugin, setup.config.supplier});
    } catch (const UsageError& error) {
      throw UsageError(say("{}: {}", place, error.what()));
    }
    const bool is_for_a_plain_run = name == "--format" || name == "--write";
    if (name == "--plugin" || is_overridden(name, typed.given_options) ||
        (is_for_a_plain_run && (typed.action != Action::judge || !typed.replay.empty())))
      continue;
    if (name == "--rehearse" && (!has_report(typed.action) || !typed.record.empty() || !typed.replay.empty()))
      continue;
    if (name == "--rehearse" && setup.config.supplier != Supplier::user) {
      setup.asked_for_rehearsal = place;
    } else if (!is_trusted && (name == "--write" || name == "--trust-source")) {
      setup.left_out.push_back(say("{} in {}", name.substr(2), place));
    } else {
      append(merged, option_words);
    }
  }
  append(merged, words);
  setup.arguments = merged == words ? typed : parse_arguments(merged);
  setup.arguments.order = overridden(setup.arguments.order, given);
  for (const auto& plugin : given.plugins) setup.plugins.push_back({plugin, Supplier::user});
}

void choose_settings(Setup& setup) {
  const auto name_in = [](const std::string& target) { return lowercase(cut(target, '@').first); };
  const std::string name = name_in(setup.arguments.order.target);
  Settings& settings = setup.settings = setup.config.settings;
  // The file's command is for the file's target.
  const auto own = std::ranges::find(setup.config.options, "--target", &ConfigOption::name);
  const bool is_for_another = own != setup.config.options.end() && name_in(own->words.at(1)) != name;
  if (is_for_another) settings.command.clear();

  const auto team = std::ranges::find(setup.config.targets, name, &TeamTarget::name);
  if (team == setup.config.targets.end()) return;
  setup.team_target = *team;
  if (!team->settings.command.empty()) settings.command = team->settings.command;
  for (const auto& [variable, value] : team->settings.variables) settings.variables[variable] = value;
  append(settings.waivers, team->settings.waivers);
}

/// The built-in target that is meant, with any release.
std::string builtin_target(const Setup& setup) {
  const std::string& typed = setup.arguments.order.target;
  if (!setup.team_target) return typed;
  const std::string& base = setup.team_target->extends;
  return contains(typed, "@") ? say("{}@{}", cut(base, '@').first, cut(typed, '@').second) : base;
}

bool takes_files_command(const Setup& setup) {
  return setup.arguments.order.command.empty() && !setup.settings.command.empty();
}

std::vector<SiteChecks> own_site_checks(const Setup& setup) {
  std::vector<SiteChecks> sites{setup.settings.checks};
  if (setup.team_target) sites.push_back(setup.team_target->settings.checks);
  return sites;
}

/// The checks of the team's other targets are known too, though they do not apply.
std::vector<SiteChecks> every_site_check(const Setup& setup) {
  std::vector<SiteChecks> sites;
  sites.reserve(setup.config.targets.size());
  for (const auto& target : setup.config.targets) sites.push_back(target.settings.checks);
  append(sites, own_site_checks(setup));
  return sites;
}

bool matches_a_check(const std::string& glob, const Registry& registry) {
  const Pattern pattern = Pattern::from_glob(lowercase(glob));
  return std::ranges::any_of(registry, [&](const Check& check) { return pattern.matches(check.id); });
}

/// Is an id used that might be of another project's check? Only then must the other files be read.
bool may_name_another_projects_check(const Setup& setup, const Registry& registry) {
  const Selection& selection = setup.arguments.selection;
  Words globs = selection.only;
  append(globs, selection.skip);
  for (const auto& waiver : selection.waivers) globs.push_back(waiver.glob);
  return !setup.plugins.empty() || !std::ranges::all_of(globs, [&](const std::string& glob) {
    return matches_a_check(glob, registry);
  });
}

void mark_newer_checks(const Words& checks_of_snapshot, const Project& project, Registry& registry) {
  const Words built_in = ids_of(registry_for(project));
  for (auto& check : registry)
    check.is_newer_than_snapshot = has(built_in, check.id) && !has(checks_of_snapshot, check.id);
}

Check left_out_check(const Setup& setup) {
  Words sentences;
  if (!setup.left_out.empty())
    sentences.push_back(
        say("Left out, as the checkout supplies it: {}. --trust-source allows it", in_prose(setup.left_out)));
  if (!setup.asked_for_rehearsal.empty())
    sentences.push_back(say("{} asks for a rehearsal, which only your own --rehearse or config can",
                            setup.asked_for_rehearsal));
  return {.id = "config.trust", .run = [summary = join(sentences, ". ")](const Build& /*build*/) {
            return Finding{.status = Status::note, .summary = summary};
          }};
}

}  // namespace

Setup set_up(const Words& words, const Arguments& typed, const Order& given, Dialect dialect) {
  Setup setup{.given = given, .config = parse_config(given.config, dialect)};
  merge_options(words, typed, setup);
  choose_settings(setup);
  setup.arguments.selection.waivers = setup.settings.waivers;
  return setup;
}

Registry whole_registry(const Setup& setup) {
  return make_registry(builtin_projects(), every_site_check(setup));
}

BuildRequest request_of(const Setup& setup, Host& host) {
  const Order& order = setup.arguments.order;
  const Supplier supplier = takes_files_command(setup) ? setup.config.supplier : Supplier::user;
  ShellWorld world = shell_world_of(host);
  // A clone's line is not to bring the user's variables into a report.
  if (supplier == Supplier::checkout) world.variable = nullptr;
  BuildRequest request = parse_request(takes_files_command(setup) ? setup.settings.command : order.command,
                                       builtin_projects(), supplier, world);
  request.jobs = order.build_jobs;
  for (const auto& name : order.gpus) add_once(request.gpus, architecture_of_gpu(name).value_or(name));
  request.trusts_checkout = order.trust_source;
  if (const std::string& folder = setup.given.config.untrusted_folder; !folder.empty())
    request.untrusted_folder = host.machine().working_folder / folder;
  for (auto [name, value] : setup.settings.variables) {
    for (const auto& own : name.ends_with("PATH") ? Words{"${" + name + '}', '$' + name} : Words{})
      value = replace_all(value, own, host.variable(name).value_or(""));
    request.exported.emplace_back(name, Setting{value, {setup.config.supplier, "[env] of the config file"}});
  }
  return request;
}

Build resolve_order(const Setup& setup, Host& host) {
  const BuildRequest request = request_of(setup, host);
  Subject subject =
      subject_of(host, builtin_projects(), builtin_target(setup), setup.arguments.order.source, request);
  subject.site_checks = own_site_checks(setup);
  subject.is_source_typed = !setup.given.source.empty();
  if (setup.team_target) subject.target.name = setup.team_target->name;
  if (takes_files_command(setup) && subject.checkout && setup.config.folder.is_within(*subject.checkout))
    subject.command_folder = (setup.config.folder / request.line.folder).with_dots_folded();
  Build build = resolve(host, subject, request);
  if (!request.gpus.empty() && !build.accelerator.empty() && named_gpus(build).empty()) {
    throw UsageError(say("--gpu names {}, and a build for {} cannot run there",
                         in_prose(setup.arguments.order.gpus), build.accelerator == "cuda" ? "CUDA" : "ROCm"),
                     "--gpu");
  }
  return build;
}

Checks checks_for(const Setup& setup, const Build& build) {
  Registry known = registry_for(*build.subject.project, every_site_check(setup));
  if (setup.checks_of_snapshot) mark_newer_checks(*setup.checks_of_snapshot, *build.subject.project, known);
  if (may_name_another_projects_check(setup, known)) add_other_projects(known, builtin_projects());
  Checks checks{with_plugins(std::move(known), build, setup.plugins), setup.arguments.selection};
  auto& [registry, selection] = checks;
  const Words ids = ids_of(registry);
  const auto is_a_failed_plugin = [](const std::string& id) { return id.starts_with("plugin."); };
  const bool are_ids_known = std::ranges::none_of(ids, is_a_failed_plugin);
  if (!setup.left_out.empty() || !setup.asked_for_rehearsal.empty())
    registry.push_back(left_out_check(setup));
  if (!selection.waivers.empty() && are_ids_known) registry.push_back(waiver_check(selection.waivers, ids));

  // A plugin that failed might have had a selected check, and a fault of the file bears on them all.
  for (const auto& id : selection.only.empty() ? Words{} : ids_of(registry)) {
    if (is_a_failed_plugin(id) || id.starts_with("config.")) selection.only.push_back(id);
  }
  const auto matches_nothing = [&](const std::string& glob) {
    return !matches_a_check(glob, checks.registry);
  };
  if (!are_ids_known) std::erase_if(selection.only, matches_nothing);
  // A plugin need not answer with the same ids for every build.
  if (!setup.plugins.empty()) std::erase_if(selection.skip, matches_nothing);
  return checks;
}

}  // namespace buildcheck
