#include "buildcheck/check.hpp"
#include "buildcheck/resolve/rocm.hpp"

namespace buildcheck::checks::rocm_targets {
namespace {

const Signature invalid{
    .symptom = "Invalid AMDGPU target: …",
    .reason = "The list of gfx targets holds one that the build or ROCm's compiler does not know",
    .advice = "Write names such as gfx1100, with the separator that the project documents",
    .variants = {"invalid target ID 'gfx", "unsupported HIP gpu architecture",
                 "No GPU arch specified for ROCm build", "is invalid or not supported by"}};
const Signature ignored_gpu{.symptom = "with unsupported AMDGPU version",
                            .reason = "This release does not support that GPU",
                            .advice = "Build for a supported relative, and set HSA_OVERRIDE_GFX_VERSION",
                            .is_vague = true};

const Pattern& gfx_name() {
  static const Pattern pattern("gfx[0-9][0-9a-f]{2,3}");
  return pattern;
}

Words gfx_names_in(std::string_view text) {
  Words names;
  for (const auto& match : gfx_name().find_all(lowercase(text))) add_once(names, match.groups[0]);
  return names;
}

Fix choose_targets(const Build& build, const std::string& summary, const Words& targets) {
  return {summary,
          {setup_variable(build, build.needs.rocm.targets_variable, join_gfx_targets(build, targets))}};
}

/// The best of these, or else an example: supported ones as they are, and others by a relative of the same
/// family.
Fix advise(const Build& build, const Words& wanted, const Words& supported) {
  Words targets;
  std::ranges::copy_if(wanted, std::back_inserter(targets),
                       [&](const std::string& name) { return supported.empty() || has(supported, name); });
  if (!targets.empty()) return choose_targets(build, say("Build for {}", in_prose(targets)), targets);
  for (const auto& name : wanted) {
    const std::string relative = name.substr(0, name.size() - 1) + '0';
    if (!has(supported, relative) || !to_integer(relative.substr(3))) continue;
    const std::string pretended =
        say("{}.{}.0", relative.substr(3, relative.size() - 5), relative.substr(relative.size() - 2, 1));
    Fix fix = choose_targets(
        build, say("Build for {}, and have {} run as that (AMD does not support this)", relative, name),
        {relative});
    fix.edits.emplace_back(SetVariable{"HSA_OVERRIDE_GFX_VERSION", pretended});
    return fix;
  }
  return choose_targets(
      build,
      "Name the GPUs that the result is for: gfx90a is MI200, gfx942 MI300, gfx1030 RX 6800, gfx1100 RX 7900",
      {supported.empty() || has(supported, "gfx1100") ? "gfx1100" : supported.back()});
}

/// What ROCm's Clang says against a target, if anything.
std::optional<std::string> objection_to(const Build& build, const std::string& target) {
  const auto clang =
      uses_host_rocm(build) ? find_rocm_clang(build.probes, selected_rocm(build), build.steps) : Failure{};
  if (!clang) return std::nullopt;
  const RunOutput output = compile(build.probes, clang.value(),
                                   {.probe = "clang.gfx-target",
                                    .language = Language::hip,
                                    .flags = builtin_flags({"--offload-arch=" + target, "--cuda-device-only",
                                                            "-nogpulib", "-nogpuinc"})})
                               .value();
  return !output.succeeded() && contains(output.err, target) ? std::optional(complaint(output))
                                                             : std::nullopt;
}

/// AMD tests each supported target with the releases of ROCm that it pairs with this project.
bool is_tested_rocm(const Build& build) {
  const auto version = read_rocm_version(build.probes, selected_rocm(build));
  return version && !build.needs.rocm.tested.empty() && build.needs.rocm.tested.takes(version->version);
}

Finding judge_list(const Build& build, const Setting& planned, const Words& supported) {
  static const Pattern well_formed(R"(gfx[0-9a-z-]+(:[a-z]+[+-])*)");
  const Words targets = split_gfx_targets(build, planned.value);
  Words unsupported;
  for (const auto& target : targets) {
    if (!well_formed.matches(target)) {
      return {.status = Status::fail,
              .summary =
                  say("'{}' is not a gfx target: the list takes names such as gfx1100, with only {} between",
                      target, build.needs.rocm.target_separators[0] == ',' ? "commas" : "semicolons"),
              .symptom = invalid.with(target),
              .fixes = {advise(build, gfx_names_in(planned.value), {})}};
    }
    const bool is_supported = has(supported, cut(target, ':').first);
    if (!is_supported && !supported.empty()) unsupported.push_back(target);
    if (const auto objection =
            is_supported && is_tested_rocm(build) ? std::nullopt : objection_to(build, target)) {
      Words others = gfx_names_in(planned.value);
      std::erase(others, cut(target, ':').first);
      return {.status = Status::fail,
              .summary = say("This ROCm's compiler does not know {}", target),
              .symptom = *objection,
              .fixes = {advise(build, others, supported)}};
    }
  }
  if (unsupported.empty())
    return {.summary = say("GPU code will be built for {}", in_prose(targets)), .brief = join(targets)};
  const Status status = build.needs.rocm.unsupported_targets;
  return {.status = status,
          .summary = say("{} does not support {}{}", build.subject.text(), in_prose(unsupported),
                         status == Status::fail ? "" : ", and ignores such GPUs when it runs"),
          .basis = basis_of(build.needs.rocm.supported_targets.origin),
          .symptom = status == Status::fail ? invalid.variants.back() : ignored_gpu.symptom,
          .fixes = {advise(build, gfx_names_in(planned.value), supported)}};
}

Finding judge(const Build& build) {
  const Words supported = gfx_names_in(build.needs.rocm.supported_targets.value);
  const auto planned = planned_gfx_targets(build);
  const std::string& variable = build.needs.rocm.targets_variable;
  if (is_missing_or_broken(planned) || split_gfx_targets(build, planned->value).empty()) {
    return {.status = planned ? build.needs.rocm.no_targets : Status::fail,
            .summary = planned ? say("{} is not set and no AMD GPU is found, so no GPU code would be built",
                                     variable)
                               : say("{} is not set, and {}", variable, planned.failure().message),
            .fixes = {advise(build, installed_amd_gpus(build.probes), supported)}};
  }
  Finding finding = judge_list(build, planned.value(), supported);
  finding.found = planned->value;
  finding.required = join(supported, ",");
  finding.evidence.emplace_back(say("the targets come from {}", planned->origin.place));
  return finding;
}

}  // namespace

Check check() {
  return {
      .id = "rocm.targets",
      .question = "Which gfx targets will be built, and are they supported?",
      .method =
          "Takes the targets from the project's variable, or else from rocm_agent_enumerator. Compares them "
          "with the release's list, and asks ROCm's Clang about any that AMD has not tested with this pair "
          "of releases.",
      .prerequisites = {"rocm.install"},
      .applies =
          [](const Build& build) { return uses_rocm(build) && !build.needs.rocm.targets_variable.empty(); },
      .run = judge,
      .signatures = {invalid, ignored_gpu}};
}

}  // namespace buildcheck::checks::rocm_targets
