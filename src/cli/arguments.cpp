#include "cli/arguments.hpp"

#include <CLI/CLI.hpp>

namespace buildcheck {
namespace {

constexpr const char* description =
    "Finds what would break a source build, before it starts, and says how to mend it.\n"
    "The build command follows --. It is only read, never run.";

constexpr const char* examples = R"(Examples:
  buildcheck                                     judge the checkout that you are in
  buildcheck --target tensorflow-rocm            judge this host, with or without a checkout
  buildcheck --target tensorflow@2.18 --json     another release, as JSON
  buildcheck -- bazel build --config=rocm -j 8 //tensorflow/tools/pip_package:wheel
  buildcheck -- cmake .. -DPY_VERSION=3.10 -DWITH_GPU=ON
  buildcheck -- MAX_JOBS=8 pip install --no-build-isolation .
  buildcheck --target cmake                      any other CMake project; also bazel
  buildcheck --scope image --strict              in a Dockerfile
  buildcheck --record host.json                  save a snapshot, which --replay judges anywhere
  buildcheck plan --output build.sh           the commands that will build here
  buildcheck releases --target tensorflow     which releases will build here as it is
  buildcheck explain build.log                why a build failed
  buildcheck explain compiler.selected           what a check does

Exit codes: 0 ready, 1 blocked, 2 bad arguments or input, 3 undetermined.)";

constexpr const char* shared_options = "It also takes the options that `buildcheck --help` lists.";

/// Options whose text is checked after CLI11 has collected it.
struct Unchecked {
  std::string format;
  std::string scope = "host";
  std::string colour = "auto";
  std::string timeout = "20";
  std::optional<std::string> build_jobs;
  std::string list;
  std::string max_age = "7d";
  Words writes;
  Words labels;
  bool json = false;
  bool verbose = false;
  bool quiet = false;
  bool brief = false;
  bool markdown = false;
};

std::size_t choose(const std::string& what, const std::string& word, const Words& choices) {
  const auto chosen = std::ranges::find(choices, lowercase(word));
  if (chosen != choices.end()) return static_cast<std::size_t>(chosen - choices.begin());
  throw UsageError(say("{} takes {}, not '{}'; did you mean '{}'?", what, in_prose(choices, "or"), word,
                       nearest(word, choices).value_or("")));
}

Format choose_format(const std::string& what, const std::string& word) {
  return static_cast<Format>(choose(what, word, split("text json markdown junit prometheus github")));
}

std::pair<std::string, std::string> key_and_value(const std::string& option, const std::string& word,
                                                  const std::string& form) {
  auto pair = cut(word, '=');
  if (pair.first.empty() || pair.second.empty())
    throw UsageError(say("{} takes {}, not '{}'", option, form, word));
  return pair;
}

void add_options(CLI::App& app, Arguments& arguments, Unchecked& raw) {
  const auto value = [&](const char* name, auto& destination, const char* form, const char* help) {
    return app.add_option(name, destination, help)->type_name(form)->allow_extra_args(false);
  };
  const auto not_empty = [](const std::string& text) { return text.empty() ? "must not be empty" : ""; };
  app.option_defaults()->group("What to judge");
  value("--target", arguments.order.target, "NAME[@RELEASE]",
        "What is to be built; by default the checkout says")
      ->check(not_empty);
  value("--source", arguments.order.source, "DIR",
        "The checkout; by default the nearest at or above this folder")
      ->check(not_empty);
  value("--build-jobs", raw.build_jobs, "N", "Planned jobs, where the build command does not show them");
  app.add_flag("--trust-source", arguments.order.trust_source,
               "Run programs, and try flags, that the checkout supplies");
  value("--timeout", raw.timeout, "SECONDS", "For each program that is started; default 20");
  app.add_flag("--no-cache", arguments.skips_cache, "Run every probe, and keep no answer");

  value("--config", arguments.config, "FILE", "In place of the nearest .buildcheck.toml")->check(not_empty);
  value("--replay", arguments.replay, "FILE", "Judge a snapshot, and not this host")->check(not_empty);

  app.option_defaults()->group("Which checks");
  value("--only", arguments.selection.only, "GLOB", "Only these ids and their prerequisites; repeatable")
      ->delimiter(',');
  value("--skip", arguments.selection.skip, "GLOB", "Not these ids; repeatable")->delimiter(',');
  value("--scope", raw.scope, "host|image", "image: judge the software, not this machine");
  value("--plugin", arguments.order.plugins, "PATH", "A program that adds checks; repeatable")
      ->check(not_empty);
  app.add_flag("--strict", arguments.selection.is_strict, "A warning blocks too");

  app.option_defaults()->group("Output");
  value("--format", raw.format, "FORMAT", "text (default), json, markdown, junit, prometheus or github")
      ->check(not_empty);
  app.add_flag("--json", raw.json, "Short for --format json");
  value("--write", raw.writes, "FORMAT=FILE", "Also write a report to a file, atomically; repeatable");
  value("--record", arguments.record, "FILE", "Also save what was read from the host, as a snapshot")
      ->check(not_empty);
  value("--label", raw.labels, "KEY=VALUE", "Carried into JSON; host=NAME renames the host; repeatable");
  app.add_flag("--redact", arguments.redact, "Mask the host name, user name and home folder");
  app.add_flag("-v,--verbose", raw.verbose, "Show every check with its evidence");
  app.add_flag("-q,--quiet", raw.quiet, "Show only problems");
  app.add_flag("--brief", raw.brief, "Show only problems and the verdict, as for a hook");
  value("--color", raw.colour, "WHEN", "auto, always or never; auto honours NO_COLOR");
}

void add_subcommands(CLI::App& app, Arguments& arguments, Unchecked& raw) {
  app.option_defaults()->group("Options");
  app.require_subcommand(0, 1);
  auto* plan = app.add_subcommand("plan", "Print the commands that will build on this host")
                   ->fallthrough()
                   ->footer(shared_options);
  plan->add_option("--output", arguments.output, "Write it to a file, atomically")->type_name("FILE");
  plan->add_flag("--tune", arguments.tunes, "Also use this CPU's instructions and the faster maths library");
  plan->add_flag("--bazelrc", arguments.as_bazelrc, "Print the changes as lines for .bazelrc.user");
  app.add_subcommand("releases", "Say which releases this host can build as it is")
      ->fallthrough()
      ->footer(shared_options);
  auto* dashboard =
      app.add_subcommand("dashboard", "Make one HTML page from many hosts' JSON reports")->footer("");
  dashboard->add_option("REPORT", arguments.reports, "Files, or folders of *.json")
      ->required()
      ->type_name("");
  dashboard->add_option("--output", arguments.output, "The page")->required()->type_name("FILE");
  dashboard->add_option("--max-age", raw.max_age, "An older report is stale: 90s, 30m, 12h; default 7d")
      ->type_name("AGE");
  auto* diff = app.add_subcommand("diff", "Show what differs between two JSON reports")
                   ->fallthrough()
                   ->footer("It exits with 1 if they differ, and takes --json.");
  diff->add_option("REPORT", arguments.reports, "Two files")->required()->expected(2)->type_name("");
  auto* list = app.add_subcommand("list", "List the targets, the checks, or the symptoms that explain knows")
                   ->fallthrough()
                   ->footer("");
  list->add_option("WHAT", raw.list, "targets, checks or symptoms")->required()->type_name("");
  list->add_flag("--markdown", raw.markdown, "Print the whole check reference");
  auto* explain = app.add_subcommand("explain", "Say why a build failed, or what a check does")
                      ->fallthrough()
                      ->footer(shared_options);
  explain->add_option("LOG", arguments.text, "The build's output, or - for a pipe; or a check's id")
      ->required()
      ->type_name("");
}

void refuse_extras(const CLI::App& app) {
  const Words extras = app.remaining(true);
  if (extras.empty()) return;
  const std::string word = cut(extras.front(), '=').first;
  if (has(Words{"--output", "--tune", "--bazelrc"}, word))
    throw UsageError(say("{} follows the command plan", word));
  if (word.starts_with('-')) {
    Words names;
    for (const auto* option : app.get_options()) names.push_back("--" + option->get_lnames().at(0));
    throw UsageError(say("there is no option {}; did you mean {}? The build's own options go after --.", word,
                         nearest(word, names).value_or("")));
  }
  if (const auto meant = nearest(word, {"plan", "releases", "explain", "dashboard", "diff", "list"}, 2))
    throw UsageError(say("there is no command '{}'; did you mean '{}'?", word, *meant));
  throw UsageError(
      say("'{}' is not expected here. A target follows --target, and a build command follows --.", word));
}

Action action_of(const CLI::App& app, const Unchecked& raw) {
  for (const auto& [name, action] : {std::pair{"plan", Action::plan},
                                     {"releases", Action::releases},
                                     {"explain", Action::explain},
                                     {"dashboard", Action::dashboard},
                                     {"diff", Action::diff}}) {
    if (app.got_subcommand(name)) return action;
  }
  if (!app.got_subcommand("list")) return Action::judge;
  const Action for_checks = raw.markdown ? Action::check_reference : Action::list_checks;
  return std::array{Action::list_targets, for_checks, Action::list_symptoms}.at(
      choose("list", raw.list, {"targets", "checks", "symptoms"}));
}

void refuse_unused_options(const Arguments& arguments) {
  const Action action = arguments.action;
  if (arguments.as_bazelrc && arguments.format != Format::text) throw UsageError("--bazelrc excludes --json");
  if (action != Action::judge && arguments.format > Format::json)
    throw UsageError("that format is only for the report of a plain run");
  if (action == Action::judge || action == Action::plan) return;
  if (!arguments.files.empty() || !arguments.record.empty() || !arguments.replay.empty())
    throw UsageError("--write, --record and --replay go only with a plain run, or with plan");
  if (arguments.format != Format::text &&
      !has(std::array{Action::releases, Action::explain, Action::diff}, action))
    throw UsageError("list and dashboard have only one format");
}

std::chrono::seconds read_age(const std::string& text) {
  static const std::map<std::string, double> units{{"", 1},     {"s", 1},     {"m", 60},
                                                   {"h", 3600}, {"d", 86400}, {"w", 604800}};
  const auto found = Pattern(R"(\A(\d{1,9}(?:\.\d+)?)([smhdw]?)\z)").find(lowercase(text));
  if (!found) throw UsageError(say("--max-age takes an age such as 12h or 7d, not '{}'", text));
  return std::chrono::seconds(
      static_cast<std::int64_t>(to_real(found->groups[0]).value() * units.at(found->groups[1])));
}

void check_values(const Unchecked& raw, Arguments& arguments) {
  if (raw.verbose && raw.quiet) throw UsageError("--verbose excludes --quiet");
  if (!arguments.replay.empty() && !arguments.record.empty()) throw UsageError("--record excludes --replay");
  if (raw.json && !raw.format.empty() && raw.format != "json")
    throw UsageError(say("--json excludes --format {}", raw.format));
  if (raw.json) arguments.format = Format::json;
  if (!raw.format.empty()) arguments.format = choose_format("--format", raw.format);
  arguments.selection.is_image = choose("--scope", raw.scope, {"host", "image"}) == 1;
  if (const auto when = choose("--color", raw.colour, {"auto", "always", "never"}); when > 0)
    arguments.colour = when == 1;
  if (raw.brief) arguments.verbosity = Verbosity::brief;
  if (raw.verbose || raw.quiet) arguments.verbosity = raw.verbose ? Verbosity::verbose : Verbosity::quiet;
  for (const auto& word : raw.writes) {
    const auto [format, file] = key_and_value("--write", word, "FORMAT=FILE, such as json=report.json");
    arguments.files.emplace_back(choose_format("--write", format), file);
  }
  for (const auto& word : raw.labels) {
    const auto [key, value] = key_and_value("--label", word, "KEY=VALUE");
    if (!Pattern(R"([A-Za-z_][\w.-]*)").matches(key))
      throw UsageError(say("--label takes a plain word as its key, not '{}'", key));
    arguments.labels[key] = value;
  }

  constexpr double longest_timeout = 86400;
  const double seconds = to_real(raw.timeout).value_or(0);
  if (!(seconds >= 0.001 && seconds <= longest_timeout)) {
    throw UsageError(say("--timeout takes seconds, more than 0 and at most 86400, not '{}'", raw.timeout));
  }
  arguments.timeout = std::chrono::round<std::chrono::milliseconds>(std::chrono::duration<double>(seconds));
  if (raw.build_jobs) {
    constexpr std::int64_t most_jobs = 100'000;
    const std::int64_t jobs = to_integer(*raw.build_jobs).value_or(0);
    if (jobs < 1 || jobs > most_jobs)
      throw UsageError(say("--build-jobs takes a number from 1 to 100000, not '{}'", *raw.build_jobs));
    arguments.order.build_jobs = static_cast<int>(jobs);
  }
}

}  // namespace

Arguments parse_arguments(const Words& words) {
  Arguments arguments;
  Unchecked raw;
  CLI::App app(description, "buildcheck");
  app.allow_extras()->footer(examples)->get_formatter()->column_width(28);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND | -- BUILD COMMAND");
  app.set_version_flag("--version", say("buildcheck {}", tool_version()));
  add_options(app, arguments, raw);
  add_subcommands(app, arguments, raw);

  const auto separator = std::ranges::find(words, "--");
  if (separator != words.end()) arguments.order.command.assign(separator + 1, words.end());
  try {
    app.parse(Words(std::make_reverse_iterator(separator), words.rend()));
  } catch (const CLI::CallForVersion& version) {
    return {.action = Action::print, .text = say("{}\n", version.what())};
  } catch (const CLI::CallForHelp&) {
    return {.action = Action::print, .text = app.help()};
  } catch (const CLI::ParseError& error) {
    throw UsageError(say("{}; `buildcheck --help` shows the forms", error.what()));
  }
  refuse_extras(app);
  if (separator != words.end() && arguments.order.command.empty())
    throw UsageError("no build command follows --");
  check_values(raw, arguments);

  arguments.max_age = read_age(raw.max_age);
  for (const auto* option : app.get_options()) {
    if (option->count() > 0) arguments.given_options.push_back("--" + option->get_lnames().at(0));
  }
  arguments.action = action_of(app, raw);
  refuse_unused_options(arguments);
  return arguments;
}

}  // namespace buildcheck
