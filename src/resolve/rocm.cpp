#include "buildcheck/resolve/rocm.hpp"

namespace buildcheck {

bool uses_rocm(const Build& build) {
  return build.accelerator == "rocm" && !on_windows(build) && !build.needs.rocm.default_root.empty();
}

bool uses_host_rocm(const Build& build) {
  return uses_rocm(build) && build.needs.rocm.download_variable.empty();
}

Rocm selected_rocm(const Build& build) {
  const RocmNeeds& needs = build.needs.rocm;
  const auto several = build.setup.find(needs.roots_variable);
  Rocm rocm;
  if (several) {
    for (const auto& root : split(several->value, ":")) rocm.roots.push_back(build.probes.path(root));
    rocm.origin = several->origin;
    rocm.origin.place = say("{} in {}", needs.roots_variable, several->origin.place);
    if (const auto llvm = build.setup.find(needs.llvm_variable)) {
      rocm.llvm = build.probes.path(llvm->value);
      if (llvm->origin.supplier == Supplier::checkout) rocm.origin.supplier = Supplier::checkout;
    }
    if (!rocm.roots.empty()) return rocm;
  }
  auto root = build.setup.find("-D" + needs.root_variable);
  if (!root) root = build.setup.find(needs.root_variable);
  if (!root)
    return {.roots = {build.probes.path(needs.default_root)},
            .origin = {.place = say("the default for {}", needs.root_variable)}};
  return {.roots = {build.probes.path(root->value)},
          .origin = {root->origin.supplier, say("{} in {}", needs.root_variable, root->origin.place)}};
}

Result<Setting> planned_gfx_targets(const Build& build) {
  const RocmNeeds& needs = build.needs.rocm;
  if (needs.targets_variable.empty()) return Setting{};
  if (const auto chosen = build.setup.find(needs.targets_variable)) {
    return Setting{chosen->value,
                   {chosen->origin.supplier, say("{} in {}", needs.targets_variable, chosen->origin.place)}};
  }
  if (!needs.default_targets.empty())
    return Setting{join(needs.default_targets, ","), {.place = "the release's default"}};
  const auto found = uses_host_rocm(build)
                         ? enumerate_gfx_targets(build.probes, selected_rocm(build), build.setup)
                         : installed_amd_gpus(build.probes);
  if (!found) return found.failure();
  return Setting{join(found.value(), ","), {.place = "rocm_agent_enumerator"}};
}

}  // namespace buildcheck
