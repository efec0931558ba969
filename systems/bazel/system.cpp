#include "systems/bazel/system.hpp"

#include "systems/bazel/launcher.hpp"

namespace buildcheck {
namespace {

/// Bazel 0.x has no --repo_env, and gives --action_env to repository rules.
std::string for_this_bazel(const Build& build, const std::string& word) {
  const bool is_missing = word.starts_with("--repo_env=") && pins_bazel_before(build, {1});
  return is_missing ? "--action_env=" + cut(word, '=').second : word;
}

bool is_in_force(const Build& build, const Option& option, const std::string& word) {
  if (has(build.implied_options, word)) return false;
  if (option.name != "repo_env") return build.has_option(word);
  // What the configure script would write is not in force until it has run.
  const auto [name, value] = cut(option.value, '=');
  const auto setting = build.setup.find(name);
  return setting && setting->value == value && setting->origin.supplier != Supplier::builtin;
}

}  // namespace

std::optional<Edit> Bazel::option_edit(const Build& build, const std::string& word) const {
  const Option option = parse_option(word);
  if (option.accumulates) return AddOptions{{word}};
  if (is_in_force(build, option, word)) return std::nullopt;
  return SetOption{for_this_bazel(build, word)};
}

Edit Bazel::setup_variable(const Build& build, const std::string& name, const std::string& value) const {
  return SetOption{for_this_bazel(build, say("--repo_env={}={}", name, value))};
}

TypedOptions Bazel::typed_options() const {
  const BazelCommand& command = details_.invocation.command;
  return {command.startup, command.options};
}

bool Bazel::would_lose_in_rc_file(const Words& spelled) const {
  const Option option = parse_option(spelled.at(0));
  const auto& all = details_.invocation.options;
  const auto first = std::ranges::find_if(all, [](const Option& other) {
    return other.name == "config" &&
           (other.origin.kind == OriginKind::command || other.origin.kind == OriginKind::documented_command);
  });
  const auto overrides = [&](const Option& other) {
    return other.origin.file && key_of(other) == key_of(option) && !option.accumulates;
  };
  return first != all.end() && (option.name == "config" || std::any_of(first, all.end(), overrides));
}

bool uses_bazel(const Build& build) {
  return dynamic_cast<const Bazel*>(&build.system().innermost()) != nullptr;
}

const Bazel::Details& bazel_details(const Build& build) {
  return dynamic_cast<const Bazel&>(build.system().innermost()).details();
}

std::optional<Setting> bazel_pin(const Build& build) {
  const auto pin = build.subject.checkout ? read_bazel_pin(build.probes, *build.subject.checkout) : Failure{};
  if (pin && Version::parse(pin->version.value)) return pin->version;
  const Setting& in_table = bazel_details(build).needs.pin;
  return in_table.value.empty() ? std::nullopt : std::optional(in_table);
}

std::optional<Version> pinned_bazel(const Build& build) {
  return Version::parse(bazel_pin(build).value_or(bazel_details(build).needs.tested).value);
}

bool pins_bazel_before(const Build& build, const Version& version) {
  const auto pin = pinned_bazel(build);
  return pin && *pin < version;
}

}  // namespace buildcheck
