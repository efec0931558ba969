#pragma once

#include "buildcheck/resolve/build.hpp"

namespace buildcheck {

// Each reads the build's tool command, and fills in its invocation and the variables of each stage.
void resolve_bazel(Build& build);
void resolve_cmake(Build& build);

void resolve_setuptools(Build& build);

/// The command that the build's script would run. It also sets the variables that the script's argument and
/// options stand for.
std::vector<Setting> expand_script(Build& build);
/// Is the option one of the script's, and not of the tool that it runs?
bool is_scripts_own(const Build& build, const std::string& word);

}  // namespace buildcheck
