// The habits of TensorFlow Lite's two scripts, in tensorflow/lite/tools/pip_package.
#include "buildcheck/target/reader.hpp"

namespace buildcheck::readers::tflite_scripts {
namespace {

void read_script(const Situation& situation, ScriptNeeds& script) {
  if (situation.variant.empty()) return;
  script.argument_variable = "TENSORFLOW_TARGET";
  if (situation.variant != "lite-cmake") return;
  script.default_jobs = 4;
  script.overrides_flags = true;
}

void read_needs(const Situation& situation, Needs& needs) {
  if (situation.variant == "lite" && has(situation.command_kinds, "script"))
    needs.python.packer_variable = "CI_BUILD_PYTHON";
}

}  // namespace

Reader reader() { return {.read_script = read_script, .read_needs = read_needs}; }

}  // namespace buildcheck::readers::tflite_scripts
