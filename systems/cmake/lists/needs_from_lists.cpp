#include "buildcheck/resolve/toolchain.hpp"
#include "buildcheck/target/packages.hpp"
#include "systems/cmake/lists/findings.hpp"
#include "systems/cmake/lists/lists.hpp"

namespace buildcheck {
namespace {

/// CMake gives a compiler the draft's name for a standard that was not yet out in its day.
std::string standard_option(const Build& build, int standard) {
  const auto compiler = selected_compiler(build);
  const auto identity = compiler ? identify(build.probes, compiler.value()) : compiler.failure();
  if (identity && standard == 20 && identity->version < Version{11}) return "c++2a";
  if (identity && standard == 23 && identity->family == "clang" && identity->version < Version{17})
    return "c++2b";
  return say("c++{}", standard);
}

void take_languages(const listfile::Demands& demands, Build& build) {
  CompilerNeeds& compiler = build.needs.compiler;
  const auto is_on = [&](const char* language) { return demands.languages.contains(language); };
  // A list that was passed over may turn another language on, and the first that is sure is enough to judge.
  if (demands.is_partial && !is_on("C") && !is_on("CXX")) return;
  compiler.compiles_c = is_on("C") && (demands.languages.at("C").is_sure || !is_on("CXX"));
  compiler.compiles_cxx = is_on("CXX") && (demands.languages.at("CXX").is_sure || !compiler.compiles_c);
  if (demands.cxx_standard > 0 && compiler.compiles_cxx)
    compiler.standard = standard_option(build, demands.cxx_standard);
}

/// A project whose tables know an accelerator is left to them.
bool take_accelerator(const listfile::Demands& demands, const std::string& language, const std::string& name,
                      Build& build) {
  const auto enabled = demands.languages.find(language);
  if (enabled == demands.languages.end() || has(build.needs.accelerators, name, &Accelerator::name))
    return false;
  const listfile::Site& site = enabled->second;
  if (site.is_sure) {
    build.needs.accelerators.push_back({.name = name, .is_on = true});
  } else {
    build.needs.not_judged.push_back({say("{}, which {} may turn on", language, origin_of(build, site).place),
                                      reason_for_doubt(build, site)});
  }
  return site.is_sure;
}

void take_gpus(const listfile::Demands& demands, Build& build) {
  const std::string name = "-DCMAKE_CUDA_ARCHITECTURES";
  const std::string& architectures = demands.cuda_architectures;
  // Even where the tables know the project, its lists may put the host's GPUs in the place of those that were
  // named.
  const bool overrides = architectures == "native" && build.setup.find(name);
  if ((take_accelerator(demands, "CUDA", "cuda", build) || overrides) && !architectures.empty() &&
      listfile::is_known(architectures) && architectures != build.setup.text(name))
    build.setup.set(name, {architectures, origin_of(build, demands.cuda_site)});
  take_accelerator(demands, "HIP", "rocm", build);
}

void take_paths(const CmakeLists& lists, Build& build) {
  if (lists.lacks_files || !lists.demands.not_judged.empty()) return;
  UsedPaths& paths = build.needs.used_paths.emplace();
  for (const auto* texts : {&lists.touched, &lists.demands.header_folders})
    paths.perhaps.insert(paths.perhaps.end(), texts->begin(), texts->end());
  for (const auto& [path, command, site] : lists.demands.absent_paths) {
    if (site.is_sure) paths.absent.push_back({path, origin_of(build, site)});
  }
}

}  // namespace

void take_needs_from(const CmakeLists& lists, Build& build) {
  if (!lists.are_read) return;
  const listfile::Demands& demands = lists.demands;
  for (const auto& [what, why] : demands.not_judged)
    build.needs.not_judged.push_back(
        {replace_all(what, in_cmakes_form(build.subject.checkout.value()) + '/', ""), why});
  if (lists.is_run_by_script) return;

  for (const auto& [name, named] : demands.compilers) {
    const auto& [program, site] = named;
    if (listfile::is_known(program) && site.is_sure)
      build.setup.set("-D" + name, {program, origin_of(build, site)});
  }
  // With no project(), CMake takes C and C++.
  if (demands.has_project) take_languages(demands, build);
  take_gpus(demands, build);
  take_paths(lists, build);
  // A table's test compile does not know CMake's prefixes, so CMake's word on a package beats it.
  const auto is_found = [&](const std::string& key) {
    return has(demands.found, key, [](const std::string& name) { return package_key("provides", name); });
  };
  std::erase_if(build.needs.checks, [&](const DeclaredCheck& check) {
    return check.supplier == Supplier::builtin && check.status == Status::warn &&
           !check.fix_packages.empty() && std::ranges::all_of(check.fix_packages, is_found);
  });
}

}  // namespace buildcheck
