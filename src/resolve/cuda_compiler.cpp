#include "buildcheck/resolve/cuda.hpp"

#include "buildcheck/resolve/fixes.hpp"
#include "buildcheck/resolve/toolchain.hpp"

namespace buildcheck {
namespace {

bool holds_flags(const std::string& variable) { return variable.ends_with("FLAGS"); }

struct NamedCompiler {
  std::string variable;
  Setting compiler;
};

std::optional<NamedCompiler> named_compiler(const Build& build) {
  static const Pattern option(R"((?:-ccbin|--compiler-bindir)[= ]+(\S+))");
  for (const auto& variable : build.needs.cuda.host_compiler_variables) {
    const auto setting = build.setup.find(variable);
    if (!setting) continue;
    if (!holds_flags(variable)) return NamedCompiler{variable, *setting};
    if (const auto found = option.find_all(setting->value); !found.empty())
      return NamedCompiler{variable, {found.back().groups[0], setting->origin}};
  }
  return std::nullopt;
}

/// nvcc puts its own folder first on PATH, and Debian, like many users, keeps a gcc there.
Setting default_compiler(const Build& build) {
  const Program nvcc = selected_cuda(build)->nvcc;
  const Path own = nvcc_folder(build.probes, nvcc, build.steps) / "gcc";
  return build.probes.is_program(own) ? Setting{own.text(), {nvcc.located_by}} : Setting{"gcc"};
}

}  // namespace

Result<Compiler> selected_cuda_compiler(const Build& build) {
  if (build.needs.cuda.host_compiler_variables.empty()) return selected_compiler(build);
  const auto named = named_compiler(build);
  Setting name = named ? named->compiler : default_compiler(build);
  // nvcc also takes the compiler's folder.
  if (named && build.probes.is_folder(build.probes.path(name.value))) name.value += "/gcc";
  const auto program = build.probes.find_program(name, build.steps);
  if (!program) return program.failure();
  return Compiler{program.value(), build.steps};
}

std::optional<Fix> use_cuda_compiler(const Build& build, const Program& program) {
  const CudaNeeds& needs = build.needs.cuda;
  if (needs.host_compiler_variables.empty()) return use_compiler(build, program);
  const std::string cxx = driver_for(build.probes, program.path, Language::cxx).text();
  const std::string summary =
      say("Compile CUDA code with the {} at {}", identify(build.probes, {program, build.steps}).value(), cxx);
  const auto named = named_compiler(build);
  if (!named) return Fix{summary, option_edits(build, needs.select_host_compiler, cxx)};
  // The variable that decides now would also win over a new one.
  const std::string value = replace_all(build.setup.text(named->variable), named->compiler.value, cxx);
  return Fix{summary, {setup_variable(build, named->variable, value)}, named->compiler.origin.supplier};
}

Words nvcc_flags(const Build& build) {
  Words flags;
  for (const auto& variable : build.needs.cuda.nvcc_variables)
    append(flags, split(build.setup.text(variable)));
  for (const auto& variable : build.needs.cuda.host_compiler_variables) {
    if (holds_flags(variable)) append(flags, split(build.setup.text(variable)));
  }
  return flags;
}

}  // namespace buildcheck
