#include "cli/run.hpp"

#include "cli/command.hpp"
#include "cli/progress_line.hpp"
#include "host/shared_host.hpp"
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

Output act(const Arguments& arguments, const HostMaker& make_host, const Console& console) {
  if (arguments.action == Action::print) return {arguments.text};
  const std::shared_ptr<Host> own_host = make_host(arguments.timeout);
  SharedHost host(*own_host);
  const Registry registry = make_registry(builtin_projects());
  Context context{arguments, host, registry, style_for(arguments, host, console)};
  std::optional<ProgressLine> line;
  if (is_capable_terminal(host, console.err_width) && arguments.verbosity != Verbosity::quiet) {
    line.emplace(console.err, *console.err_width);
    context.progress = [&](const std::string& id, bool is_running) { line->update(id, is_running); };
  }
  switch (arguments.action) {
    case Action::list_targets: return {list_targets(builtin_projects(), context.style)};
    case Action::list_checks: return {list_checks(registry, context.style)};
    case Action::list_symptoms:
      return {list_symptoms(known_faults(registry, builtin_projects()), context.style)};
    case Action::check_reference: return {check_reference(registry)};
    case Action::explain: return run_explain(context);
    case Action::plan: return run_plan(context);
    case Action::releases: return run_releases(context);
    default: return run_judge(context);
  }
}

}  // namespace

ExitCode run_cli(const Words& words, const HostMaker& make_host, const Console& console) {
  const auto complain = [&](const std::string& message, ExitCode code) {
    console.err << "buildcheck: " << printable(without_credentials(message)) << '\n';
    return code;
  };
  try {
    // The host is gone before anything is printed, so a closed pipe leaves no temporary files.
    const auto [text, code] = act(parse_arguments(words), make_host, console);
    return console.out << text << std::flush ? code : complain("cannot write to stdout", exit_usage);
  } catch (const UsageError& error) {
    return complain(error.what(), exit_usage);
  } catch (const std::exception& error) {
    return complain(say("could not judge this host: {}", error.what()), exit_undetermined);
  }
}

}  // namespace buildcheck
