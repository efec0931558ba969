#include "fuzz/targets.hpp"

#include "buildcheck/probe/cuda.hpp"
#include "buildcheck/probe/nvidia_driver.hpp"
#include "buildcheck/probe/requirements.hpp"
#include "buildcheck/probe/rocm.hpp"
#include "buildcheck/probe/system.hpp"
#include "buildcheck/resolve/build_tool.hpp"
#include "engine/known_faults.hpp"
#include "host/memory_host.hpp"
#include "listfile/presets.hpp"
#include "log/reader.hpp"
#include "report/quote_mask.hpp"
#include "starlark/follower.hpp"
#include "support/lists_in_memory.hpp"
#include "systems/bazel/invocation.hpp"
#include "systems/bazel/launcher.hpp"
#include "systems/cmake/invocation.hpp"
#include "systems/cmake/version.hpp"
#include "systems/python/requested.hpp"

namespace buildcheck::testing {
namespace {

/// A host with a checkout in /src.
struct Stage {
  MemoryHost host;
  Probes probes{host, host.path("/src"), host.path("/src"), false};
  Variables variables = Variables::inherited_from(host);
};

void require(bool holds) {
  if (!holds) throw std::logic_error("a property does not hold");
}

template <class Value>
void drop(const Result<Value>& /*result*/) {}

std::vector<Setting> command_of(const std::string& program, const std::string& line) {
  std::vector<Setting> command{{program}};
  for (const auto& word : split(line)) command.push_back({word});
  return command;
}

/// The first line is the command's options.
void rc_file(const std::string& text) {
  Stage stage;
  const auto [options, file] = cut(text, '\n');
  stage.host.add_file("/src/.bazelrc", file);
  const BazelInvocation invocation =
      read_bazel_invocation(stage.probes, stage.variables, command_of("bazel", options), {}, {});
  for (const auto& flag : classify_flags(invocation.all("copt"))) is_permitted(stage.probes, flag);
}

void versions(const std::string& text) {
  const auto [first, second] = cut(text, '\n');
  const Version version = Version::parse(first).value_or(Version{0});
  require(Version::parse(version.text()) == version);
  for (const auto& range : {VersionRange::parse(second), VersionRange::from_pip(second)}) {
    if (!range) continue;
    require(!(range->takes(version) && range->is_exceeded_by(version)));
    range->in_words();
  }
}

void requirements(const std::string& text) {
  for (const auto& requirement : parse_requirements(text, {3, 12, 1}, {}).wanted)
    require(!requirement.name.empty());
}

void cmake_cache(const std::string& text) {
  Stage stage;
  const auto [options, file] = cut(text, '\n');
  stage.host.add_file("/src/CMakeCache.txt", file);
  read_cmake_invocation(stage.probes, stage.variables, command_of("cmake", options), {})
      .has_option("-DWITH_GPU=ON");
}

/// Every program prints the text, and every file holds it.
void tool_output(const std::string& text) {
  Stage stage;
  const auto& [host, probes, variables] = stage;
  stage.host.set_variable("PATH", "/bin");
  const RunOutput output{.exit_code = text.starts_with('!') ? 1 : 0, .out = text, .err = text};
  for (const char* name : {"/bin/gcc", "/bin/nvidia-smi"})
    stage.host.add_program(
        name, [&](const RunRequest& /*request*/) { return output; }, text);
  for (const char* file :
       {"/proc/meminfo", "/proc/self/cgroup", "/proc/self/mountinfo", "/etc/os-release", "/src/.bazelversion",
        "/sys/fs/cgroup/cpu.max", "/sys/class/kfd/kfd/topology/nodes/1/properties", "/host_config.h"})
    stage.host.add_file(file, text);
  const Program program{host.path("/bin/gcc")};
  drop(identify(probes, {program, variables}));
  drop(ask_python(probes, program, variables));
  drop(ask_pip(probes, program, variables));
  drop(ask_bazel(probes, program, variables, std::nullopt));
  drop(read_bazel_pin(probes, host.path("/src")));
  drop(ask_cmake_version(probes, program, variables));
  drop(ask_nvcc_version(probes, program, variables));
  drop(read_cuda_header(probes, host.path("/host_config.h")));
  drop(ask_nvidia_driver(probes, variables));
  drop(read_memory(probes));
  architectures_of(probes, program, variables, {12, 6});
  msvc_range_of(probes, host.path("/"), {12, 6});
  installed_amd_gpus(probes);
  read_distribution(probes);
  count_cpus(probes);
}

/// The file also stands for each that it loads.
void starlark_rule(const std::string& text) {
  const auto tree = starlark::parse(text);
  if (!tree) return require(tree.failure().message.starts_with("line "));
  const starlark::File file{"rule.bzl", std::make_shared<const starlark::Node>(tree.value())};
  starlark::Follower follower(file, {.load = [&](std::string_view /*label*/) { return file; }});
  for (const auto* definition : find_all(*file.tree, starlark::NodeKind::definition))
    follower.call(definition->text);
}

void cmake_list(const std::string& text) {
  ListsInMemory lists;
  lists.installed = {"A"};
  lists.read(text, {{"SECRET", listfile::masked}});
}

void cmake_presets(const std::string& text) {
  listfile::find_preset({"/src", "Linux", [&](const std::string& /*file*/) { return text; },
                         [](const std::string& name) { return name; }},
                        "a");
}

void shell_line(const std::string& text) {
  read_requested(text);
  try {
    const BuildRequest request = parse_request({text}, builtin_projects(), Supplier::user,
                                               {[](const std::string& name) { return name; }, "/src"});
    require(request.command.powershell || !request.command.empty());
  } catch (const UsageError& error) {
    require(*error.what() != '\0');
  }
}

/// How a log is cut into pieces makes no difference.
void build_log(const std::string& text) {
  static const std::vector<logs::KnownFault> faults = known_faults({}, {});
  const auto reading = [&](std::size_t piece) {
    logs::Reader reader(faults);
    for (std::size_t at = 0; at < text.size(); at += piece)
      reader.feed(std::string_view(text).substr(at, piece));
    const logs::Diagnosis found = reader.finish().diagnosis;
    return std::pair(found.causes.size(), found.first_error.value_or(logs::Quote{}).number);
  };
  require(reading(7) == reading(text.size()));
}

/// The text is both what a program prints and the value of a variable.
void masking(const std::string& text) {
  const std::string shown = QuoteMask(Secrets({"DB_PWD=Madeup123", "OWN=" + text}, {}), {text}).message();
  require(!contains(shown, " Madeup123 "));
}

}  // namespace

const std::map<std::string, std::function<void(const std::string&)>>& fuzz_targets() {
  static const std::map<std::string, std::function<void(const std::string&)>> targets{
      {"rc-file", rc_file},
      {"versions", versions},
      {"requirements", requirements},
      {"cmake-cache", cmake_cache},
      {"tool-output", tool_output},
      {"log", build_log},
      {"starlark", starlark_rule},
      {"cmake-list", cmake_list},
      {"shell-line", shell_line},
      {"cmake-presets", cmake_presets},
      {"masking", masking}};
  return targets;
}

}  // namespace buildcheck::testing
