#include "buildcheck/resolve/fixes.hpp"
#include "buildcheck/resolve/windows.hpp"
#include "systems/bazel/system.hpp"

namespace buildcheck {
namespace {

/// The order is that of find_vc_path in Bazel's tools/cpp/windows_cc_configure.bzl.
std::optional<Setting> vc_folder_for_bazel(const Build& build) {
  const Probes& probes = build.probes;
  const auto is_there = [&](const Setting& folder) { return probes.exists(probes.path(folder.value)); };
  // Before 0.25, Bazel did not pass over a folder that is missing.
  if (auto named = folder_in(probes, build.setup, "BAZEL_VC");
      named && (is_there(*named) || pins_bazel_before(build, {0, 25})))
    return named;
  if (auto named = folder_in(probes, build.setup, "BAZEL_VS")) {
    named->value += "\\VC";
    if (is_there(*named)) return named;
  }
  // Without -products, vswhere leaves out the Build Tools.
  if (const auto listed = ask_vswhere(probes, {"-latest"}); !listed.empty())
    return Setting{listed[0].text(), {.place = "vswhere"}};
  for (const char* name : {"VS160COMNTOOLS", "VS150COMNTOOLS", "VS140COMNTOOLS", "VS120COMNTOOLS"}) {
    const auto tools = folder_in(probes, build.setup, name);
    if (tools && is_there(*tools))
      return Setting{(probes.path(tools->value).parent().parent() / "VC").text(), tools->origin};
  }
  if (const auto registered = registered_vc_folders(probes); !registered.empty())
    return Setting{registered[0].text(), {.place = "the registry"}};
  Words usual;
  for (const auto& year : split(pins_bazel_before(build, {5}) ? "2019 2017" : "2022 2019 2017")) {
    for (const auto& edition : split("Preview BuildTools Community Professional Enterprise"))
      usual.push_back(say("Microsoft Visual Studio/{}/{}/VC", year, edition));
  }
  usual.emplace_back("Microsoft Visual Studio 14.0/VC");
  for (const auto& below : usual) {
    const Setting folder{(program_folders(probes)[0] / below).text(), {.place = "a default place"}};
    if (is_there(folder)) return folder;
  }
  return std::nullopt;
}

Finding misread_layout(const std::string& summary) {
  return {.status = Status::fail,
          .summary = summary,
          .basis = Basis::table,
          .symptom = unknown_visual_studio_layout.symptom};
}

}  // namespace

Result<VisualCpp> BazelVisualStudio::find(const Build& build) const {
  const auto folder = vc_folder_for_bazel(build);
  if (!folder) return Failure{Cause::absent, "Bazel finds no Visual Studio with C++ tools"};
  const auto tools = read_visual_cpp(build.probes, *folder, build.setup.text("BAZEL_VC_FULL_VERSION"));
  return tools ? tools
               : Failure{Cause::broken, say("{} (from {})", tools.failure().message, folder->origin.place)};
}

std::vector<Edit> BazelVisualStudio::use(const Build& build, const VisualCpp& tools) const {
  // An rc file beats the shell, and takes a backslash for an escape.
  const auto set = [&](const std::string& name, const std::string& value) -> Edit {
    const auto now = build.setup.find(name);
    if (!now || now->value == build.shell.text(name)) return SetVariable{name, value};
    return setup_variable(build, name, replace_all(value, "\\", "/"));
  };
  std::vector<Edit> edits{set("BAZEL_VC", tools.folder.text()),
                          set("BAZEL_VS", tools.folder.parent().text())};
  if (build.setup.find("BAZEL_VC_FULL_VERSION"))
    edits.push_back(set("BAZEL_VC_FULL_VERSION", tools.has_2015_layout() ? "" : tools.toolset.text()));
  return edits;
}

// Older versions of Bazel tell the two layouts apart by signs that newer Visual Studios lack.
Finding BazelVisualStudio::judge(const Build& build, const VisualCpp& tools) const {
  const auto bazel = pinned_bazel(build);
  if (!bazel || tools.has_2015_layout()) return {};
  // https://github.com/bazelbuild/bazel/issues/8028
  if (*bazel < Version{0, 25}) {
    if (contains(tools.folder.text(), "2017")) return {};
    return misread_layout(
        say("Bazel {} knows the layout of {} only in a path that holds 2017", *bazel, tools));
  }
  // https://github.com/bazelbuild/bazel/issues/18592
  const bool is_mended = *bazel >= Version{6, 3} || (*bazel >= Version{5, 4, 1} && *bazel < Version{6});
  if (is_mended || !build.probes.exists(tools.folder / "vcpkg")) return {};
  Finding finding =
      misread_layout(say("Bazel {} takes {} for 2015, since its VC folder holds vcpkg", *bazel, tools));
  finding.fixes = {{"Move that folder aside, from an elevated shell",
                    {MoveFolder{tools.folder / "vcpkg", tools.folder.parent() / "vcpkg-aside"}}}};
  return finding;
}

}  // namespace buildcheck
