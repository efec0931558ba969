#pragma once

#include "buildcheck/probe/msvc.hpp"
#include "buildcheck/resolve/build.hpp"
#include "buildcheck/value/signature.hpp"

namespace buildcheck {

inline const Signature unknown_visual_studio_layout{
    .symptom = "The following tools are missing: VCVARSALL.BAT",
    .reason = "This Bazel does not know the layout of that Visual Studio",
    .advice = "Set BAZEL_VC to one of the release's own time",
    .variants = {"VCVARSALL.BAT is not found"}};

bool uses_visual_studio(const Build& build);

/// "/utf-8", or "-utf-8" where it passes through bash, which would take the slash for a path.
std::string cl_option(const Build& build, const std::string& name);

/// Each whole installation, newest first, with any that a variable points into.
std::vector<VisualCpp> installed_near_variables(const Build& build);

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
