#pragma once

#include "systems/cmake/invocation.hpp"

// The files that give CMake its settings before it comes to the project's lists. A fault in one goes among
// the command's.
namespace buildcheck {

/// For what a file says under these variables and with the entries so far.
ExtractKey key_for(const std::string& name, const Path& file, const Variables& shell,
                   const CmakeInvocation& invocation);

/// Sets the build folder and the environment, and gives the entries, which the command's own then override.
CmakeEntries take_preset(const Probes& probes, const Variables& shell, CmakeInvocation& invocation);

/// The file of a -C.
void take_cache_script(const Probes& probes, const Variables& shell, const Option& option,
                       CmakeInvocation& invocation);

/// What it says of the compilers and the system beats every other entry.
void take_toolchain_file(const Probes& probes, const Variables& shell, CmakeInvocation& invocation);

}  // namespace buildcheck
