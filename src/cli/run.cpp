#include "cli/run.hpp"

#include "cli/command.hpp"
#include "cli/config_file.hpp"
#include "cli/progress_line.hpp"
#include "cli/write_file.hpp"
#include "host/native.hpp"
#include "report/mask.hpp"
#include "report/reference.hpp"

namespace buildcheck {
namespace {

bool is_capable_terminal(Host& host, const std::optional<int>& width) {
  return width && host.variable("TERM") != "dumb";
}

PageStyle style_for(const Arguments& arguments, Host& host, const Console& console) {
  const bool by_default =
      is_capable_terminal(host, console.out_width) && host.variable("NO_COLOR").value_or("").empty();
  return {arguments.colour.value_or(by_default), console.out_width};
}

std::optional<Snapshot> snapshot_to_replay(const Arguments& arguments) {
  if (arguments.replay.empty()) return std::nullopt;
  const auto text = read_input(arguments.replay, largest_snapshot);
  if (!text) throw UsageError("--replay: " + text.failure().message);
  return parse_snapshot(text.value(), arguments.replay);
}

Output list_all_targets(const Context& context) {
  std::vector<std::pair<std::string, std::string>> own;
  own.reserve(context.setup.config.targets.size());
  for (const auto& target : context.setup.config.targets)
    own.emplace_back(target.name, say("{}{}Extends {}", target.summary, target.summary.empty() ? "" : ". ",
                                      target.extends));
  return {list_targets(builtin_projects(), own, context.style)};
}

Output dispatch(const Context& context) {
  const auto registry = [&] { return whole_registry(context.setup); };
  switch (context.arguments.action) {
    case Action::list_targets: return list_all_targets(context);
    case Action::list_checks: return {list_checks(registry(), context.style)};
    case Action::list_symptoms:
      return {list_symptoms(known_faults(registry(), builtin_projects()), context.style)};
    case Action::check_reference: return {check_reference(registry())};
    case Action::explain: return run_explain(context);
    case Action::plan: return run_plan(context);
    case Action::releases: return run_releases(context);
    default: return run_judge(context);
  }
}

/// Some values are found to be wrong only once they are used.
std::string places_in_config(const UsageError& error, const Arguments& typed, const Config& config) {
  if (has(typed.given_options, error.option)) return "";
  Words places;
  for (const auto& option : config.options) {
    if (option.name == error.option) places.push_back(option.place);
  }
  return places.empty() ? "" : say(" (see {})", in_prose(places));
}

/// Does a step. If it refuses the input, the reports that were asked for say so, in place of the last run's.
template <class Step>
auto reporting_refusal(const Arguments& arguments, Host& host, const Step& step) {
  try {
    return step();
  } catch (const WriteError&) {
    throw;
  } catch (const UsageError& error) {
    // A replay is no news of this host.
    if (arguments.replay.empty()) write_refusal(arguments, host, error.what());
    throw UsageError(Mask(host, arguments.redact, arguments.order.command).text(error.what()), error.option);
  }
}

Output in_context(const Words& words, const Arguments& typed, const HostMaker& make_host,
                  const Console& console, const std::function<Output(const Context&)>& work) {
  std::shared_ptr<Host> own_host = make_host(typed.timeout, false);
  const auto snapshot = snapshot_to_replay(typed);
  const Dialect dialect = (snapshot ? snapshot->machine : own_host->machine()).platform.dialect();
  const auto set_up_for = [&](const Order& given) { return set_up(words, typed, given, dialect); };
  Setup setup = reporting_refusal(typed, *own_host, [&] {
    Order order = typed.order;
    // A snapshot brings the config file that it was recorded with.
    if (!snapshot || !typed.config.empty()) order.config = find_config(*own_host, order, typed.config);
    return set_up_for(snapshot ? overridden(snapshot->order, order) : order);
  });
  if (snapshot) setup.checks_of_snapshot = snapshot->known_checks;
  const Arguments& arguments = setup.arguments;
  // The config file has its say in how programs are run. A snapshot is to hold what they really printed.
  own_host.reset();
  own_host = make_host(arguments.timeout, !arguments.skips_cache && arguments.record.empty() && !snapshot &&
                                              may_run_checks(arguments.action));

  SharedHost host(*own_host);
  Context context{.setup = setup,
                  .host = host,
                  .snapshot = snapshot ? &*snapshot : nullptr,
                  .set_up = set_up_for,
                  .style = style_for(arguments, host, console)};
  context.warn = [&](const std::string& line) { console.err << "buildcheck: " << line << '\n'; };
  std::optional<ProgressLine> line;
  if (is_capable_terminal(host, console.err_width) && arguments.verbosity != Verbosity::quiet) {
    line.emplace(console.err, *console.err_width);
    context.progress = [&](const std::string& id, bool is_running) { line->update(id, is_running); };
  }
  try {
    return reporting_refusal(arguments, host, [&] { return work(context); });
  } catch (const UsageError& error) {
    throw UsageError(error.what() + places_in_config(error, typed, setup.config));
  }
}

Output act(const Words& words, const HostMaker& make_host, const Console& console) {
  const Arguments typed = parse_arguments(words);
  const InContext within = [&](const auto& work) {
    return in_context(words, typed, make_host, console, work);
  };
  switch (typed.action) {
    case Action::print: return {typed.text};
    case Action::init: return run_init(typed, *make_host(typed.timeout, false));
    case Action::dashboard: return run_dashboard(typed, *make_host(typed.timeout, false));
    case Action::diff: return run_diff(typed, style_for(typed, *make_host(typed.timeout, false), console));
    case Action::run: return run_build(within, console);
    default: return within(dispatch);
  }
}

}  // namespace

int run_cli(const Words& words, const HostMaker& make_host, const Console& console) {
  const auto complain = [&](const std::string& message, ExitCode code) {
    console.err << "buildcheck: " << printable(Secrets({}, words).text(message)) << '\n';
    return code;
  };
  try {
    // The host is gone before anything is printed, so a closed pipe leaves no temporary files.
    const auto [text, code] = act(words, make_host, console);
    return console.out << text << std::flush ? code : complain("cannot write to stdout", exit_usage);
  } catch (const LongUsageError& error) {
    complain(error.what(), exit_usage);
    console.err << error.more;
    return exit_usage;
  } catch (const UsageError& error) {
    return complain(error.what(), exit_usage);
  } catch (const std::exception& error) {
    return complain(say("could not judge this host: {}", error.what()), exit_undetermined);
  }
}

}  // namespace buildcheck
