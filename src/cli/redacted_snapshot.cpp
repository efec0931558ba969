#include "cli/redacted_snapshot.hpp"

#include "host/replay_host.hpp"

namespace buildcheck {
namespace {

using Statuses = std::map<std::string, Status>;

Statuses statuses_of(const Plan& plan) {
  Statuses statuses;
  for (const auto& outcome : plan.judgement.outcomes) statuses[outcome.id] = outcome.finding.status;
  return statuses;
}

/// Empty if the snapshot cannot be judged.
Statuses replayed_statuses(const Context& context, const Work& work, const std::string& json) {
  try {
    const Snapshot snapshot = parse_snapshot(json, context.arguments.record);
    ReplayHost host(snapshot);
    return statuses_of(work(resolve_order(context.set_up(snapshot.order), host)));
  } catch (const std::exception&) {
    return {};
  }
}

std::string redacted(Snapshot snapshot, const RewriteText& rewrite) {
  snapshot.machine.name = masked_host;
  for (const char* name : {"USER", "LOGNAME", "USERNAME"}) {
    auto& user = snapshot.answers.variables[name];
    if (user && *user != "root") user = masked_user;
  }
  const Dialect dialect = snapshot.machine.platform.dialect();
  for (auto& [folder, listing] : snapshot.answers.folders) {
    if (!listing) continue;
    Words entries = listing.value();
    for (auto& entry : entries) entry = Path(rewrite((Path(folder, dialect) / entry).text()), dialect).name();
    listing = entries;
  }
  return snapshot_to_json(snapshot, rewrite);
}

}  // namespace

std::string redacted_json(const Snapshot& snapshot, const Names& names, const Context& context,
                          const Work& work, const Plan& recorded) {
  const auto replays_alike = [&](const std::string& json) {
    return replayed_statuses(context, work, json) == statuses_of(recorded);
  };
  const std::string thorough =
      redacted(snapshot, [&](const std::string& text) { return names.in_paths(text); });
  if (replays_alike(thorough)) return thorough;
  // A name such as "opt" or "rocm" may also be a folder that a check looks for, and then it must stay there.
  const std::string sparing =
      redacted(snapshot, [&](const std::string& text) { return names.in_own_folders(text); });
  if (!replays_alike(sparing)) return thorough;
  context.warn(
      "outside the home folder, the snapshot keeps your user and host names: without them it would replay to "
      "another result");
  return sparing;
}

}  // namespace buildcheck
