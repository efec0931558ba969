#include "cli/command.hpp"
#include "host/native.hpp"
#include "report/explanation.hpp"
#include "report/json.hpp"
#include "report/mask.hpp"
#include "report/reference.hpp"

namespace buildcheck {
namespace {

void refuse_other_encodings(std::string_view start, const std::string& file) {
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) {
    throw UsageError(
        say("{} is in UTF-16, as PowerShell's > writes it. Save it as UTF-8, or pipe it through Get-Content "
            "or iconv -f UTF-16",
            file));
  }
  if (start.starts_with("\x1F\x8B"))
    throw UsageError(say("{} is compressed. Pipe it through gzip -dc", file));
}

LogReading read_log(const std::string& file, std::vector<KnownFault> faults) {
  const std::string name = file == "-" ? "the log" : file;
  Words ids;
  for (const auto& fault : faults) add_once(ids, fault.id);
  LogReader reader(std::move(faults));
  bool is_at_start = true;
  const auto failure = read_stream(file, [&](std::string_view piece) {
    if (std::exchange(is_at_start, false)) refuse_other_encodings(piece, name);
    reader.feed(piece);
  });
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
    if (order.target.empty() && order.source.empty() && order.command.empty()) return std::nullopt;
    throw;
  }
}

Explanation explain(const Context& context, const Registry& registry, const LogReading& reading,
                    const std::optional<Build>& build) {
  const bool redact = context.arguments.redact;
  if (!build) return make_explanation(reading, std::nullopt, Mask(context.host, redact));
  Selection selection = context.arguments.selection;
  selection.only.clear();
  selection.skip.clear();
  selection.waivers.clear();
  for (const auto& cause : reading.causes) {
    if (has(registry, cause.fault.id, &Check::id)) selection.only.push_back(cause.fault.id);
  }
  context.host.throw_faults(true);
  const Judgement judgement =
      selection.only.empty() ? Judgement{} : judge(*build, registry, selection, context.progress);
  context.host.throw_faults(false);
  return make_explanation(reading, make_report(*build, judgement, {.redact = redact}), Mask(*build, redact));
}

/// Nothing if the word is no id.
std::optional<Check> described_by(const std::string& id, const Registry& registry,
                                  const std::vector<KnownFault>& faults) {
  if (const auto check = std::ranges::find(registry, id, &Check::id); check != registry.end()) return *check;
  const auto fault = std::ranges::find(faults, id, &KnownFault::id);
  if (fault == faults.end()) return std::nullopt;
  return Check{id, fault->signature.reason + ". No check can see that beforehand.",
               fault->signature.advice + '.'};
}

}  // namespace

Output run_explain(const Context& context) {
  const Arguments& arguments = context.arguments;
  const Registry registry = whole_registry(context.setup);
  std::vector<KnownFault> faults = known_faults(registry, builtin_projects());
  if (const auto check = described_by(lowercase(arguments.text), registry, faults)) {
    if (arguments.format != Format::text) throw UsageError("explain describes a check in text only");
    return {explain_check(*check, context.style)};
  }
  const auto build = build_at_hand(context);
  const Explanation explanation =
      explain(context, registry, read_log(arguments.text, std::move(faults)), build);
  return {arguments.format == Format::json ? to_json(explanation) : to_text(explanation, context.style)};
}

}  // namespace buildcheck
