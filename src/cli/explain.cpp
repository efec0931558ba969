#include "cli/command.hpp"
#include "host/native.hpp"
#include "report/explanation.hpp"
#include "report/json.hpp"
#include "report/mask.hpp"
#include "report/reference.hpp"

namespace buildcheck {
namespace {

logs::Reading read_log(const std::string& file, std::vector<logs::KnownFault> faults) {
  Words ids;
  for (const auto& fault : faults) add_once(ids, fault.id);
  logs::Reader reader(std::move(faults));
  const auto failure = read_stream(file, [&](std::string_view piece) { reader.feed(piece); });
  if (!failure) return reader.finish();
  const auto meant = failure->cause == Cause::absent ? nearest(file, ids, 3) : std::nullopt;
  throw UsageError(meant ? say("there is no check or file '{}'; did you mean '{}'?", file, *meant)
                         : failure->message);
}

std::optional<Build> build_at_hand(const Context& context) {
  const Order& order = context.arguments.order;
  try {
    return resolve_order(context.setup, context.host);
  } catch (const UsageError&) {
    if (!order.target.empty() || !order.source.empty()) throw;
    // A command that can be read still says which values to mask.
    if (!order.command.empty()) parse_request(order.command, builtin_projects());
    return std::nullopt;
  }
}

/// With no build at hand, they still say which values to mask.
Words given_words(const Context& context) {
  Words words;
  for (const auto& [name, value] : context.setup.settings.variables)
    words.push_back(say("{}={}", name, value));
  append(words, context.setup.settings.command);
  append(words, context.arguments.order.command);
  return words;
}

/// Nothing if the word is no id.
std::optional<Check> described_by(const std::string& id, const Registry& registry,
                                  const std::vector<logs::KnownFault>& faults) {
  if (const auto check = std::ranges::find(registry, id, &Check::id); check != registry.end()) return *check;
  const auto fault = std::ranges::find(faults, id, &logs::KnownFault::id);
  const auto unseen = [&](const std::string& reason, const std::string& advice) {
    static const Pattern capture(R"(\$\d)");
    return Check{id, capture.replace(reason, "…") + ". Only a log shows that.",
                 capture.replace(advice, "…") + '.'};
  };
  if (fault != faults.end()) return unseen(fault->signature.reason, fault->signature.advice);
  const auto rule = std::ranges::find(logs::rules(), id, &logs::Rule::id);
  return rule == logs::rules().end() ? std::nullopt : std::optional(unseen(rule->reason, rule->advice));
}

}  // namespace

Explanation explained(const Context& context, const logs::Reading& reading,
                      const std::optional<Build>& build) {
  const bool redact = context.arguments.redact;
  if (!build) {
    const Words given = given_words(context);
    Mask mask(context.host, redact, given);
    mask.hide_values_in(
        settings_of_build({context.host, context.host.machine().working_folder, std::nullopt, false}, given));
    return make_explanation(reading, std::nullopt, context.host, mask);
  }
  const Registry registry = whole_registry(context.setup);
  Selection selection = context.arguments.selection;
  selection.only.clear();
  selection.skip.clear();
  selection.waivers.clear();
  for (const auto& cause : reading.diagnosis.causes) {
    if (has(registry, cause.id, &Check::id)) selection.only.push_back(cause.id);
  }
  context.host.throw_faults(true);
  const Judgement judgement =
      selection.only.empty() ? Judgement{} : judge(*build, registry, selection, context.progress);
  context.host.throw_faults(false);
  Mask mask(*build, redact);
  mask.hide_values_in(settings_of_build(*build));
  return make_explanation(reading, make_report(*build, judgement, {.redact = redact}), context.host, mask);
}

Output run_explain(const Context& context) {
  const Arguments& arguments = context.arguments;
  const Registry registry = whole_registry(context.setup);
  std::vector<logs::KnownFault> faults = known_faults(registry, builtin_projects());
  if (const auto check = described_by(lowercase(arguments.text), registry, faults)) {
    if (arguments.format != Format::text) throw UsageError("explain describes a check in text only");
    return {explain_check(*check, context.style)};
  }
  const auto build = build_at_hand(context);
  const Explanation explanation = explained(context, read_log(arguments.text, std::move(faults)), build);
  return {arguments.format == Format::json ? to_json(explanation) : to_text(explanation, context.style)};
}

}  // namespace buildcheck
