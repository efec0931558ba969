// What flash-attention's setup.py decides by itself: its jobs and threads, and what it refuses.
#include "buildcheck/target/reader.hpp"

namespace buildcheck::readers::flash_attention_setup {
namespace {

/// Later trees reckon with 5 GB for each thread of nvcc, and earlier ones with 9 GB for a job.
bool reckons_by_threads(const Situation& situation) {
  return situation.checkout_holds("setup.py", R"(free_memory_gb / \(5 \* nvcc_threads\))");
}

void read_script(const Situation& situation, ScriptNeeds& script) {
  script.default_cpus_per_job = 2;
  script.default_memory_per_job = reckons_by_threads(situation) ? 20 : 9;
}

void read_threads(const Situation& situation, Resources& resources) {
  const bool has_two = situation.checkout_holds("setup.py", R"(getenv\("NVCC_THREADS"\) or "2")");
  resources.threads_variable = "NVCC_THREADS";
  resources.default_threads = has_two ? 2 : 4;
  resources.memory_per_job = reckons_by_threads(situation) ? 5 : 9 / resources.default_threads;
}

/// https://github.com/Dao-AILab/flash-attention/pull/2879
void add_too_new_torch(Needs& needs) {
  needs.python.extension.too_new_versions = VersionRange::parse(">=2.14").value();
  needs.python.extension.too_new = {
      .problem = "The headers of torch 2.14 and later need C++20, and this setup.py asks for C++17",
      .symptom = "C++20 or later compatible compiler is required",
      .fix_summary = "Build the project's main branch, or use an older torch",
      .fix_line = "python3 -m pip install 'torch<2.14'"};
}

void read_needs(const Situation& situation, Needs& needs) {
  needs.cuda.architectures.drops_others = true;
  needs.cuda.architectures.asks_ptx_of_highest =
      situation.checkout_holds("setup.py", R"(newest = max\(numeric)");
  needs.rocm.unsupported_targets = Status::fail;
  if (situation.accelerator != "cuda") return;
  read_threads(situation, needs.resources);
  const bool has_left_cxx_17 = situation.checkout_holds("setup.py", R"(\A(?![\s\S]*"-std=c\+\+17"))");
  if (!has_left_cxx_17) add_too_new_torch(needs);
}

}  // namespace

Reader reader() {
  return {.mentions = {"NVCC_THREADS"},
          .read_script = read_script,
          .read_needs = read_needs,
          .add_every_fault = add_too_new_torch};
}

}  // namespace buildcheck::readers::flash_attention_setup
