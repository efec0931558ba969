// A package that is built by PyTorch's torch/utils/cpp_extension.py, against the installed torch.
#include "buildcheck/target/reader.hpp"

namespace buildcheck::readers::torch_extension {
namespace {

void read_needs(const Situation& /*situation*/, Needs& needs) {
  ExtensionNeeds& extension = needs.python.extension;
  extension.package = "torch";
  extension.file = "torch/version.py";
  extension.cuda.emplace(R"(^cuda\b[^=\n]*= ['"]([\d.]+))");
  extension.rocm.emplace(R"(^hip\b[^=\n]*= ['"]([\d.]+))");
}

}  // namespace

Reader reader() { return {.read_needs = read_needs}; }

}  // namespace buildcheck::readers::torch_extension
