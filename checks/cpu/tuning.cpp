#include "buildcheck/check.hpp"
#include "buildcheck/probe/cpu.hpp"
#include "buildcheck/probe/system.hpp"
#include "buildcheck/resolve/toolchain.hpp"
#include "buildcheck/resolve/windows.hpp"

namespace buildcheck::checks::cpu_tuning {
namespace {

/// The vector instructions that this CPU has and the result would not use.
Words unused_features(const Build& build) {
  Flags flags = builtin_flags(build.needs.tuning.own_flags);
  append(flags, of_kind(compile_flags(build, Product::result, Language::cxx), FlagKind::machine));
  if (is_native(flags) && !build.os().compiles_with_cl()) return {};
  const Words used = features_turned_on(build, flags).features;
  const Cpu cpu = decode_cpu(build.probes.machine());
  Words unused = split("sse4.1 sse4.2 avx avx2 fma avx512f avx512cd avx512bw avx512dq avx512vl");
  std::erase_if(unused, [&](const std::string& name) { return !has(cpu.usable, name) || has(used, name); });
  return unused;
}

/// Their flags, less any that the compiler rejects.
Words flags_for(const Build& build, const Words& features) {
  if (build.os().compiles_with_cl()) {
    // cl has only levels, of which Visual Studio 2015 knows no higher one.
    if (has(features, "avx2")) return {cl_option(build, "arch:AVX2")};
    return has(features, "avx") ? Words{cl_option(build, "arch:AVX")} : Words{};
  }
  Words words;
  for (const auto& feature : features) words.push_back("-m" + feature);
  const auto compiler = uses_host_compiler(build) ? selected_compiler(build) : Failure{};
  const auto sorted =
      compiler ? sort_flags(build.probes, compiler.value(), builtin_flags(words), Language::c) : Failure{};
  return sorted ? texts_of(sorted->accepted) : words;
}

/// Intel's advice for MKL: one thread for each physical core, pinned, and asleep as soon as it is idle.
Words thread_settings(const Build& build) {
  return {say("OMP_NUM_THREADS={}", count_physical_cores(build.probes)), "KMP_BLOCKTIME=0",
          "KMP_AFFINITY=granularity=fine,compact,1,0"};
}

Fix use_library(const Build& build) {
  const TuningNeeds& tuning = build.needs.tuning;
  Words options = tuning.library_options;
  append(options, thread_settings(build));
  return {say("Build with {}, and run the result with one thread for each physical core", tuning.library),
          option_edits(build, options)};
}

Finding judge(const Build& build) {
  const TuningNeeds& tuning = build.needs.tuning;
  const Words flags = flags_for(build, unused_features(build));
  const bool lacks_library = !std::ranges::all_of(
      tuning.library_options, [&](const std::string& option) { return build.has_option(option); });
  Finding finding{.summary = "The build uses the vector instructions that this CPU has"};
  if (!lacks_library && !tuning.library.empty())
    finding.evidence = {say("run the result with {}", join(thread_settings(build)))};
  Words unused;
  for (const auto& flag : flags)
    unused.push_back(flag.starts_with("-m") ? flag.substr(2) : lowercase(cut(flag, ':').second));
  if (lacks_library) unused.push_back(tuning.library);
  if (unused.empty()) return finding;

  finding.status = Status::note;
  finding.summary = say("The build leaves {} unused", in_prose(unused));
  for (const auto& remark : tuning.remarks) finding.evidence.emplace_back(remark);
  if (!flags.empty()) {
    if (!tuning.caveat.empty()) finding.summary += ": " + tuning.caveat;
    finding.fixes.push_back({"Use these instructions; the result then runs only on CPUs that have them",
                             add_flags(build, FlagUse::tuning, flags)});
  }
  if (lacks_library) finding.fixes.push_back(use_library(build));
  return finding;
}

}  // namespace

Check check() {
  return {.id = "cpu.tuning",
          .question = "Does the build leave usable instructions, or oneDNN and MKL, unused?",
          .method =
              "Gives the flags that this CPU and this compiler both support, and thread settings for the "
              "physical cores. It is only ever a note, and only for CPU builds.",
          .concern = Concern::machine,
          .applies =
              [](const Build& build) {
                return build.probes.machine().platform.arch == "x86_64" && build.needs.tuning.is_advised &&
                       build.accelerator.empty() && !has_foreign_toolchain(build);
              },
          .run = judge};
}

}  // namespace buildcheck::checks::cpu_tuning
