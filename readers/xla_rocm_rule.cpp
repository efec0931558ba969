// What third_party/gpus/rocm_configure.bzl and find_rocm_config.py demand. Their answer replaces the tables'.
#include "buildcheck/target/reader.hpp"
#include "readers/rocm/trace.hpp"

namespace buildcheck::readers::xla_rocm_rule {

using rocm::CompilerChoice;

/// What the rule says of its compiler, whatever the build.
struct Toolchain {
  /// The choice under TF_ROCM_CLANG=1, and the one under any other value.
  CompilerChoice with_clang;
  CompilerChoice without;
  std::string linker;
  std::vector<Setting> clang_folders;
};

EXTRACT_FIELDS(Toolchain, with_clang, without, linker, clang_folders)

namespace {

constexpr const char* rule_file = "gpus/rocm_configure.bzl";

/// If the version cannot be read, the ROCm that gets installed will be a recent one.
const Version any_recent_rocm{99};

RocmComponent& component_called(const std::string& name, std::vector<RocmComponent>& components) {
  const auto known = std::ranges::find(components, lowercase(name), &RocmComponent::package);
  return known != components.end() ? *known : components.emplace_back(RocmComponent{name, lowercase(name)});
}

void take_libraries(const std::vector<rocm::Library>& libraries, std::vector<RocmComponent>& components) {
  for (auto& component : components) component.sought_library = {};
  for (const auto& library : libraries) {
    if (library.is_optional) continue;
    const auto known = std::ranges::find(components, library.name, &RocmComponent::library);
    RocmComponent& component =
        known != components.end() ? *known : component_called(library.name, components);
    component.library = library.name;
    component.sought_library = library.sought;
    component.status = Status::fail;
    component.rocm = {};
  }
  for (auto& component : components) {
    if (component.sought_library.paths.empty() && !component.is_linked) component.library.clear();
  }
}

void take_headers(const std::vector<rocm::VersionHeader>& headers, std::vector<RocmComponent>& components) {
  for (const auto& header : headers) {
    const auto known = std::ranges::find_if(components, [&](const RocmComponent& component) {
      return !component.obstacle &&
             std::ranges::find_first_of(component.headers, header.sought.paths) != component.headers.end();
    });
    RocmComponent& component =
        known != components.end()
            ? *known
            : component_called(header.name == "rocm" ? "rocm-core" : header.name, components);
    component.sought_header = header.sought;
    component.macros = header.macros;
    component.rocm = {};
  }
  // The tables give macros for the headers that the script reads. The others are included later.
  for (auto& component : components) {
    if (component.sought_header.paths.empty() && !std::exchange(component.macros, {}).empty())
      component.headers.clear();
  }
}

Obstacle obstacle_of(const rocm::Refusal& refusal) {
  Obstacle obstacle{.problem = "The ROCm rule stops: " + refusal.message,
                    .symptom = refusal.message,
                    .fix_summary = "Correct the value that the rule rejects",
                    .origin = refusal.origin};
  if (refusal.variable.empty() || refusal.choices.empty()) return obstacle;
  obstacle.problem = say("{} names no ROCm that the checkout can download. The choices are {}",
                         refusal.variable, in_prose(refusal.choices, "or"));
  obstacle.fix_summary = "Choose one of those";
  obstacle.fix_options = {say("--repo_env={}={}", refusal.variable, refusal.choices.back())};
  return obstacle;
}

rocm::ScriptTrace trace_finder(const Situation& situation, Needs& needs, const Version& version) {
  return from_rules(situation, needs, {"xla.rocm-finder", {version.text()}}, [&](const RuleFiles& files) {
    const auto script = files.parse(files.find("gpus/find_rocm_config.py"));
    return script ? rocm::trace_script(files, *script, version) : rocm::ScriptTrace{};
  });
}

void read_finder(const Situation& situation, const Version& version, Needs& needs) {
  rocm::ScriptTrace trace = trace_finder(situation, needs, version);
  if (const auto refusal = trace.refusal) {
    static const Pattern floor(R"((\d+(?:\.\d+)+) or (?:higher|later|newer))");
    const auto found = floor.find(refusal->message);
    const auto required = found ? VersionRange::parse(">=" + found->groups[0]) : std::nullopt;
    if (required) needs.rocm.required = {*required, refusal->origin};
    if (!required && version != any_recent_rocm) needs.rocm.refusal = obstacle_of(*refusal);
    trace = trace_finder(situation, needs, any_recent_rocm);
  }
  if (!trace.refusal && !trace.headers.empty()) take_headers(trace.headers, needs.rocm.components);
}

bool is_rocm_route(const CompilerRoute& route) {
  return route.variables == Words{"GCC_HOST_COMPILER_PATH"} ||
         route.variables == Words{"CLANG_COMPILER_PATH"};
}

CompilerRoute route_for(const CompilerChoice& choice, const std::string& linker) {
  return {.family = choice.program == "gcc" ? "gcc" : "clang",
          .variables = {choice.variable},
          .programs = {choice.program},
          .because = say("the ROCm rule reads only {}", choice.variable),
          .linker = linker,
          .select = {say("--repo_env={}={}", choice.variable, "{}")}};
}

void take_compilers(const Toolchain& toolchain, bool is_switched_on, std::vector<CompilerRoute>& routes) {
  const auto& [with_clang, without, linker, clang_folders] = toolchain;
  const auto first = std::ranges::find_if(routes, is_rocm_route);
  if (first == routes.end() || without.variable.empty() || without.program.empty()) return;
  std::vector<CompilerRoute> taken{route_for(without, linker.empty() ? first->linker : linker)};
  if (with_clang != without && !with_clang.variable.empty() && !with_clang.program.empty()) {
    CompilerRoute switched = route_for(with_clang, taken[0].linker);
    switched.is_in_use = is_switched_on;
    append(switched.select, split("--repo_env=TF_ROCM_CLANG=1 --action_env=TF_ROCM_CLANG=1 "
                                  "--linkopt=-fuse-ld=lld --host_linkopt=-fuse-ld=lld"));
    switched.leave = {"--repo_env=TF_ROCM_CLANG=0"};
    taken[0].because += ", unless TF_ROCM_CLANG is 1";
    taken.insert(taken.begin(), switched);
  }
  const auto place = first - routes.begin();
  std::erase_if(routes, is_rocm_route);
  routes.insert(routes.begin() + place, taken.begin(), taken.end());
}

std::string forced_linker(const RuleFiles& files) {
  static const Pattern flag(R"-(^[^#\n]*"-fuse-ld=(lld|gold|bfd|mold)")-");
  for (const char* name :
       {"gpus/crosstool/hipcc_cc_toolchain_config.bzl.tpl", "gpus/crosstool/BUILD.rocm.tpl"}) {
    if (const auto found = flag.find(files.text_of(files.find(name)))) return found->groups[0];
  }
  return "";
}

std::vector<Setting> clang_folders_in(const RuleFiles& files, const starlark::File& rule) {
  static const Pattern folder(R"((/lib)?/llvm/lib/clang/[\d.]+/include/?)");
  std::vector<Setting> folders;
  for (const auto* literal : find_all(*rule.tree, starlark::NodeKind::string)) {
    if (literal->text.starts_with("/l") && folder.matches(literal->text))
      folders.push_back({literal->text, files.origin_of({rule.name, literal->line})});
  }
  return folders;
}

Toolchain toolchain_of(const RuleFiles& files) {
  const auto rule = files.parse(files.find(rule_file));
  if (!rule) return {};
  // With nothing else set, no refusal ends the rule before it has chosen.
  const auto choice_under = [&](const char* value) {
    Variables variables = Variables::none(files.situation().probes.host());
    variables.set("TF_ROCM_CLANG", {value});
    return rocm::trace_rule(files, *rule, variables, any_recent_rocm).compiler;
  };
  return {choice_under("1"), choice_under("0"), forced_linker(files), clang_folders_in(files, *rule)};
}

/// Nothing if there is no rule that can be read.
std::optional<rocm::RuleTrace> trace_for(const Situation& situation, Needs& needs, const Version& version) {
  ExtractKey key{"xla.rocm-rule", {version.text()}};
  append(key.inputs, situation.variables.changes());
  return from_rules(situation, needs, key, [&](const RuleFiles& files) -> std::optional<rocm::RuleTrace> {
    const auto rule = files.parse(files.find(rule_file));
    if (!rule) return std::nullopt;
    return rocm::trace_rule(files, *rule, files.situation().variables, version);
  });
}

void take_source(const rocm::RuleTrace& trace, RocmNeeds& rocm) {
  if (trace.refusal) rocm.refusal = obstacle_of(*trace.refusal);
  if (!trace.downloads) return;
  if (!trace.refusal) rocm.refusal.reset();
  rocm.download_variable = !*trace.downloads                 ? ""
                           : trace.download_variable.empty() ? "ROCM_DISTRO_VERSION"
                                                             : trace.download_variable;
  const bool takes_several = has(trace.variables_read, "TF_ROCM_MULTIPLE_PATHS");
  rocm.roots_variable = takes_several ? "TF_ROCM_MULTIPLE_PATHS" : "";
  rocm.llvm_variable = takes_several ? "LLVM_PATH" : "";
}

void read_needs(const Situation& situation, Needs& needs) {
  if (situation.accelerator != "rocm" || situation.probes.os().os != Os::linux) return;
  const auto rule = find_rule_file(situation, rule_file);
  if (!rule) return;
  RocmNeeds& rocm = needs.rocm;
  const auto installed_version = [&] {
    const auto read =
        read_rocm_version(situation.probes, rocm_named_by(rocm, situation.probes, situation.variables));
    return read ? read->version : any_recent_rocm;
  };
  const Version assumed = installed_version();
  const auto first_trace = trace_for(situation, needs, assumed);
  if (!first_trace) return;
  rocm.rule = rule;
  rocm::RuleTrace trace = *first_trace;
  take_source(trace, rocm);
  // Only now is it known which variables name ROCm's folder.
  const Version version = installed_version();
  if (version != assumed) trace = trace_for(situation, needs, version).value_or(trace);

  if (trace.libraries) take_libraries(*trace.libraries, rocm.components);
  if (!trace.hipcc.empty()) rocm.hipcc = trace.hipcc;
  if (trace.refuses_no_targets) rocm.no_targets = *trace.refuses_no_targets ? Status::fail : Status::warn;
  for (const auto& name : trace.tools)
    needs.tools.push_back({.name = name, .purpose = "by the ROCm rule", .is_found_by_setup = true});
  if (rocm.download_variable.empty()) read_finder(situation, version, needs);
  const Toolchain toolchain = from_rules(situation, needs, {"xla.rocm-toolchain"}, toolchain_of);
  rocm.clang_folders = toolchain.clang_folders;
  take_compilers(toolchain, trim(situation.variables.text("TF_ROCM_CLANG")) == "1", needs.compiler.routes);
}

}  // namespace

Reader reader() {
  Words mentions = rocm::known_variables();
  append(mentions, {"--local_xla_path", "GCC_HOST_COMPILER_PATH", "CLANG_COMPILER_PATH"});
  return {.mentions = mentions, .read_needs = read_needs};
}

}  // namespace buildcheck::readers::xla_rocm_rule
