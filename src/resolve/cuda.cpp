#include "buildcheck/resolve/cuda.hpp"

#include "buildcheck/probe/windows.hpp"
#include "buildcheck/resolve/fixes.hpp"
#include "buildcheck/resolve/python.hpp"

namespace buildcheck {
namespace {

Path root_of(const Probes& probes, const Path& nvcc) { return probes.real(nvcc).parent().parent(); }

std::optional<Setting> toolkit_on_path(const Build& build) {
  const auto nvcc = build.probes.find_program("nvcc", build.setup);
  if (!nvcc) return std::nullopt;
  Path root = root_of(build.probes, nvcc->path);
  if (!build.probes.exists(root / "include/cuda.h"))
    root = root_of(build.probes, nvcc_folder(build.probes, nvcc.value(), build.steps) / "nvcc");
  return Setting{root.text(), {nvcc->located_by, "the nvcc on PATH"}};
}

std::string searched_places(const Build& build) {
  const Words& places = build.needs.cuda.places;
  Words names = has(places, "{nvcc}") ? Words{"the folders on PATH"} : Words{};
  for (const auto& [folder, origin] : expand_places(build, places))
    names.push_back(origin.supplier == Supplier::builtin ? folder : say("{} ({})", folder, origin.place));
  return in_prose(names, "or");
}

Result<Program> find_nvcc(const Build& build, const Setting& root) {
  const CudaNeeds& needs = build.needs.cuda;
  if (needs.nvcc_variables.empty())
    return Program{.path = build.probes.runnable(build.probes.path(root.value) / "bin/nvcc").value(),
                   .located_by = root.origin.supplier};
  if (const auto named = build.setup.find_first(needs.nvcc_variables)) {
    // Flags may follow the program.
    const Setting& whole = named->second;
    return build.probes.find_program({whole.value.substr(0, whole.value.find(" -")), whole.origin},
                                     build.setup);
  }
  auto on_path = build.probes.find_program("nvcc", build.setup);
  const auto hint = build.shell.find("CUDA_PATH");
  return !on_path && hint ? build.probes.find_program({hint->value + "/bin/nvcc", hint->origin}, build.setup)
                          : on_path;
}

}  // namespace

bool uses_cuda(const Build& build) { return build.accelerator == "cuda" && build.needs.cuda.is_supported; }
bool uses_host_cuda(const Build& build) {
  return uses_cuda(build) && build.needs.cuda.download_variable.empty();
}

std::vector<Setting> expand_places(const Build& build, const Words& places) {
  const Probes& probes = build.probes;
  std::vector<Setting> folders;
  for (const auto& place : places) {
    const auto [before, variable] = cut(place, '$');
    if (place == "{compiler}") {
      const auto named = build.setup.find_first(build.needs.cuda.nvcc_variables);
      if (named && contains(named->second.value, "/"))
        folders.push_back({root_of(probes, probes.path(named->second.value)).text(),
                           {named->second.origin.supplier, named->first}});
    } else if (place == "{toolkit}" || place == "{nvcc}") {
      if (const auto root = place == "{nvcc}" ? toolkit_on_path(build) : find_cuda_root(build))
        folders.push_back(*root);
    } else if (variable.empty()) {
      folders.push_back({place, {.place = "a default place"}});
    } else if (const auto setting = build.setup.find(variable)) {
      const Origin origin = setting->origin.through(variable);
      for (const auto& part : split(setting->value, ","))
        folders.push_back({probes.path(before + part).text(), origin});
    }
  }
  return folders;
}

std::optional<Setting> find_cuda_root(const Build& build) {
  for (const auto& root : expand_places(build, build.needs.cuda.places)) {
    if (build.probes.runnable(build.probes.path(root.value) / "bin/nvcc")) return root;
  }
  return std::nullopt;
}

std::optional<Path> find_under(const Probes& probes, const std::vector<Setting>& roots, const Words& folders,
                               const std::string& glob) {
  const Pattern pattern = Pattern::from_glob(glob);
  for (const auto& root : roots) {
    for (const auto& relative : folders) {
      const std::string& arch = probes.machine().platform.arch;
      const std::string target = arch == "aarch64" ? "sbsa" : arch;
      const Path folder =
          probes.path(root.value) / replace_all(replace_all(relative, "{arch}", arch), "{target}", target);
      for (const auto& file :
           contains(glob, "*") ? probes.matching(folder, pattern) : std::vector{folder / glob}) {
        if (probes.exists(file)) return file;
      }
    }
  }
  return std::nullopt;
}

Result<CudaToolkit> selected_cuda(const Build& build) {
  const auto root = find_cuda_root(build);
  if (!root) return Failure{Cause::absent, "no nvcc is in " + searched_places(build)};
  const auto nvcc = find_nvcc(build, *root);
  if (!nvcc)
    return Failure{nvcc.failure().cause,
                   say("{}, though the toolkit is in {}", nvcc.failure().message, *root)};
  const auto version = ask_nvcc_version(build.probes, nvcc.value(), build.steps);
  if (!version) return version.failure();
  return CudaToolkit{*root, nvcc.value(), version.value()};
}

std::optional<Version> cuda_version(const Build& build) {
  const CudaNeeds& needs = build.needs.cuda;
  if (!uses_host_cuda(build)) return Version::parse(build.setup.text(needs.download_variable));
  const auto toolkit = selected_cuda(build);
  if (toolkit.is(Cause::absent) || toolkit.is(Cause::broken)) return std::nullopt;
  return toolkit->version;
}

std::vector<Path> installed_cudas(const Build& build) {
  const Probes& probes = build.probes;
  std::vector<Path> places;
  for (const auto& folder : probes.path_folders(build.shell))
    places.push_back(root_of(probes, folder / "nvcc"));
  for (const char* name : {"CUDA_HOME", "CUDA_PATH", "CUDA_ROOT", "CUDAToolkit_ROOT", "CONDA_PREFIX"}) {
    if (const auto setting = build.shell.find(name)) places.push_back(probes.path(setting->value));
  }
  if (const auto named = build.setup.find_first(build.needs.cuda.nvcc_variables))
    places.insert(places.begin(), root_of(probes, probes.path(named->second.value)));
  static const Pattern cuda_name(R"(cuda(-[\d.]+)?)");
  static const Pattern numbered(R"([\d.]+)");
  for (const char* parent : {"/usr/local", "/opt", "/usr/lib"}) {
    const auto found = probes.matching(probes.path(parent), cuda_name);
    places.insert(places.end(), found.rbegin(), found.rend());
  }
  for (const auto& sdk : probes.matching(
           probes.path("/opt/nvidia/hpc_sdk/Linux_" + probes.machine().platform.arch), numbered)) {
    append(places, probes.matching(sdk / "cuda", numbered));
  }
  if (build.os().has_drive_letters()) {
    const auto found = probes.matching(program_folders(probes)[1] / "NVIDIA GPU Computing Toolkit/CUDA",
                                       Pattern(R"(v[\d.]+)"));
    places.insert(places.end(), found.rbegin(), found.rend());
  }
  if (const auto python = selected_python(build)) {
    static const Pattern from_pip(R"(cu\d+)");
    for (const auto& folder : python->import_folders)
      append(places, probes.matching(folder / "nvidia", from_pip));
  }
  std::vector<Path> roots;
  for (const auto& place : places) {
    if (probes.runnable(place / "bin/nvcc") && !probes.may_be_in_checkout(place))
      add_once(roots, probes.real(place));
  }
  return roots;
}

Fix use_toolkit(const Build& build, const Path& root) {
  return {say("Use the toolkit in {}", root), option_edits(build, build.needs.cuda.select, root.text())};
}

std::vector<Fix> other_toolkits(const Build& build) {
  std::vector<Fix> candidates;
  for (const auto& root : installed_cudas(build)) candidates.push_back(use_toolkit(build, root));
  return candidates;
}

}  // namespace buildcheck
