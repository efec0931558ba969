#include "log/cause.hpp"

#include "buildcheck/target/packages.hpp"

namespace buildcheck::logs {
namespace {

/// At a space, so that no credential loses the start by which it is known.
std::string shortened(const std::string& text) {
  constexpr std::size_t longest = 600;
  return text.size() > longest ? text.substr(0, std::min(text.rfind(' ', longest), longest)) : text;
}

}  // namespace

Quote quote(const Message& message, const Line& line) {
  Quote quoted{line.number, shortened(line.text)};
  const auto next = std::ranges::upper_bound(message.lines, line.number, {}, &Line::number);
  if (quoted.text.ends_with(':') && next != message.lines.end()) quoted.text += ' ' + shortened(next->text);
  const std::size_t margin = std::ranges::min(message.lines, {}, &Line::indent).indent;
  constexpr std::size_t deepest = 200;
  Words shown;
  for (const auto& one : message.lines)
    shown.push_back(std::string(std::min(one.indent - margin, deepest), ' ') + one.text);
  quoted.message = join(shown, "\n");
  return quoted;
}

std::optional<Cause> cause_in(const Message& message, const std::string& before, const Signs& signs) {
  const auto sign = signs.find(message);
  const auto match = first_match(plain_text(message.lines), before);
  if (!sign && !match) return std::nullopt;
  Cause cause{.quote = quote(message, sign ? sign->line : message.lines.front()),
              .change = match ? match->change : Words{},
              .missing = match ? match->missing : std::nullopt};
  const bool sign_says_more =
      !match || (sign && match->rule->is_general && !sign->fault->signature.is_vague &&
                 (sign->fault->id != match->rule->id || !contains(sign->fault->signature.symptom, any_text)));
  if (sign_says_more) {
    cause.id = sign->fault->id;
    cause.reason = sign->fault->signature.reason;
    cause.advice = sign->fault->signature.advice;
    cause.is_vague = sign->fault->signature.is_vague;
  } else {
    // The id is that of the check that covers the fault, where there is one.
    cause.id = sign && match->rule->is_general ? sign->fault->id : match->rule->id;
    cause.reason = match->reason;
    cause.advice = match->advice;
    cause.command = match->command;
    cause.is_general = match->rule->is_general;
  }
  return cause;
}

std::vector<Fix> fixes_for(const Cause& cause, const LoggedMachine& machine,
                           std::optional<PackageManager> own_manager) {
  std::vector<Fix> fixes;
  const PackageManager manager = machine.manager.value_or(own_manager.value_or(PackageManager::conda));
  if (cause.missing && cause.missing->name == "Python.h" && !machine.python.empty()) {
    fixes.push_back({say("Install the headers of Python {}", machine.python),
                     {Install{manager, packages_for("python-headers@" + machine.python, manager)}}});
  } else if (cause.missing && (cause.is_general || is_packaged(*cause.missing))) {
    fixes.push_back(supply(manager, *cause.missing));
  }
  if (cause.missing && cause.missing->kind == WantedKind::python_module && machine.is_isolated) {
    fixes.push_back(
        {"The build ran in an isolated environment, which cannot see what you install. Turn that off",
         {AddOptions{{"--no-build-isolation"}}}});
  }
  if (!cause.advice.empty()) fixes.push_back({cause.advice});
  if (!cause.command.empty()) fixes.back().edits = {ManualStep{cause.command}};
  return fixes;
}

}  // namespace buildcheck::logs
