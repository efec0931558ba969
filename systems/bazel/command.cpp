#include "systems/bazel/options.hpp"
#include "systems/bazel/refusals.hpp"

namespace buildcheck {
namespace {

/// Moves the options that satisfy `belongs_there` from one side of the verb to the other, and names them.
template <class Test>
Words move_options(Options& from, Options& to, Test belongs_there) {
  Words moved;
  for (const auto& option : from) {
    if (!belongs_there(option)) continue;
    to.push_back(option);
    add_once(moved, "--" + option.name);
  }
  std::erase_if(from, belongs_there);
  return moved;
}

Words in_order(const BazelCommand& command) {
  Words words;
  for (const auto& option : command.startup) append(words, option.spelled);
  words.push_back(command.verb);
  for (const auto& option : command.options) append(words, option.spelled);
  if (std::ranges::any_of(command.targets,
                          [](const Setting& target) { return target.value.starts_with('-'); })) {
    words.emplace_back("--");
  }
  for (const auto& target : command.targets) words.push_back(target.value);
  return words;
}

}  // namespace

BazelCommand parse_bazel_command(const std::vector<Setting>& command) {
  auto verb = command.begin() + 1;
  while (verb != command.end() && verb->value.starts_with('-') && verb->value != "--") {
    verb += takes_next_word(verb->value) && verb + 1 != command.end() ? 2 : 1;
  }
  const auto meant_verb = verb == command.end() ? std::nullopt : nearest(verb->value, bazel_verbs(), 2);
  ParsedWords before = parse_words({command.begin() + 1, verb});
  ParsedWords after = parse_words({meant_verb ? verb + 1 : verb, command.end()});

  BazelCommand parsed{
      .startup = before.options, .verb = meant_verb.value_or("build"), .targets = after.targets};
  const Words early = move_options(parsed.startup, parsed.options, [](const Option& option) {
    return is_command_option(option.name) && !is_startup_option(option.name);
  });
  const Words late = move_options(after.options, parsed.startup, [](const Option& option) {
    return is_startup_option(option.name) && !is_command_option(option.name);
  });
  append(parsed.options, after.options);
  // What follows "--" in `bazel run` belongs to the program that is run.
  if (parsed.verb == "run" && parsed.targets.size() > 1) parsed.targets.resize(1);

  const auto refuse = [&](const std::string& summary, const std::string& symptom) {
    parsed.faults.push_back({FaultKind::word_order, command.front().origin, Status::fail, summary, symptom});
    parsed.reordered = in_order(parsed);
  };
  if (!meant_verb) {
    refuse(
        "The command lacks `build`, so Bazel takes its options for startup options",
        early.empty() ? bazel_refusals::unknown_verb.symptom : bazel_refusals::early_option.with(early[0]));
  } else if (*meant_verb != verb->value) {
    refuse(say("Bazel has no command '{}'; did you mean {}?", *verb, *meant_verb),
           bazel_refusals::unknown_verb.with(verb->value));
  } else if (!early.empty()) {
    refuse(say("{} must follow `{}`: only startup options come before it", in_prose(early), parsed.verb),
           bazel_refusals::early_option.with(early[0]));
  }
  if (!late.empty()) {
    refuse(say("{} must come before `{}`, as a startup option", in_prose(late), parsed.verb),
           bazel_refusals::unknown_option.with(late[0]));
  }
  append(parsed.faults, before.faults);
  append(parsed.faults, after.faults);
  return parsed;
}

}  // namespace buildcheck
