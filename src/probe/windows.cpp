#include "buildcheck/probe/windows.hpp"

namespace buildcheck {

ShellKind shell_in_use(Host& host) {
  if (host.machine().platform.rules().has_posix_shell) return ShellKind::posix;
  // Variables are inherited from one shell to the next, so the parent is the better sign.
  const std::string& parent = host.machine().parent_program;
  if (parent == "powershell.exe" || parent == "pwsh.exe") return ShellKind::powershell;
  if (parent == "cmd.exe") return ShellKind::cmd;
  if (host.variable("MSYSTEM")) return ShellKind::msys2;
  return host.variable("PROMPT") ? ShellKind::cmd : ShellKind::powershell;
}

std::optional<Setting> folder_in(const Probes& probes, const Variables& variables, const std::string& name) {
  const auto setting = variables.find(name);
  if (!setting) return std::nullopt;
  return Setting{probes.path(replace_all(setting->value, "\"", "")).text(), setting->origin.through(name)};
}

std::vector<Path> program_folders(const Probes& probes) {
  return {probes.path(probes.host().variable("ProgramFiles(x86)").value_or(R"(C:\Program Files (x86))")),
          probes.path(probes.host().variable("ProgramFiles").value_or(R"(C:\Program Files)"))};
}

std::vector<Path> usual_drives(const Probes& probes) {
  std::vector<Path> drives{probes.path("/")};
  for (const char* letter : {"C:", "D:", "E:", "F:"}) add_once(drives, probes.path(letter));
  return drives;
}

BashKind kind_of_bash(const Probes& probes, const Path& bash) {
  const Path folder = bash.parent();
  const std::string name = lowercase(bash.name());
  if (has(Words{"system32", "sysnative", "windowsapps"}, lowercase(folder.name()))) return BashKind::wsl;
  if (name != "bash.exe" && name != "sh.exe") return BashKind::other;
  if (probes.exists(folder / "cygwin1.dll")) return BashKind::cygwin;
  if (probes.exists(folder.parent() / "git-bash.exe") ||
      probes.exists(folder.parent().parent() / "git-bash.exe"))
    return BashKind::git_for_windows;
  if (!probes.exists(folder / "msys-2.0.dll")) return BashKind::other;
  return probes.exists(folder / "pacman.exe") ? BashKind::msys2 : BashKind::git_for_windows;
}

std::optional<Path> registered_msys2_bash(const Probes& probes) {
  const std::string programs = R"(HKCU\SOFTWARE\Microsoft\Windows\CurrentVersion\Uninstall)";
  Host& host = probes.host();
  for (const auto& entry : host.registry_keys(programs).value_or({})) {
    const std::string key = say("{}\\{}", programs, entry);
    if (!host.registry_value(key, "DisplayName").value_or("").starts_with("MSYS2 64bit")) continue;
    const Path bash =
        probes.path(host.registry_value(key, "InstallLocation").value_or("")) / "usr/bin/bash.exe";
    if (probes.exists(bash)) return bash;
  }
  return std::nullopt;
}

std::vector<Path> installed_msys2_bashes(const Probes& probes, const Variables& variables) {
  std::vector<Path> folders = probes.path_folders(variables);
  // BAZEL_SH often names the launcher, or a folder, of the right installation.
  if (const auto named = folder_in(probes, variables, "BAZEL_SH")) {
    for (const auto& above : probes.path(named->value).and_ancestors()) folders.push_back(above / "usr/bin");
  }
  if (const auto registered = registered_msys2_bash(probes)) folders.push_back(registered->parent());
  for (const auto& drive : usual_drives(probes)) {
    for (const char* root : {"msys64", "tools/msys64", "msys2"}) folders.push_back(drive / root / "usr/bin");
  }
  std::vector<Path> bashes;
  for (const auto& folder : folders) {
    const Path bash = folder / "bash.exe";
    if (probes.exists(bash) && kind_of_bash(probes, bash) == BashKind::msys2 &&
        !probes.may_be_in_checkout(bash))
      add_once(bashes, bash);
  }
  return bashes;
}

}  // namespace buildcheck
