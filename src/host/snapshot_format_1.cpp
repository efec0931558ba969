#include "host/snapshot_format_1.hpp"
#include "buildcheck/value/secret.hpp"

namespace buildcheck {
namespace {

std::string value_in(const std::map<std::string, std::string>& table, const std::string& name) {
  return table.contains(name) ? table.at(name) : "";
}

/// Takes the words off the end, if they stand there.
bool drop_ending(Words& words, const Words& ending) {
  if (words.size() < ending.size() || !std::equal(ending.rbegin(), ending.rend(), words.rbegin()))
    return false;
  words.resize(words.size() - ending.size());
  return true;
}

std::map<std::string, std::string> variables_of_the_build(std::map<std::string, std::string> environment) {
  static const Words set_by_probes = split(
      "LC_ALL TMPDIR CCACHE_DISABLE PYTHONDONTWRITEBYTECODE BAZELISK_HOME BAZELISK_BASE_URL "
      "USE_BAZEL_VERSION "
      "TEMP TMP VSLANG PYTHONIOENCODING SystemRoot SystemDrive windir ComSpec PATHEXT ProgramData "
      "ProgramFiles "
      "ProgramFiles(x86) USERPROFILE APPDATA LOCALAPPDATA");
  for (const auto& name : set_by_probes) environment.erase(name);
  return environment;
}

std::string name_of_syntax_check(const std::string& source, const std::string& code) {
  if (source == "test.hip") return "clang.gfx-target";
  if (source == "test.cu") return code.empty() ? "clang.cuda-architecture" : "clang.cuda-kernel";
  static const std::map<std::string, std::string> by_code{
      {"", "compiler.starts"},
      {"int main(void) { return 0; }\n", "compiler.takes-flags"},
      {"#include <cstddef>\n#include <climits>\n", "clang.cxx-headers"},
      {"#include <memory>\nuint32_t count;\n", "known.cstdint"},
      {"#include <string>\nuint32_t count;\n", "known.cstdint.string"},
      {"#include <algorithm>\n#include <array>\nint lowest() { return std::numeric_limits<int>::min(); }\n",
       "known.numeric-limits"},
      {"#include <stddef.h>\nint alignment = offsetof(struct { char before; long value; }, value);\n",
       "known.upb-offsetof"},
      {"#include <curl/curl.h>\n", "known.libcurl"},
      {"#include <vulkan/vulkan.h>\n", "known.vulkan"},
      {"#include <vulkan/vulkan.h>\n#include <spirv/unified1/spirv.h>\n", "known.vulkan.spirv"}};
  if (code.ends_with("void clear(const Writable<float>& data) { data.raw(0L) = 0; }\n"))
    return "known.ducc-overload";
  return value_in(by_code, code);
}

/// Names a test compile by its stage, whose options it takes off the words before the source.
std::string name_of_compile(const RunRequest& request, Words& before_source) {
  const auto& [source, code] = *request.files.begin();
  if (drop_ending(before_source, {"-print-search-dirs"})) return "compiler.folders";
  if (drop_ending(before_source, {"-E", "-dM", "-v"})) return "compiler.macros";
  if (drop_ending(before_source, {"/EP"})) return code.empty() ? "compiler.macros" : "compiler.cl-version";
  if (drop_ending(before_source, {"-c", "-o", "test.o"}) || drop_ending(before_source, {"/c"}))
    return "compiler.instructions";
  if (drop_ending(before_source, {"-o", "test"}) || drop_ending(before_source, {"/Fetest.exe"}))
    return request.steps.size() > 1 ? "compiler.runs-a-program" : "compiler.links";
  if (!drop_ending(before_source, {"-fsyntax-only"})) drop_ending(before_source, {"/Zs"});
  return name_of_syntax_check(source, code);
}

std::vector<ProbeKey> probes_of_compile(const RunRequest& request, Words arguments) {
  const auto& [source, code] = *request.files.begin();
  const bool is_cl = !arguments.empty() && arguments[0] == "/nologo";
  if (is_cl)
    std::erase_if(arguments, [](const std::string& word) {
      return word == "/nologo" || word == "/EHsc" || word == "/link";
    });
  const auto at_source = std::ranges::find(arguments, source);
  Words inputs(arguments.begin(), at_source);
  drop_ending(inputs, {"-xc"});
  const std::string name = name_of_compile(request, inputs);
  inputs.insert(inputs.end(), at_source, arguments.end());

  Words with_code = inputs;
  with_code.push_back(code);
  std::vector<ProbeKey> probes{{.name = name, .inputs = inputs},
                               {.name = "compiler.users-code", .inputs = with_code}};
  // The values of the build's macros are no longer handed on.
  for (const std::size_t index : {0U, 1U}) {
    ProbeKey masked = probes[index];
    for (auto& word : masked.inputs) word = without_macro_value(word);
    probes.push_back(masked);
  }
  return probes;
}

/// For a run that has only arguments. Which tool was meant is not known, so it answers for each.
std::vector<ProbeKey> probes_of_plain_run(const std::string& program, Words arguments) {
  static const std::multimap<std::string, std::string> by_arguments{
      {"--version", "cmake.version"},
      {"--version", "nvcc.version"},
      {"--version", "pip.version"},
      {"-v no-such-file", "nvcc.folder"},
      {"--list-gpu-arch", "nvcc.architectures"},
      {"--query-gpu=name,driver_version,compute_cap --format=csv,noheader,nounits", "nvidia-smi.gpus"},
      {"--query-gpu=name,driver_version --format=csv,noheader,nounits", "nvidia-smi.gpu-names"}};
  std::vector<ProbeKey> probes{
      {.name = "program.output", .inputs = arguments},
      {.name = "rocm." + Path(program, Dialect::windows).name(), .inputs = arguments}};
  for (auto [row, end] = by_arguments.equal_range(join(arguments)); row != end; ++row)
    probes.push_back({row->second});
  if (drop_ending(arguments, {"rev-parse", "--git-dir"}))
    probes.push_back({.name = "git.accepts-checkout", .inputs = arguments});
  if (drop_ending(arguments, split("-requires Microsoft.VisualStudio.Component.VC.Tools.x86.x64 -property "
                                   "installationPath -utf8")))
    probes.push_back({.name = "vswhere.installations", .inputs = arguments});
  return probes;
}

std::vector<ProbeKey> named_probes(const RunRequest& request, const std::string& program, Words arguments) {
  if (request.inherits_environment) return {{.name = "plugin.findings", .inputs = {request.input}}};
  if (request.files.empty()) return probes_of_plain_run(program, arguments);
  if (request.files.contains("buildcheck_probe.py"))
    return {{has(arguments, "--pip") ? "python.pip" : "python.facts"}};
  if (request.files.contains("WORKSPACE")) {
    return {{.name = has(arguments, "--batch") ? "bazel.version-by-server" : "bazel.version",
             .inputs = {value_in(request.files, ".bazelversion"),
                        value_in(request.environment, "USE_BAZEL_VERSION")}}};
  }
  if (drop_ending(arguments, {"-c", "test.cu", "-o", "test.o"}))
    return {{.name = "nvcc.kernel", .inputs = arguments}};
  return probes_of_compile(request, arguments);
}

}  // namespace

std::vector<ProbeKey> probes_in_format_1(const RunRequest& request) {
  const Words& command = request.steps.at(0);
  const std::string& program = command.at(0);
  std::vector<ProbeKey> probes = named_probes(request, program, {command.begin() + 1, command.end()});
  for (auto& probe : probes) {
    probe.program = program;
    probe.variables = variables_of_the_build(request.environment);
  }
  return probes;
}

Words checks_in_format_1() {
  return split(
      "source.release source.configured source.submodules source.path target.platform bazel.version "
      "bazel.command bazel.unused-config cmake.version cmake.command cmake.cache python.command msys2.shell "
      "msys2.packages msys2.path msvc.install msvc.version windows.symlinks windows.long-paths "
      "windows.code-page windows.execution-policy compiler.selected compiler.version compiler.works "
      "compiler.flags compiler.isa python.version python.pip python.headers python.packages "
      "python.libstdcxx python.extension cuda.toolkit cuda.host-compiler cuda.architectures cuda.cudnn "
      "cuda.nccl cuda.driver rocm.install rocm.version rocm.libraries rocm.include-dirs rocm.libstdcxx "
      "rocm.targets rocm.device cpu.features cpu.flags cpu.tuning system.memory system.disk "
      "system.open-files system.tools known.ninja known.libcurl known.vulkan known.ducc-overload "
      "known.cstdint known.numeric-limits known.upb-offsetof known.wheel-name known.profile-generate ");
}

}  // namespace buildcheck
