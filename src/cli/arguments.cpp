#include "cli/arguments.hpp"
#include "buildcheck/target/gpus.hpp"

#include <CLI/CLI.hpp>

namespace buildcheck {
namespace {

constexpr const char* description =
    "Finds what would break a source build, before it starts, and says how to fix it.\n"
    "The build command follows --. It is only read, unless you ask for --rehearse or run.";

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
  buildcheck --rehearse -- cmake -B build        also try the build's first steps, in a throwaway copy
  buildcheck init --hook                         set this project up, with a pre-commit hook
  buildcheck plan --output build.sh              the commands that will build here
  buildcheck run -- cmake --build build          check, build, and explain a failure
  buildcheck releases --target tensorflow        which releases will build here as it is
  buildcheck explain build.log                   why a build failed
  buildcheck explain compiler.selected           what a check does

Exit codes: 0 ready, 1 blocked, 2 bad arguments or input, 3 undetermined.)";

constexpr const char* shared_options = "It also takes the options that `buildcheck --help` lists.";

/// What is typed in another shape than Arguments has for it.
struct Typed {
  std::string format;
  std::string scope = "host";
  std::string colour = "auto";
  double timeout = 20;
  double rehearsal_time = 120;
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

/// In the order of Format.
const Words& format_names() {
  static const Words names = split("text json markdown junit prometheus github");
  return names;
}

Format format_named(const std::string& name) {
  return static_cast<Format>(std::ranges::find(format_names(), lowercase(name)) - format_names().begin());
}

CLI::Validator one_of(const Words& choices) {
  return CLI::IsMember(choices, CLI::ignore_case).description("");
}

CLI::Validator shaped(const std::string& pattern, const std::string& in_words) {
  return {[=](const std::string& text) {
            return Pattern(pattern).matches(text) ? "" : say("'{}' is not {}", text, in_words);
          },
          ""};
}

/// Adds options in the way that all of buildcheck's take their values: one word each time, and never an empty
/// one.
struct ValueOptions {
  CLI::App& app;

  template <class Destination>
  CLI::Option* operator()(const char* name, Destination& destination, const char* form,
                          const char* help) const {
    const auto not_empty = [](const std::string& text) { return text.empty() ? "must not be empty" : ""; };
    CLI::Option* option = app.add_option(name, destination, help)->type_name(form)->allow_extra_args(false);
    return std::is_same_v<Destination, std::string> ? option->check(not_empty) : option;
  }
};

void add_subject_options(CLI::App& app, Arguments& arguments, Typed& raw) {
  const ValueOptions value{app};
  // CLI11 would read 010 as octal.
  const auto decimal = [](const std::string& text) { return std::to_string(to_integer(text).value_or(0)); };
  app.option_defaults()->group("What to judge");
  value("--target", arguments.order.target, "NAME[@RELEASE]",
        "What is to be built; by default the checkout says");
  value("--source", arguments.order.source, "DIR",
        "The checkout; by default the nearest at or above this folder");
  value("--build-jobs", arguments.order.build_jobs, "N",
        "Planned jobs, where the build command does not show them")
      ->transform(decimal)
      ->transform(shaped(R"(\+?\d+)", "a whole number"))
      ->check(CLI::Range(1, 100'000).description(""));
  const auto known_gpu = [](const std::string& name) {
    return architecture_of_gpu(name)
               ? ""
               : say("'{}' is not a known GPU. Give its architecture, such as 8.6 or gfx942", name);
  };
  value("--gpu", arguments.order.gpus, "LIST", "The GPUs that the result is for: H100, 8.6, MI300X, gfx942")
      ->delimiter(',')
      ->check(known_gpu);
  app.add_flag("--trust-source", arguments.order.trust_source,
               "Run programs, and try flags, that the checkout supplies");
  value("--timeout", raw.timeout, "SECONDS", "Time limit for each program; default 20")
      ->check(shaped(R"([\d.eE+-]+)", "a number of seconds"))
      ->check(CLI::Range(0.001, 86400.0).description(""));
  app.add_flag("--rehearse", arguments.rehearses, "Also run the build's first steps, in a throwaway copy");
  value("--rehearse-time", raw.rehearsal_time, "SECONDS", "Time limit for the rehearsal; default 120")
      ->check(shaped(R"([\d.]+)", "a number of seconds"))
      ->check(CLI::Range(0.001, 86400.0).description(""));
  app.add_flag("--no-cache", arguments.skips_cache, "Do not read or write the cache");
  value("--config", arguments.config, "FILE", "Use this file, not the nearest .buildcheck.toml");
  value("--replay", arguments.replay, "FILE", "Judge a snapshot, and not this host");

  app.option_defaults()->group("Which checks");
  value("--only", arguments.selection.only, "GLOB", "Only these ids and their prerequisites; repeatable")
      ->delimiter(',');
  value("--skip", arguments.selection.skip, "GLOB", "Not these ids; repeatable")->delimiter(',');
  value("--scope", raw.scope, "host|image", "image: judge the software, not this machine")
      ->transform(one_of({"host", "image"}));
  value("--plugin", arguments.order.plugins, "PATH", "A program that adds checks; repeatable")
      ->check(shaped("(?s).+", "a path"));
  app.add_flag("--strict", arguments.selection.is_strict, "A warning blocks too");
}

void add_output_options(CLI::App& app, Arguments& arguments, Typed& raw) {
  const ValueOptions value{app};
  app.option_defaults()->group("Output");
  value("--format", raw.format, "FORMAT", "text (default), json, markdown, junit, prometheus or github")
      ->transform(one_of(format_names()));
  app.add_flag("--json", raw.json, "Short for --format json");
  value("--write", raw.writes, "FORMAT=FILE", "Also write a report to a file, atomically; repeatable")
      ->check(shaped(say("(?is)({})=.+", join(format_names(), "|")),
                     "FORMAT=FILE, with a FORMAT of " + in_prose(format_names(), "or")));
  value("--record", arguments.record, "FILE", "Also save what was read from the host, as a snapshot")
      ->excludes("--replay");
  app.add_flag("--with-files", arguments.records_files,
               "Put the build files' whole text in the snapshot, unmasked")
      ->needs("--record");
  value("--label", raw.labels, "KEY=VALUE", "Carried into JSON; host=NAME renames the host; repeatable")
      ->check(shaped(R"((?s)[A-Za-z_][\w.-]*=.+)", "KEY=VALUE, with a plain word as its KEY"));
  app.add_flag("--redact", arguments.redact, "Mask the host name, user name and home folder");
  app.add_flag("-v,--verbose", raw.verbose, "Show every check with its evidence");
  app.add_flag("-q,--quiet", raw.quiet, "Show only problems")->excludes("--verbose");
  app.add_flag("--brief", raw.brief, "Show only problems and the verdict, as for a hook");
  value("--color", raw.colour, "WHEN", "auto, always or never; auto honours NO_COLOR")
      ->transform(one_of({"auto", "always", "never"}));
}

void add_init(CLI::App& app, Arguments& arguments) {
  auto* init =
      app.add_subcommand("init", "Write a .buildcheck.toml for this checkout, and a hook or CI job")
          ->fallthrough()
          ->footer("It also takes --target, --source, --gpu, --strict, and the build command after --.");
  init->add_flag("--hook", arguments.additions.hook, "Add a hook to .pre-commit-config.yaml");
  init->add_flag("--github", arguments.additions.github, "Add a GitHub Actions workflow");
  init->add_flag("--gitlab", arguments.additions.gitlab, "Add a job to .gitlab-ci.yml");
  init->add_flag("--force", arguments.is_forced, "Replace the config file; with --github, the workflow");
}

void add_subcommands(CLI::App& app, Arguments& arguments, Typed& raw) {
  app.option_defaults()->group("Options");
  app.require_subcommand(0, 1);
  add_init(app, arguments);
  auto* plan = app.add_subcommand("plan", "Print the commands that will build on this host")
                   ->fallthrough()
                   ->footer(shared_options);
  plan->add_option("--output", arguments.output, "Write it to a file, atomically")->type_name("FILE");
  plan->add_flag("--tune", arguments.tunes, "Also use this CPU's instructions and the faster maths library");
  plan->add_flag("--bazelrc", arguments.as_bazelrc, "Print the changes as lines for .bazelrc.user");
  auto* run = app.add_subcommand("run", "Check, then run the build, and explain a failure")
                  ->fallthrough()
                  ->footer(shared_options);
  run->add_flag("--force", arguments.is_forced, "Start the build even if it is blocked");
  run->add_option("--log", arguments.log, "Also save the build's output")->type_name("FILE");
  app.add_subcommand("releases", "Say which releases this host can build as it is")
      ->fallthrough()
      ->footer(shared_options);
  auto* dashboard =
      app.add_subcommand("dashboard", "Make one HTML page from many hosts' JSON reports")->footer("");
  dashboard->add_option("REPORT", arguments.reports, "Files, or folders of *.json")
      ->required()
      ->type_name("");
  dashboard->add_option("--output", arguments.output, "The page")->required()->type_name("FILE");
  dashboard
      ->add_option("--max-age", raw.max_age, "A host with no newer report is silent: 30m, 12h; default 7d")
      ->type_name("AGE")
      ->check(shaped(R"((?i)\d{1,9}(\.\d+)?[smhdw]?)", "an age such as 12h or 7d"));
  auto* diff = app.add_subcommand("diff", "Show what differs between two JSON reports")
                   ->fallthrough()
                   ->footer("It exits with 1 if they differ, and takes --json.");
  diff->add_option("REPORT", arguments.reports, "Two files")->required()->expected(2)->type_name("");
  auto* list = app.add_subcommand("list", "List the targets, the checks, or the symptoms that explain knows")
                   ->fallthrough()
                   ->footer("");
  list->add_option("WHAT", raw.list, "targets, checks or symptoms")
      ->required()
      ->type_name("")
      ->transform(one_of({"targets", "checks", "symptoms"}));
  list->add_flag("--markdown", raw.markdown, "Print the whole check reference");
  auto* explain = app.add_subcommand("explain", "Say why a build failed, or what a check does")
                      ->fallthrough()
                      ->footer(shared_options);
  explain->add_option("LOG", arguments.text, "The build's output, or - for a pipe; or a check's id")
      ->required()
      ->type_name("");
}

/// CLI11 has no suggestions of its own.
void refuse_extras(const CLI::App& app) {
  const Words extras = app.remaining(true);
  if (extras.empty()) return;
  const std::string word = cut(extras.front(), '=').first;
  Words commands;
  for (const auto* command : app.get_subcommands({})) {
    commands.push_back(command->get_name());
    if (word.starts_with("--") && command->get_option_no_throw(word) != nullptr)
      throw UsageError(say("{} follows the command {}", word, command->get_name()));
  }
  if (word.starts_with('-')) {
    Words names;
    for (const auto* option : app.get_options()) names.push_back("--" + option->get_lnames().at(0));
    throw UsageError(say("there is no option {}; did you mean {}? The build's own options go after --.", word,
                         nearest(word, names).value_or("")));
  }
  if (const auto meant = nearest(word, commands, 2))
    throw UsageError(say("there is no command '{}'; did you mean '{}'?", word, *meant));
  throw UsageError(
      say("'{}' is not expected here. A target follows --target, and a build command follows --.", word));
}

Action action_of(const CLI::App& app, const Typed& raw) {
  for (const auto& [name, action] : {std::pair{"plan", Action::plan},
                                     {"run", Action::run},
                                     {"init", Action::init},
                                     {"releases", Action::releases},
                                     {"explain", Action::explain},
                                     {"dashboard", Action::dashboard},
                                     {"diff", Action::diff}}) {
    if (app.got_subcommand(name)) return action;
  }
  if (!app.got_subcommand("list")) return Action::judge;
  if (raw.list == "targets") return Action::list_targets;
  if (raw.list == "symptoms") return Action::list_symptoms;
  return raw.markdown ? Action::check_reference : Action::list_checks;
}

void refuse_unused_options(const Arguments& arguments) {
  const Action action = arguments.action;
  for (const auto& option : action == Action::init ? arguments.given_options : Words{}) {
    if (!has(split("--target --source --gpu --strict"), option))
      throw UsageError(
          say("init does not take {}. Most options can be added to .buildcheck.toml afterwards", option));
  }
  if (arguments.as_bazelrc && arguments.format != Format::text) throw UsageError("--bazelrc excludes --json");
  if (action != Action::judge && arguments.format > Format::json)
    throw UsageError("that format is only for the report of a plain run");
  if (arguments.rehearses && !has_report(action))
    throw UsageError("--rehearse goes only with a plain run, plan or run");
  if (arguments.rehearses && !(arguments.record.empty() && arguments.replay.empty()))
    throw UsageError("a snapshot cannot hold a rehearsal, so --rehearse excludes --record and --replay");
  if (action == Action::run && arguments.order.command.empty())
    throw UsageError("run needs the build command, after --");
  if (action == Action::run && (arguments.format != Format::text || !arguments.replay.empty()))
    throw UsageError("run keeps stdout for the build, and judges this host. --write saves its report");
  if (has_report(action)) return;
  if (!arguments.files.empty() || !arguments.record.empty() || !arguments.replay.empty())
    throw UsageError("--write, --record and --replay go only with a plain run, plan or run");
  if (arguments.format != Format::text &&
      !has(std::array{Action::releases, Action::explain, Action::diff}, action))
    throw UsageError("list and dashboard have only one format");
}

std::chrono::seconds read_age(const std::string& text) {
  static const std::map<std::string, double> units{{"", 1},     {"s", 1},     {"m", 60},
                                                   {"h", 3600}, {"d", 86400}, {"w", 604800}};
  const Words parts = Pattern(R"(([\d.]+)(\w?))").find(lowercase(text)).value().groups;
  return std::chrono::seconds(static_cast<std::int64_t>(to_real(parts[0]).value() * units.at(parts[1])));
}

void take_typed_values(const Typed& raw, Arguments& arguments) {
  if (raw.json && !raw.format.empty() && raw.format != "json")
    throw UsageError(say("--json excludes --format {}", raw.format));
  if (raw.json) arguments.format = Format::json;
  if (!raw.format.empty()) arguments.format = format_named(raw.format);
  arguments.selection.is_image = raw.scope == "image";
  if (raw.colour != "auto") arguments.colour = raw.colour == "always";
  if (raw.brief) arguments.verbosity = Verbosity::brief;
  if (raw.verbose) arguments.verbosity = Verbosity::verbose;
  if (raw.quiet) arguments.verbosity = Verbosity::quiet;
  for (const auto& word : raw.writes) {
    const auto [format, file] = cut(word, '=');
    arguments.files.emplace_back(format_named(format), file);
  }
  for (const auto& word : raw.labels) {
    const auto [key, value] = cut(word, '=');
    arguments.labels[key] = value;
  }
  arguments.timeout =
      std::chrono::round<std::chrono::milliseconds>(std::chrono::duration<double>(raw.timeout));
  arguments.rehearsal_time =
      std::chrono::round<std::chrono::milliseconds>(std::chrono::duration<double>(raw.rehearsal_time));
  arguments.max_age = read_age(raw.max_age);
}

}  // namespace

Arguments parse_arguments(const Words& words) {
  Arguments arguments;
  Typed raw;
  CLI::App app(description, "buildcheck");
  app.allow_extras()->footer(examples)->get_formatter()->column_width(28);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND | -- BUILD COMMAND");
  app.set_version_flag("--version", say("buildcheck {}", tool_version()));
  add_subject_options(app, arguments, raw);
  add_output_options(app, arguments, raw);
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
    throw UsageError(say("{}; see `buildcheck --help`", error.what()));
  }
  refuse_extras(app);
  if (separator != words.end() && arguments.order.command.empty())
    throw UsageError("no build command follows --");
  take_typed_values(raw, arguments);
  for (const auto* option : app.get_options()) {
    if (option->count() > 0) arguments.given_options.push_back("--" + option->get_lnames().at(0));
  }
  arguments.action = action_of(app, raw);
  refuse_unused_options(arguments);
  return arguments;
}

}  // namespace buildcheck
