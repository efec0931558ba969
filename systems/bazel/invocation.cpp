#include "systems/bazel/options.hpp"
#include "systems/bazel/rc_files.hpp"
#include "systems/bazel/refusals.hpp"

namespace buildcheck {
namespace {

/// The heads of the rc lines that apply to a verb, in the order in which Bazel reads them.
Words heads_for(const std::string& verb) {
  Words heads{"always", "common", "build"};
  if (verb == "coverage") heads.emplace_back("test");
  add_once(heads, verb);
  return heads;
}

/// Replaces each --config by the options that it stands for.
class Expander {
 public:
  Expander(const Probes& probes, const RcContents& rc, const RcStandIns& stand_ins,
           BazelInvocation& invocation)
      : probes_(probes), stand_ins_(stand_ins), invocation_(invocation) {
    for (const auto& head : heads_for(invocation.command.verb)) {
      for (const auto& [line_head, words] : rc.words) {
        const auto [verb, config] = cut(line_head, ':');
        if (verb != head) continue;
        const ParsedWords parsed = parse_words(words);
        ParsedWords& section = config.empty() ? plain_ : configs_[config];
        append(section.options, parsed.options);
        append(section.targets, parsed.targets);
        append(section.faults, parsed.faults);
      }
    }
    for (const auto& [name, section] : configs_) invocation.configs[name] = section.options;
  }

  void expand_all(const Options& from_command) {
    Options& options = invocation_.options;
    add_section(plain_, options);
    add_options(from_command, options);

    // The platform's config goes where it was last turned on.
    const auto enabling = std::find_if(options.rbegin(), options.rend(), [](const Option& option) {
      return option.name == "enable_platform_specific_config";
    });
    const std::string& platform = probes_.os().name;
    if (enabling == options.rend() || enabling->value != "true" || !configs_.contains(platform)) return;
    Options for_platform;
    add_section(configs_.at(platform), for_platform);
    options.insert(enabling.base(), for_platform.begin(), for_platform.end());
  }

 private:
  void add_section(ParsedWords& section, Options& options) {
    // A section's faults and targets count once, and only if it is used.
    append(invocation_.faults, std::exchange(section.faults, {}));
    append(invocation_.targets, std::exchange(section.targets, {}));
    add_options(section.options, options);
  }

  void add_options(const Options& more, Options& options) {
    for (const auto& option : more) {
      if (is_stopped_) return;
      if (++count_ > most_options)
        return stop(option.origin,
                    say("With {}, configs expand to more than 100,000 options", option.origin.place));
      options.push_back(option);
      if (option.name == "config") add_config(option, options);
    }
  }

  void add_config(const Option& option, Options& options) {
    const std::string& name = option.value;
    if (!expanding_.empty() && option.spelled.size() > 1) {
      refuse(option,
             {FaultKind::option, option.origin, Status::fail,
              say("--config {} in {} needs an = in place of the space, as it is inside another config", name,
                  option.origin.place),
              bazel_refusals::spaced_config.symptom, replace_option(option, "--config=" + name)});
    } else if (has(expanding_, name)) {
      refuse(option, {FaultKind::option, option.origin, Status::fail,
                      say("--config={} in {} leads back to itself", name, option.origin.place),
                      bazel_refusals::config_cycle.symptom, remove_option(option)});
    } else if (expanding_.size() >= deepest_import) {
      stop(option.origin, say("{} nests configs more than {} deep", option.origin.place, deepest_import));
    } else if (configs_.contains(name)) {
      expanding_.push_back(name);
      add_section(configs_.at(name), options);
      expanding_.pop_back();
    } else if (probes_.checkout() || !has(stand_ins_.configs, name)) {
      if (!has(refused_, name)) refuse(option, undefined_config(option));
    }
  }

  CommandFault undefined_config(const Option& option) const {
    Words names = probes_.checkout() ? Words{} : stand_ins_.configs;
    for (const auto& [name, section] : configs_) names.push_back(name);
    const auto meant = nearest(option.value, names, option.value.size() < 5 ? 1 : 2);

    // With no checkout, the tables list only the configs that are commonly used.
    const bool is_certain = probes_.checkout() || meant;
    return {FaultKind::option,
            option.origin,
            is_certain ? Status::fail : Status::warn,
            say("--config={} in {} is {}{}", option.value, option.origin.place,
                probes_.checkout() ? "defined in no rc file" : "not a known config of this release",
                meant ? say("; did you mean {}?", *meant) : ""),
            bazel_refusals::undefined_config.with(option.value),
            meant ? replace_option(option, "--config=" + *meant) : remove_option(option)};
  }

  void refuse(const Option& option, CommandFault fault) {
    constexpr std::size_t most_refusals = 20;
    if (has(refused_, option.value)) return;
    refused_.push_back(option.value);
    invocation_.faults.push_back(std::move(fault));
    is_stopped_ = refused_.size() >= most_refusals;
  }

  void stop(const Origin& origin, const std::string& summary) {
    is_stopped_ = true;
    invocation_.faults.push_back({FaultKind::limit, origin, Status::error, summary});
  }

  const Probes& probes_;
  const RcStandIns& stand_ins_;
  BazelInvocation& invocation_;
  ParsedWords plain_;
  std::map<std::string, ParsedWords> configs_;
  Words expanding_;
  Words refused_;
  std::size_t count_ = 0;
  bool is_stopped_ = false;
};

/// An rc file's options are refused on the wrong side of the verb, just as the command's are.
void refuse_misplaced(const Options& options, bool in_startup, std::vector<CommandFault>& faults) {
  for (const auto& option : options) {
    const bool is_startup = is_startup_option(option.name);
    if (!option.origin.file || is_startup == in_startup || is_startup == is_command_option(option.name))
      continue;
    faults.push_back({FaultKind::option, option.origin, Status::fail,
                      say("--{} in {} belongs on a `{}` line", option.name, option.origin.place,
                          is_startup ? "startup" : "build"),
                      (in_startup ? bazel_refusals::early_option : bazel_refusals::unknown_option)
                          .with("--" + option.name),
                      remove_option(option)});
    return;
  }
}

}  // namespace

std::optional<Setting> BazelInvocation::last(std::string_view name) const { return last_of(options, name); }
std::optional<Setting> BazelInvocation::last_startup(std::string_view name) const {
  return last_of(startup, name);
}

std::vector<Setting> BazelInvocation::all(std::string_view name) const {
  std::vector<Setting> values;
  for (const auto& option : options) {
    if (option.name == name) values.push_back(option.setting());
  }
  return values;
}

bool BazelInvocation::has_option(const std::string& word) const {
  const Option wanted = parse_option(word);
  for (auto option = options.rbegin(); option != options.rend(); ++option) {
    if (option->name != wanted.name || key_of(*option) != key_of(wanted)) continue;
    if (option->value == wanted.value || !wanted.accumulates) return option->value == wanted.value;
  }
  return false;
}

BazelInvocation read_bazel_invocation(const Probes& probes, const Variables& shell,
                                      const std::vector<Setting>& command, const Words& implied,
                                      const RcStandIns& stand_ins) {
  BazelInvocation invocation{.command = parse_bazel_command(command)};
  RcContents rc = read_rc_files(probes, shell, invocation.command.startup, stand_ins);
  const ParsedWords rc_startup = parse_words(rc.words["startup"]);
  invocation.rc_files = rc.files;
  invocation.targets = invocation.command.targets;
  invocation.startup = rc_startup.options;
  append(invocation.startup, invocation.command.startup);
  for (const auto& faults : {invocation.command.faults, rc.faults, rc_startup.faults})
    append(invocation.faults, faults);

  Options from_command;
  for (const auto& word : implied)
    from_command.emplace_back(parse_option(word)).origin.place = "the target's options";
  append(from_command, invocation.command.options);
  Expander(probes, rc, stand_ins, invocation).expand_all(from_command);
  refuse_misplaced(invocation.startup, true, invocation.faults);
  refuse_misplaced(invocation.options, false, invocation.faults);
  return invocation;
}

}  // namespace buildcheck
