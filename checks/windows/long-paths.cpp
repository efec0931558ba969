#include "buildcheck/check.hpp"

namespace buildcheck::checks::windows_long_paths {
namespace {

const Signature too_long{.symptom = "fatal error C1083: Cannot open compiler generated file",
                         .reason = "A path passed 260 characters",
                         .advice = "Use a short output root, such as --output_user_root=C:\\tmp",
                         .variants = {"The filename or extension is too long", "Filename too long"}};

constexpr const char* file_system = R"(HKLM\SYSTEM\CurrentControlSet\Control\FileSystem)";
// Estimates: under the root, the build's deepest paths take most of the 260 characters that cl allows.
constexpr std::size_t short_root = 16;
constexpr std::size_t longest_root = 48;

Finding judge(const Build& build) {
  Host& host = build.probes.host();
  const Setting root = build.system().output_folder(build);
  const bool is_enabled = host.registry_value(file_system, "LongPathsEnabled").value_or("") == "1";
  Finding finding{.summary = say("The output root, {}, is short enough", root),
                  .found = std::to_string(root.value.size()),
                  .basis = Basis::estimate,
                  .evidence = {say("the root is {}", root.origin.place),
                               say("long paths are {}", is_enabled ? "on" : "off")}};
  if (root.value.size() <= (is_enabled ? longest_root : short_root)) return finding;

  finding.status = Status::warn;
  finding.summary = say("Under the output root, {}, paths may pass 260 characters{}", root,
                        is_enabled ? ", which cl cannot open" : ", and long paths are off");
  finding.symptom = too_long.symptom;
  finding.fixes = {build.system().move_output(build, build.probes.path(root.value) / "/")};
  if (!is_enabled)
    finding.fixes.push_back(
        {"Turn long paths on", {set_registry_number(file_system, "LongPathsEnabled", 1)}});
  if (host.registry_value(file_system, "NtfsDisable8dot3NameCreation").value_or("") == "1")
    finding.fixes.push_back({"Turn on the short names by which Bazel shortens paths",
                             {ManualStep{{"fsutil", "8dot3name", "set", "0"}, true}}});
  return finding;
}

}  // namespace

Check check() {
  return {
      .id = "windows.long-paths",
      .question = "Is the output root short enough, and are long paths on?",
      .method =
          "Compares the root's length with an estimate. cl keeps its own limit whatever Windows allows, so a "
          "short root is the first fix.",
      .applies =
          [](const Build& build) {
            return build.os().os == Os::windows && build.needs.windows.has_deep_paths;
          },
      .run = judge,
      .signatures = {too_long}};
}

}  // namespace buildcheck::checks::windows_long_paths
