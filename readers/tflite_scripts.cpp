// The habits of TensorFlow Lite's two scripts, in tensorflow/lite/tools/pip_package.
#include "buildcheck/target/reader.hpp"

namespace buildcheck::readers::tflite_scripts {
namespace {

void read_script(const Situation& situation, ScriptNeeds& script) {
  if (situation.variant.empty()) return;
  script.argument_variable = "TENSORFLOW_TARGET";
  if (situation.variant != "lite-cmake") return;
  // With no count, `cmake --build -j` has make start every job that is ready.
  const std::string file = "tensorflow/lite/tools/pip_package/build_pip_package_with_cmake.sh";
  const auto stated = situation.in_checkout(file, R"(BUILD_NUM_JOBS:?-(\d{1,3}))");
  const bool lacks_default =
      situation.checkout_holds(file, R"(-j "?\$\{?BUILD_NUM_JOBS)") || situation.is_release("<=2.15");
  script.has_no_job_limit = !stated && lacks_default;
  script.default_jobs = stated ? to_real(stated->value).value() : 4;
  script.overrides_flags = true;
}

void read_needs(const Situation& situation, Needs& needs) {
  if (situation.variant == "lite" && has(situation.command_kinds, "script"))
    needs.python.packer_variable = "CI_BUILD_PYTHON";
}

}  // namespace

Reader reader() { return {.read_script = read_script, .read_needs = read_needs}; }

}  // namespace buildcheck::readers::tflite_scripts
