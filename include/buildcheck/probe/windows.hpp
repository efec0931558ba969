#pragma once

#include "buildcheck/probe/probes.hpp"

namespace buildcheck {

enum class ShellKind { posix, msys2, powershell, cmd };

/// The shell that the user will paste fixes into.
ShellKind shell_in_use(Host& host);

/// A folder that a variable names, less any quotes, as cmd keeps them in the value.
std::optional<Setting> folder_in(const Probes& probes, const Variables& variables, const std::string& name);

/// "Program Files (x86)", then "Program Files".
std::vector<Path> program_folders(const Probes& probes);

/// The roots of the drives on which people keep tools and builds.
std::vector<Path> usual_drives(const Probes& probes);

enum class BashKind { msys2, git_for_windows, wsl, cygwin, other };
BashKind kind_of_bash(const Probes& probes, const Path& bash);

/// The bash of the MSYS2 that its installer registered for this user.
std::optional<Path> registered_msys2_bash(const Probes& probes);

/// The bash of each MSYS2 on this host.
std::vector<Path> installed_msys2_bashes(const Probes& probes, const Variables& variables);

}  // namespace buildcheck
