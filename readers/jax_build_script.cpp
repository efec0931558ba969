// The habits of JAX's build/build.py. What it hands to Bazel is in the target file.
#include "buildcheck/target/reader.hpp"
#include "readers/common/rule_files.hpp"

namespace buildcheck::readers::jax_build_script {
namespace {

void read_script(const Situation& /*situation*/, ScriptNeeds& script) {
  script.own_options = {"--wheels",
                        "--python_version",
                        "--clang_path",
                        "--gcc_path",
                        "--cuda_compute_capabilities",
                        "--cuda_major_version",
                        "--target_cpu_features",
                        "--bazel_startup_options"};
  script.rewrites = ".jax_configure.bazelrc";
  script.runs_in_checkout = true;
  // build/tools/utils.py takes any of these, whatever the pin.
  script.tool_versions = VersionRange::parse(">=6.5").value();
}

void read_needs(const Situation& situation, Needs& needs) {
  if (situation.accelerator == "rocm" && situation.probes.checkout() &&
      !find_rule_file(situation, "gpus/rocm_configure.bzl"))
    needs.not_judged.push_back(
        {"XLA's rule for ROCm",
         "JAX downloads it, so the built-in tables are used instead. --local_xla_path names a copy"});
}

}  // namespace

Reader reader() { return {.read_script = read_script, .read_needs = read_needs}; }

}  // namespace buildcheck::readers::jax_build_script
