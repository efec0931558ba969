#include "cli/run.hpp"

#include "cli/arguments.hpp"
#include "cli/judging.hpp"
#include "cli/progress_line.hpp"
#include "host/native.hpp"
#include "host/shared_host.hpp"
#include "report/json.hpp"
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

std::pair<std::string, ExitCode> judge_and_write(const Arguments& arguments, Host& host,
                                                 const Registry& registry, const Console& console) {
  std::optional<ProgressLine> line;
  Progress progress;
  if (is_capable_terminal(host, console.err_width) && arguments.verbosity != Verbosity::quiet) {
    line.emplace(console.err, *console.err_width);
    progress = [&](const std::string& id, bool is_running) { line->update(id, is_running); };
  }
  const Report report = arguments.replay.empty() ? judge_host(arguments, host, registry, progress)
                                                 : judge_snapshot(arguments, registry);
  line.reset();

  const auto render = [&](Format format, PageStyle style) {
    return format == Format::json ? to_json(report) : to_text(report, arguments.verbosity, style);
  };
  for (const auto& [format, file] : arguments.files) {
    if (const auto failure = write_atomically(file, render(format, {}))) throw UsageError(failure->message);
  }
  constexpr std::array exit_codes{exit_ready, exit_blocked, exit_undetermined};
  return {render(arguments.format, style_for(arguments, host, console)),
          exit_codes.at(static_cast<std::size_t>(report.verdict))};
}

const Check& find_check(const Registry& registry, const std::string& id) {
  const auto check = std::ranges::find(registry, lowercase(id), &Check::id);
  if (check != registry.end()) return *check;
  throw UsageError(
      say("there is no check '{}'; did you mean '{}'?", id, nearest(id, ids_of(registry)).value_or("")));
}

/// What goes to stdout, and the exit code.
std::pair<std::string, ExitCode> act(const Arguments& arguments, const HostMaker& make_host,
                                     const Console& console) {
  if (arguments.action == Action::print) return {arguments.text, exit_ready};
  const std::shared_ptr<Host> own_host = make_host(arguments.timeout);
  SharedHost host(*own_host);
  const Registry registry = make_registry(builtin_projects());
  const PageStyle style = style_for(arguments, host, console);
  switch (arguments.action) {
    case Action::list_targets: return {list_targets(builtin_projects(), style), exit_ready};
    case Action::list_checks: return {list_checks(registry, style), exit_ready};
    case Action::check_reference: return {check_reference(registry), exit_ready};
    case Action::explain: return {explain_check(find_check(registry, arguments.text), style), exit_ready};
    default: return judge_and_write(arguments, host, registry, console);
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
