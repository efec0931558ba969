// The variables by which Paddle's CMake files choose Python, GPUs and libraries, and their defaults.
#include "buildcheck/probe/cpu.hpp"
#include "buildcheck/target/reader.hpp"

namespace buildcheck::readers::paddle_cmake {
namespace {

Setting from_table(const std::string& value) { return {value, {.place = "the built-in table"}}; }

std::string least_python(const Situation& situation) {
  if (situation.is_release(">=3.1")) return "3.9";
  if (situation.is_release(">=2.6")) return "3.8";
  return situation.is_release(">=2.5") ? "3.7" : "3.6";
}

/// cmake/external/python.cmake
void read_python(const Situation& situation, PythonNeeds& python) {
  if (situation.has_option("-DWITH_PYTHON=OFF")) return;
  python.request_variable = "-DPY_VERSION";
  python.include_variable = "-DPYTHON_INCLUDE_DIR";
  python.library_variable = "-DPYTHON_LIBRARY";
  python.least_request = situation.in_checkout("CMakeLists.txt", R"(set\(PY_VERSION (3\.\d+)\))")
                             .value_or(from_table(least_python(situation)));
}

void read_requirements(const Situation& situation, PythonNeeds& python) {
  // setup.py imports the new package to write its type stubs, and so all that the package imports.
  if (situation.is_release(">=3.0") && !situation.variable_matches("SKIP_STUB_GEN", "(?i)y|yes|t|true|on|1"))
    python.requirements_status = Status::fail;

  // With no checkout, these stand in for the rest of python/requirements.txt.
  const auto add_listed = [&](const std::string& name, std::string_view versions) {
    python.packages.push_back({name, VersionRange::parse(versions).value(), Status::warn, true});
  };
  add_listed("pillow", "");
  add_listed("opt_einsum", "==3.3.0");
  if (situation.is_release(">=2.5")) add_listed("httpx", "");
}

/// cmake/cuda.cmake, cmake/cudnn.cmake and cmake/nccl.cmake
void read_cuda(const Situation& situation, CudaNeeds& cuda) {
  cuda.architectures.family_variable = "-DCUDA_ARCH_NAME";
  // The list that counts is in the last branch, which no option selects.
  cuda.architectures.all_before_12 =
      situation.in_checkout("cmake/cuda.cmake", R"-(archs11 "([\d ]+)"\)\s+(?:set.*\s+){0,2}endif)-")
          .value_or(from_table("52 60 61 70 75 80"));
  for (auto& library : cuda.libraries) {
    const bool is_cudnn = library.name == "cuDNN";
    library.include_variable = is_cudnn ? "-DCUDNN_INCLUDE_DIR" : "-DNCCL_INCLUDE_DIR";
    library.is_included_first = is_cudnn;
  }
}

void read_needs(const Situation& situation, Needs& needs) {
  read_python(situation, needs.python);
  read_requirements(situation, needs.python);
  read_cuda(situation, needs.cuda);
  needs.kept_choices = {{"-DPY_VERSION", "-DPYTHON_EXECUTABLE"},
                        {"-DPYTHON_EXECUTABLE", "-DPYTHON_LIBRARY"},
                        {"-DCUDA_TOOLKIT_ROOT_DIR", "-DCMAKE_CUDA_COMPILER"}};
  // cmake/simd.cmake
  if (has(decode_cpu(situation.probes.machine()).usable, "avx") && !situation.has_option("-DWITH_AVX=OFF"))
    needs.tuning.own_flags = {"-mavx"};
}

}  // namespace

Reader reader() {
  return {.mentions = {"-DPYTHON_INCLUDE_DIR", "-DPYTHON_LIBRARY"}, .read_needs = read_needs};
}

}  // namespace buildcheck::readers::paddle_cmake
