#pragma once

#include "buildcheck/probe/msvc.hpp"
#include "buildcheck/resolve/build.hpp"

namespace buildcheck {

bool uses_msys2(const Build& build);
bool uses_visual_studio(const Build& build);

/// "/utf-8", or "-utf-8" where it passes through bash, which would take the slash for a path.
std::string cl_option(const Build& build, const std::string& name);

/// The bash that Bazel will use, and why. It need not exist.
std::optional<Setting> selected_bash(const Build& build);

/// Cause::absent if the build finds none, and Cause::broken if what it finds is not whole.
Result<VisualCpp> selected_visual_cpp(const Build& build);

/// The one that the build asks for, else the newest.
Result<WindowsSdk> selected_windows_sdk(const Build& build);

/// For a route whose compiler is `installed_with` something. Its variables are those that vcvarsall.bat would
/// set.
Result<Compiler> installed_windows_compiler(const Build& build);

/// A fix for each installation that suits the release, the tested ones first.
std::vector<Fix> other_visual_cpps(const Build& build);

Fix install_visual_studio(const Build& build);

}  // namespace buildcheck
