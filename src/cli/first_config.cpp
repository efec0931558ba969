#include "cli/first_config.hpp"

#include "buildcheck/resolve/build_tool.hpp"
#include "buildcheck/value/secret.hpp"
#include "cli/setup.hpp"
#include "report/mask.hpp"
#include "report/shell.hpp"
#include "target/table.hpp"

namespace buildcheck {
namespace {

constexpr const char* further_examples = R"(
# Variables that the build will have.
# [env]
# CC = "clang"

# A problem that you accept, and why. It stays in the report, and no longer blocks.
# [waive]
# "system.memory" = "the builders swap to NVMe"
)";

/// The target of the general kind, such as bazel, whose checkout this is. A plain run takes few of them
/// unasked, but here the user can see the choice and change it.
std::string general_target_here(Host& host, const std::string& source) {
  Words names{""};
  for (const auto& project : builtin_projects()) {
    if (project.is_fallback && project.marks.empty()) names.push_back(project.targets.front().name);
  }
  // Many projects of another kind also have a Makefile.
  std::stable_partition(names.begin(), names.end(), [](const std::string& name) { return name != "make"; });
  for (const auto& name : names) {
    try {
      if (choose_subject(host, builtin_projects(), name, source).checkout) return name;
    } catch (const UsageError&) {
      continue;
    }
  }
  return "";
}

Build build_to_configure(Arguments arguments, Host& host) {
  Order& order = arguments.order;
  if (order.target.empty() && order.command.empty()) order.target = general_target_here(host, order.source);
  return resolve_order(set_up({}, arguments, order, host.machine().platform.dialect()), host);
}

/// The option or variable that a committed line could not work out, since it gets none of the user's
/// variables.
std::string unknown_value_in(const std::string& line, Host& host) {
  ShellWorld world = shell_world_of(host);
  world.variable = nullptr;
  return parse_request({line}, builtin_projects(), Supplier::checkout, world).line.unknown_value;
}

/// Has the line no word beyond those of its plain form? A comment, a pipe or a shell variable may hold a
/// secret.
bool says_no_more(const std::string& line, const Words& plain) {
  static const Pattern known(
      R"(\$\((nproc|pwd|which|command -v|getconf)\b[^()]*\)|\$\{?PWD\b|2>&1|\A(ba)?sh -\w*c )");
  static const Pattern word(R"(\w+)");
  const std::string words = join(plain);
  return std::ranges::all_of(word.find_all(known.replace(line, "")),
                             [&](const Match& found) { return contains(words, found.groups[0]); });
}

/// As it was typed, unless that would keep a secret or need the user's variables.
std::string line_to_commit(const Words& typed, const Build& build) {
  const std::string line = typed.size() == 1 ? typed[0] : Shell().words(typed);
  const OtherSteps& steps = build.request.line;
  const Words& plain = steps.plain_form.empty() ? typed : steps.plain_form;
  const Words masked = Mask(build, false).words(plain);
  const bool can_stay = masked == plain && steps.not_judged.empty() && without_credentials(line) == line &&
                        says_no_more(line, plain) && unknown_value_in(line, build.probes.host()).empty();
  // Only the first word is left of a loop or a condition, and in a line it needs an end.
  static const Pattern block("(^|&& )(if|for|while|until|case)(?= &&|$)");
  return can_stay ? line : block.replace(Shell().words(masked), "$1if '***'; then '***'; fi");
}

std::string with_way_from(const Path& folder, const Path& here, const std::string& line) {
  if (here == folder) return line;
  const std::string way = Shell().word(here.text_from(folder));
  return say("mkdir -p {} && cd {} && {}", way, way, line);
}

Words advice_on(const std::string& line, const Build& build, const Path& folder) {
  Words advice;
  if (contains(line, masked_secret))
    advice.emplace_back(
        "Values that no check reads are saved as ***, since they may be secret. Write in those that are not, "
        "if `buildcheck plan` should print them.");
  if (const std::string& unknown = build.request.line.unknown_value; !unknown.empty())
    advice.push_back(say(
        "Write the value of {} into the saved command. It comes from a program that buildcheck does not run.",
        unknown));
  const auto home = build.shell.home();
  if (contains(line, folder.text()) || (home && contains(line, home->value + '/')))
    advice.emplace_back("The saved command holds a path of your own. Change it to one that others have too.");
  return advice;
}

/// With ".." where need be, so that it holds in another clone.
std::string relative_path(const Path& path, const Path& folder) {
  std::string up;
  for (const auto& ancestor : folder.and_ancestors()) {
    if (path.is_within(ancestor)) return up + path.text_from(ancestor);
    up += "../";
  }
  return path.text();
}

std::string command_entry(const std::string& line, const Build& build) {
  if (!line.empty())
    return say("# The build command, as you would type it in this folder.\ncommand = {}\n",
               toml_string(line));
  Words usual = build.request.command.typed();
  if (build.subject.checkout) std::ranges::replace(usual, build.subject.checkout->text(), std::string("."));
  return say(
      "# The usual build command is judged. If yours differs, give it as you would type it in this folder.\n"
      "# command = {}\n",
      toml_string(Shell().words(usual)));
}

}  // namespace

FirstConfig first_config(const Arguments& arguments, Host& host, const Path& root) {
  const Order& order = arguments.order;
  const Path& here = host.machine().working_folder;
  const Build build = build_to_configure(arguments, host);
  const std::optional<Path>& checkout = build.subject.checkout;
  FirstConfig config{.folder = checkout && here.is_within(*checkout) ? *checkout : root,
                     .target = order.target.empty() ? build.subject.target.name : order.target};
  const std::string line =
      order.command.empty() ? "" : with_way_from(config.folder, here, line_to_commit(order.command, build));

  Words entries{
      "# What `buildcheck` judges when it is run here. Commit this file, so that everyone checks the same "
      "build.\n",
      say("# What is built. `buildcheck list targets` shows the choices.\ntarget = {}\n",
          toml_string(config.target))};
  if (!order.source.empty() && checkout != config.folder)
    entries.push_back(
        say("# The checkout.\nsource = {}\n", toml_string(relative_path(*checkout, config.folder))));
  entries.push_back(command_entry(line, build));
  if (!order.gpus.empty())
    entries.push_back(
        say("# The GPUs that the result must run on.\ngpu = {}\n", toml_string(join(order.gpus, ","))));
  if (arguments.selection.is_strict) entries.emplace_back("# A warning blocks too.\nstrict = true\n");
  config.text = join(entries, "\n") + further_examples;
  config.advice = advice_on(line, build, config.folder);
  return config;
}

}  // namespace buildcheck
