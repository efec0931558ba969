#include "buildcheck/probe/system.hpp"

namespace buildcheck {
namespace {

std::string text_of(const Probes& probes, const Path& file) { return probes.host().read(file).value_or(""); }

/// This process's cgroup for one controller, then each above it: a limit on any of them binds.
std::vector<Path> cgroup_folders(const Probes& probes, const std::string& controller) {
  if (!probes.os().has_proc) return {};
  std::string v1_group;
  std::string v2_group = "/";
  for (const auto& line : lines(text_of(probes, probes.path("/proc/self/cgroup")))) {
    const auto [controllers, group] = cut(cut(line, ':').second, ':');
    if (controllers.empty()) v2_group = group;
    if (has(split(controllers, ","), controller)) v1_group = group;
  }
  const bool is_v1 = !v1_group.empty();
  const Path group = probes.path(is_v1 ? v1_group : v2_group);

  Path mounted_group = probes.path("/");
  Path mount_point = probes.path("/sys/fs/cgroup") / (is_v1 ? controller : ".");
  static const Pattern mount(R"(^\S+ \S+ \S+ (\S+) (\S+) .*- (cgroup2?) \S+ (\S+)$)");
  for (const auto& [fields, line] : mount.find_all(text_of(probes, probes.path("/proc/self/mountinfo")))) {
    if (is_v1 ? !has(split(fields[3], ","), controller) : fields[2] != "cgroup2") continue;
    mounted_group = probes.path(fields[0]);
    mount_point = probes.path(fields[1]);
  }

  // A container is often shown only its own part of the tree, mounted as the root.
  const bool is_below =
      group != mounted_group && group.is_within(mounted_group) && !contains(group.text(), "..");
  std::vector<Path> folders =
      (mount_point / (is_below ? group.text_from(mounted_group) : ".")).and_ancestors();
  std::erase_if(folders, [&](const Path& folder) { return !folder.is_within(mount_point); });
  return folders;
}

Result<Memory> machine_memory(const Probes& probes) {
  const Machine& machine = probes.machine();
  if (!probes.os().has_proc) return Memory{machine.memory_bytes, machine.swap_bytes, probes.os().title};
  const Path file = probes.path("/proc/meminfo");
  const auto text = probes.host().read(file);
  if (!text && machine.memory_bytes > 0)
    return Memory{machine.memory_bytes, machine.swap_bytes, "the kernel"};
  if (!text) return text.failure();
  const auto bytes_of = [&](std::string_view name) -> std::int64_t {
    const auto found = Pattern(std::string(name) + R"(: +(\d{1,15}) kB)").find(text.value());
    return found ? to_integer(found->groups[0]).value_or(0) * 1024 : 0;
  };
  if (bytes_of("MemTotal") == 0) return Failure{Cause::unparsable, say("{} gives no MemTotal", file)};
  return Memory{bytes_of("MemTotal"), bytes_of("SwapTotal"), file.text()};
}

/// For a system that has no distributions.
std::optional<PackageManager> own_package_manager(Os os) {
  switch (os) {
    case Os::windows: return PackageManager::winget;
    case Os::linux: break;
  }
  return std::nullopt;
}

}  // namespace

Distribution read_distribution(const Probes& probes) {
  const OsRules& os = probes.os();
  if (!os.has_distributions)
    return {.id = os.name, .name = os.title, .package_manager = own_package_manager(os.os)};
  std::string text = text_of(probes, probes.path("/etc/os-release"));
  if (text.empty()) text = text_of(probes, probes.path("/usr/lib/os-release"));
  const auto field = [&](std::string_view name) {
    const auto found = Pattern(say(R"(^{}=["']?([^"'\r\n]*))", name)).find(text);
    return found ? found->groups[0] : "";
  };
  Distribution distribution{.id = field("ID"),
                            .release = say("{} {}", field("ID"), field("VERSION_ID")),
                            .name = field("PRETTY_NAME")};
  static const std::map<std::string, PackageManager> families{
      {"debian", PackageManager::apt},  {"ubuntu", PackageManager::apt},
      {"fedora", PackageManager::dnf},  {"rhel", PackageManager::dnf},
      {"centos", PackageManager::dnf},  {"arch", PackageManager::pacman},
      {"suse", PackageManager::zypper}, {"opensuse", PackageManager::zypper},
      {"sles", PackageManager::zypper}};
  for (const auto& family : split(distribution.id + ' ' + field("ID_LIKE"))) {
    if (!distribution.package_manager && families.contains(family))
      distribution.package_manager = families.at(family);
  }
  return distribution;
}

bool is_container(const Probes& probes) {
  if (probes.os().has_registry)
    return static_cast<bool>(
        probes.host().registry_value(R"(HKLM\SYSTEM\CurrentControlSet\Control)", "ContainerType"));
  static const Pattern container_group("docker|kubepods|containerd|libpod|/lxc");
  return probes.exists(probes.path("/.dockerenv")) || probes.exists(probes.path("/run/.containerenv")) ||
         probes.host().variable("container") ||
         container_group.find(text_of(probes, probes.path("/proc/self/cgroup")));
}

Result<Memory> read_memory(const Probes& probes) {
  const auto whole = machine_memory(probes);
  if (!whole) return whole;
  Memory memory = whole.value();

  for (const auto& folder : cgroup_folders(probes, "memory")) {
    for (const char* name : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
      const auto limit = to_integer(text_of(probes, folder / name));
      if (limit && *limit > 0 && *limit < memory.bytes)
        memory = {*limit, memory.swap_bytes, (folder / name).text(), true, whole->bytes};
    }
  }
  return memory;
}

int count_physical_cores(const Probes& probes) {
  if (const int cores = probes.machine().physical_cores; cores > 0)
    return std::min(cores, count_cpus(probes));
  static const Pattern cpu_name(R"(cpu\d+)");
  Words cores;
  for (const auto& cpu : probes.matching(probes.path("/sys/devices/system/cpu"), cpu_name)) {
    const std::string siblings = text_of(probes, cpu / "topology/thread_siblings_list");
    if (!siblings.empty()) add_once(cores, siblings);
  }
  return cores.empty() ? count_cpus(probes) : std::min(count_cpus(probes), static_cast<int>(cores.size()));
}

int count_cpus(const Probes& probes) {
  std::int64_t cpus = probes.machine().usable_cpus;
  for (const auto& folder : cgroup_folders(probes, "cpu")) {
    const Words share = split(say("{} {} {}", text_of(probes, folder / "cpu.max"),
                                  text_of(probes, folder / "cpu.cfs_quota_us"),
                                  text_of(probes, folder / "cpu.cfs_period_us")));
    if (share.size() < 2) continue;
    const std::int64_t quota = to_integer(share[0]).value_or(0);
    const std::int64_t period = to_integer(share[1]).value_or(0);
    if (quota > 0 && period > 0) cpus = std::min(cpus, (quota - 1) / period + 1);
  }
  return static_cast<int>(cpus);
}

}  // namespace buildcheck
