#include "engine/selection.hpp"

namespace buildcheck {
namespace {

Words matching_ids(const Registry& registry, const Words& globs, std::string_view option) {
  const Words ids = ids_of(registry);
  Words matched;
  for (const auto& glob : globs) {
    const Pattern pattern = Pattern::from_glob(lowercase(glob));
    const auto before = matched.size();
    std::ranges::copy_if(ids, std::back_inserter(matched),
                         [&](const std::string& id) { return pattern.matches(id); });
    if (matched.size() > before) continue;

    Words known = ids;
    for (const auto& id : ids) add_once(known, cut(id, '.').first + ".*");
    throw UsageError(
        say("{} {} matches no check; did you mean '{}'? `buildcheck list checks` shows them all.", option,
            glob, nearest(glob, known).value_or("")),
        std::string(option));
  }
  return matched;
}

}  // namespace

Words with_prerequisites(const Registry& registry, Words ids) {
  for (auto check = registry.rbegin(); check != registry.rend(); ++check) {
    if (has(ids, check->id)) append(ids, check->prerequisites);
  }
  return ids;
}

Words selected_ids(const Registry& registry, const Selection& selection) {
  Words ids = selection.only.empty()
                  ? ids_of(registry)
                  : with_prerequisites(registry, matching_ids(registry, selection.only, "--only"));
  const Words skipped = matching_ids(registry, selection.skip, "--skip");
  std::erase_if(ids, [&](const std::string& id) { return has(skipped, id); });
  return ids;
}

}  // namespace buildcheck
