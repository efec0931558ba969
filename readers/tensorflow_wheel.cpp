// The label of TensorFlow's wheel. It changed on master between two releases, so the checkout has the last
// word.
#include "buildcheck/target/reader.hpp"

namespace buildcheck::readers::tensorflow_wheel {
namespace {

void read_needs(const Situation& situation, Needs& needs) {
  const std::string package = "tensorflow/tools/pip_package";
  std::string lacking = "build_pip_package";
  std::string present = "wheel";
  if (situation.is_release("<=2.16")) std::swap(lacking, present);
  if (situation.checkout_holds(package + "/BUILD", say(R"(name = "{}")", lacking))) return;
  needs.renamed_labels[say("//{}:{}", package, lacking)] = say("//{}:{}", package, present);
}

}  // namespace

Reader reader() { return {.mentions = {"BUILD"}, .read_needs = read_needs}; }

}  // namespace buildcheck::readers::tensorflow_wheel
