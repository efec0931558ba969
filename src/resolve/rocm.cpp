#include "buildcheck/resolve/rocm.hpp"

namespace buildcheck {

bool uses_rocm(const Build& build) {
  return build.accelerator == "rocm" && build.os().os == Os::linux && !build.needs.rocm.default_root.empty();
}

bool uses_host_rocm(const Build& build) {
  return uses_rocm(build) && build.needs.rocm.download_variable.empty();
}

namespace {

Rocm find_roots(const Build& build) {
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
  return {.roots = {build.probes.path(root->value)}, .origin = root->origin.through(needs.root_variable)};
}

}  // namespace

Rocm selected_rocm(const Build& build) {
  Rocm rocm = find_roots(build);
  if (const auto named = build.setup.find_first(build.needs.rocm.compiler_variables))
    rocm.compiler = named->second;
  return rocm;
}

Words split_gfx_targets(const Build& build, const std::string& list) {
  return split(list, build.needs.rocm.target_separators);
}

std::string join_gfx_targets(const Build& build, const Words& targets) {
  return join(targets, build.needs.rocm.target_separators.substr(0, 1));
}

Result<Setting> planned_gfx_targets(const Build& build) {
  const RocmNeeds& needs = build.needs.rocm;
  if (needs.targets_variable.empty()) return Setting{};
  if (const auto chosen = build.setup.find(needs.targets_variable);
      chosen && (chosen->value != "native" || !build.system().detects_gpus())) {
    return Setting{chosen->value, chosen->origin.through(needs.targets_variable)};
  }
  if (!needs.default_targets.empty())
    return Setting{join_gfx_targets(build, needs.default_targets), {.place = "the release's default"}};
  const auto found = uses_host_rocm(build)
                         ? enumerate_gfx_targets(build.probes, selected_rocm(build), build.setup)
                         : installed_amd_gpus(build.probes);
  if (!found) return found.failure();
  return Setting{join_gfx_targets(build, found.value()), {.place = "rocm_agent_enumerator"}};
}

}  // namespace buildcheck
