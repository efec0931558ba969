#include "buildcheck/probe/nvidia_driver.hpp"
#include "buildcheck/host/extract.hpp"
#include "buildcheck/probe/windows.hpp"

namespace buildcheck {
namespace {

/// For drivers before 510, which cannot say. They know no later GPU than these.
std::optional<int> capability_by_name(const std::string& name) {
  static const std::vector<std::pair<Pattern, int>> models{
      {Pattern(R"(GTX 9\d\d)"), 52},
      {Pattern(R"(\bP100)"), 60},
      {Pattern(R"(GTX 10\d\d)"), 61},
      {Pattern(R"(\bV100)"), 70},
      {Pattern(R"(GTX 16\d\d|RTX 20\d\d\b(?! Ada)|\bT4\b)"), 75},
      {Pattern(R"(\bA100)"), 80},
      {Pattern(R"(RTX 30[5-9]0)"), 86}};
  for (const auto& [pattern, capability] : models) {
    if (pattern.find(name)) return capability;
  }
  return std::nullopt;
}

void read_kernel_files(const Probes& probes, NvidiaDriver& driver) {
  const auto text_of = [&](const Path& file) { return probes.host().read(file).value_or(""); };
  driver.is_of_windows = contains(lowercase(text_of(probes.path("/proc/sys/kernel/osrelease"))), "microsoft");
  static const Pattern version(R"(\ANVRM version:.*? (\d+\.\d+[\d.]*) )");
  if (const auto found = version.find(text_of(probes.path("/proc/driver/nvidia/version"))))
    driver.version = Version::parse(found->groups[0]);
  static const Pattern any(".+");
  static const Pattern model(R"(^Model:\s*(.+)$)");
  for (const auto& gpu : probes.matching(probes.path("/proc/driver/nvidia/gpus"), any)) {
    const Words found =
        groups_in_file(probes.host(), gpu / "information", {"nvidia.model"}, model).value_or({});
    if (!found.empty()) driver.gpus.push_back({found[0]});
  }
}

}  // namespace

bool has_nvidia_card(const Probes& probes) {
  static const Pattern any(".+");
  return std::ranges::any_of(
      probes.matching(probes.path("/sys/bus/pci/devices"), any), [&](const Path& device) {
        return probes.host().read(device / "vendor").value_or("").starts_with("0x10de");
      });
}

Result<NvidiaDriver> ask_nvidia_driver(const Probes& probes, const Variables& variables) {
  NvidiaDriver driver;
  driver.is_of_windows = probes.os().os == Os::windows;
  if (probes.os().has_proc) read_kernel_files(probes, driver);
  auto program = probes.find_program("nvidia-smi", variables);
  if (!program && driver.is_of_windows) {
    const Path folder = probes.os().has_drive_letters()
                            ? program_folders(probes)[1] / "NVIDIA Corporation/NVSMI"
                            : probes.path("/usr/lib/wsl/lib");
    program = probes.find_program((folder / "nvidia-smi").text(), variables);
  }
  if (!program) return driver;

  const auto query = [&](const std::string& probe, const std::string& fields) {
    return probes.run({.probe = probe,
                       .program = program.value(),
                       .arguments = {"--query-gpu=" + fields, "--format=csv,noheader,nounits"}},
                      variables);
  };
  auto output = query("nvidia-smi.gpus", "name,driver_version,compute_cap");
  // Before driver 510, one unknown field fails the whole query.
  if (output && contains(output->printed(), "not a valid field"))
    output = query("nvidia-smi.gpu-names", "name,driver_version");
  if (!output && !output.is(Cause::broken)) return output.failure();
  if (!output || !output->succeeded()) {
    driver.trouble = output ? complaint(output.value()) : output.failure().message;
    return driver;
  }
  driver.gpus.clear();
  for (const auto& row : lines(output->out)) {
    const Words cells = split(row, ",");
    if (cells.size() < 2) continue;
    if (const auto version = Version::parse(cells[1])) driver.version = version;
    const auto capability = cells.size() > 2 ? Version::parse(cells[2]) : std::nullopt;
    driver.gpus.push_back({cells[0], capability_by_name(cells[0])});
    constexpr int largest_major = 99;
    if (capability && capability->part(0) <= largest_major)
      driver.gpus.back().capability = capability->part(0) * 10 + capability->part(1) % 10;
  }
  return driver;
}

}  // namespace buildcheck
