// A package that is built by PyTorch's torch/utils/cpp_extension.py, against the installed torch.
#include "buildcheck/target/reader.hpp"
#include "readers/common/setup_script.hpp"

namespace buildcheck::readers::torch_extension {
namespace {

Words architectures_in(const std::string& code) {
  static const Pattern architecture(R"(arch=(?:compute|sm)_(\d+)(\d)\b)");
  Words names;
  for (const auto& match : architecture.find_all(code)) add_once(names, join(match.groups, "."));
  static const Pattern own_list(R"(environ\[["']TORCH_CUDA_ARCH_LIST["']\] *= *["']([^"']+))");
  if (const auto list = own_list.find(code))
    append(names, split(replace_all(list->groups[0], "+PTX", ""), "; "));
  return names;
}

bool asks_for_cxx_14(const std::string& code) {
  return contains(code, "-std=c++14") && !contains(code, "c++17");
}

/// Flags that setup.py spells out. They may stand under a condition, so they only warn.
void read_literal_flags(const Situation& situation, Needs& needs) {
  const Words names = in_setup_script(situation, "setup.architectures", architectures_in);
  if (!names.empty()) needs.cuda.architectures.all = {join(names, ";")};

  if (!in_setup_script(situation, "setup.asks-for-c++14", asks_for_cxx_14)) return;
  needs.python.extension.too_new_versions = VersionRange::parse(">=2.1").value();
  needs.python.extension.too_new = {
      .status = Status::warn,
      .problem = "The headers of torch 2.1 and later need C++17, and setup.py asks for C++14",
      .symptom = "C++17 or later compatible compiler is required",
      .fix_summary = "Write -std=c++17 in setup.py"};
}

void read_needs(const Situation& situation, Needs& needs) {
  if (situation.variant == "any") read_literal_flags(situation, needs);
  ExtensionNeeds& extension = needs.python.extension;
  extension.package = "torch";
  extension.file = "torch/version.py";
  extension.cuda.emplace(R"(^cuda\b[^=\n]*= ['"]([\d.]+))");
  extension.rocm.emplace(R"(^hip\b[^=\n]*= ['"]([\d.]+))");
}

}  // namespace

Reader reader() { return {.read_needs = read_needs}; }

}  // namespace buildcheck::readers::torch_extension
