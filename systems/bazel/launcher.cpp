#include "systems/bazel/launcher.hpp"
#include "buildcheck/probe/launchers.hpp"
#include "buildcheck/value/secret.hpp"

namespace buildcheck {
namespace {

/// Bazelisk's settings: the environment, then the workspace's .bazeliskrc, then the one at home.
std::optional<Setting> bazelisk_setting(const Probes& probes, const Variables& variables,
                                        const std::string& name) {
  if (auto setting = variables.find(name)) {
    setting->origin.place = say("{} in {}", name, setting->origin.place);
    return setting;
  }
  std::vector<std::pair<Path, Supplier>> folders;
  if (probes.checkout()) folders.emplace_back(*probes.checkout(), Supplier::checkout);
  if (const auto home = variables.home()) folders.emplace_back(probes.path(home->value), Supplier::user);
  const Pattern assignment(say(R"(^[ \t]*{}[ \t]*=(.*)$)", name));
  for (const auto& [folder, supplier] : folders) {
    const auto found = assignment.find_all(probes.host().read(folder / ".bazeliskrc").value_or(""));
    if (found.empty() || trim(found.back().groups[0]).empty()) continue;
    return Setting{std::string(trim(found.back().groups[0])),
                   probes.origin_in(folder / ".bazeliskrc", found.back().line, supplier)};
  }
  return std::nullopt;
}

Setting bazelisk_choice(const Probes& probes, const Variables& variables,
                        const std::optional<BazelPin>& pin) {
  if (const auto chosen = bazelisk_setting(probes, variables, "USE_BAZEL_VERSION")) return *chosen;
  // Bazelisk takes the line as it stands, but for a carriage return at its end.
  if (pin && pin->encoding_fault.empty() && pin->version.value != masked_secret)
    return {replace_all(pin->raw_line, "\r", ""), pin->version.origin};
  if (pin) return pin->version;
  auto fallback = bazelisk_setting(probes, variables, "USE_BAZEL_FALLBACK_VERSION");
  if (!fallback) return {"latest", {.place = "no version is pinned"}};
  static const Pattern mode("^(warn|silent):");
  fallback->value = mode.replace(fallback->value, "");
  return *fallback;
}

/// Runs the program in an empty workspace with the same pin, where it cannot find the checkout's tools/bazel.
Result<RunOutput> run_for_version(const Probes& probes, const Program& program, const Variables& variables,
                                  const std::optional<BazelPin>& pin) {
  Launch launch = without_downloads({.probe = "bazel.version",
                                     .program = program,
                                     .usual_name = R"(bazel[\w.-]*)",
                                     .arguments = {"--version"},
                                     .files = {{"WORKSPACE", ""}},
                                     .caching = {R"(bazel(-real|-\d[\w.-]*)?)"}});
  static const Pattern plain_version(R"([ \t]*(\xEF\xBB\xBF)?\d+\.\d+\.\d+[\w.-]*[ \t\r]*)");
  if (pin && plain_version.matches(pin->raw_line)) launch.files[".bazelversion"] = pin->raw_line + '\n';
  const std::string wanted = variables.text("USE_BAZEL_VERSION");
  if (plain_version.matches(wanted)) launch.environment["USE_BAZEL_VERSION"] = wanted;

  const auto value_in = [](const auto& table, const char* name) {
    return table.contains(name) ? table.at(name) : "";
  };
  launch.inputs = {value_in(launch.files, ".bazelversion"),
                   value_in(launch.environment, "USE_BAZEL_VERSION")};
  auto output = probes.run(launch, variables);
  if (!output || !contains(output->printed(), "Unknown startup option")) return output;
  // Bazel 0.x has no --version, and unpacks itself to answer the slow way.
  launch.probe = "bazel.version-by-server";
  launch.caching = {};
  launch.arguments = {say("--output_user_root={}/output", scratch), "--batch", "version"};
  return probes.run(launch, variables);
}

Result<BazelLauncher> ask_by_running(const Probes& probes, const Program& program, const Variables& variables,
                                     const std::optional<BazelPin>& pin) {
  // A launcher that answers under a pin which no Bazel has ignores pins, so one answer serves every release.
  const auto ignoring_pins = probes.checkout()
                                 ? Failure{}
                                 : run_for_version(probes, program, variables, BazelPin{.raw_line = "0.0.1"});
  const bool is_answered =
      ignoring_pins.is(Cause::timed_out) ||
      (ignoring_pins && ignoring_pins->succeeded() && !contains(ignoring_pins->out, "0.0.1"));
  const auto output = is_answered ? ignoring_pins : run_for_version(probes, program, variables, pin);
  if (!output) return output.failure();
  const BazelKind kind = is_script(probes.host(), program) ? BazelKind::wrapper : BazelKind::binary;
  static const Pattern banner(R"(^(?:bazel|Build label:) (\d+\.\d+\.\d+(?:rc\d+|-pre[\d.]+)?))");
  if (const auto found = banner.find(output->out); found && output->succeeded()) {
    return BazelLauncher{program, kind, {found->groups[0], {.place = say("{} --version", program)}}};
  }
  static const Pattern stopped_bazelisk("(?i)bazelisk|could not (download|link local) Bazel");
  if (contains(output->printed(), "requires Bazel")) {
    return BazelLauncher{program, BazelKind::wrapper, {}, complaint(output.value())};
  }
  if (!output->succeeded() && stopped_bazelisk.find(output->printed())) {
    return BazelLauncher{program, BazelKind::bazelisk, bazelisk_choice(probes, variables, pin)};
  }
  if (!output->succeeded()) return failure_of(program, output.value());
  return Failure{Cause::unparsable,
                 say("{} --version printed no version: {}", program, complaint(output.value()))};
}

std::optional<Path> workspace_wrapper(const Probes& probes, const BazelLauncher& launcher,
                                      const Variables& variables) {
  if (!probes.checkout() || !probes.is_program(*probes.checkout() / "tools/bazel")) return std::nullopt;
  const bool hands_over = launcher.kind == BazelKind::bazelisk
                              ? !bazelisk_setting(probes, variables, "BAZELISK_SKIP_WRAPPER")
                              : !groups_in_script(probes.host(), launcher.program,
                                                  {"script.names-tools-bazel"}, Pattern("tools/bazel"))
                                     .empty();
  return hands_over ? std::optional(*probes.checkout() / "tools/bazel") : std::nullopt;
}

}  // namespace

bool could_be_a_pin(const std::string& line) {
  static const Pattern pin(
      R"((?i)\s*(\xEF\xBB\xBF)?(["']?([\w.-]+/|bazel[ -]|v)?(\d+\.|\d+\b|latest|last_|rolling|[\da-f]{40}\b).*|~?/\S+|#.*)?\s*)");
  return pin.matches(line);
}

Result<BazelPin> read_bazel_pin(const Probes& probes, const Path& workspace) {
  const Path file = workspace / ".bazelversion";
  const auto text = probes.host().read(file);
  if (!text) return text.failure();
  constexpr std::size_t longest_label = 200;
  BazelPin pin{.raw_line = cut(text->substr(0, longest_label), '\n').first};
  std::string line(without_byte_order_mark(pin.raw_line));
  if (line != pin.raw_line) pin.encoding_fault = "a byte order mark";
  if (has(line, '\0')) {
    pin.encoding_fault = "UTF-16 encoding";
    line = join(split(line, std::string_view("\0\xFF\xFE", 3)), "");
  }
  // The file may be a link to any other, so only what could be meant for a version is ever quoted.
  if (!could_be_a_pin(line)) line = masked_secret;
  pin.version = {std::string(trim(line)), probes.origin_in(file, 1, Supplier::checkout)};
  if (pin.version.value.empty()) return Failure{Cause::absent, say("line 1 of {} is empty", file)};
  return pin;
}

Result<BazelLauncher> ask_bazel(const Probes& probes, const Program& program, const Variables& variables,
                                const std::optional<BazelPin>& pin) {
  auto asked = is_bazelisk(probes.host(), program)
                   ? BazelLauncher{program, BazelKind::bazelisk, bazelisk_choice(probes, variables, pin)}
                   : ask_by_running(probes, program, variables, pin);
  if (!asked) return asked;
  BazelLauncher launcher = asked.value();

  // Bazelisk also takes the path of a binary in place of a version.
  const std::string label = launcher.version.value;
  if (label.starts_with('/') || label.starts_with("~/")) {
    const Setting named{label[0] == '~' ? variables.text("HOME") + label.substr(1) : label,
                        launcher.version.origin};
    const auto binary = probes.find_program(named, variables);
    const auto answer = binary ? ask_by_running(probes, binary.value(), variables, pin) : binary.failure();
    if (!answer) return answer.failure();
    launcher.version.value = answer->version.value;
  }

  launcher.hands_over_to = workspace_wrapper(probes, launcher, variables);
  if (launcher.hands_over_to) {
    const Program script{*launcher.hands_over_to, Supplier::checkout, Supplier::checkout};
    // Most such scripts end in $BAZEL_REAL, which only the launcher can give them: then its answer stands.
    const auto answer = ask_by_running(probes, script, variables, pin);
    if (answer && answer->kind != BazelKind::bazelisk) launcher.version = answer->version;
  }
  return launcher;
}

std::optional<Path> imposed_output_root(const Probes& probes, const Program& program) {
  static const Pattern imposed(R"(--output_user_root \$\{PREFIX_DIR\}/(\S+))");
  const Words found = groups_in_script(probes.host(), program, {"script.output-root"}, imposed);
  if (found.empty()) return std::nullopt;
  return probes.real(program.path.parent()).parent() / found[0];
}

}  // namespace buildcheck
