#pragma once

#include "buildcheck/probe/python.hpp"
#include "buildcheck/resolve/build.hpp"

namespace buildcheck {

/// Does the build use this host's interpreter and packages, and not ones that it downloads?
bool uses_host_python(const Build& build);

/// The version that the build is asked for, as with -DPY_VERSION.
std::optional<Setting> requested_python(const Build& build);

/// The interpreter that runs the build's script, or else the one that the build finds where nothing names
/// one.
Result<Python> python_on_path(const Build& build);
/// The interpreter that the build uses. A hermetic build only packs with it, or takes its version.
Result<Python> selected_python(const Build& build);

/// Options that choose an interpreter's path, or for a hermetic build its version.
Fix choose_python(const Build& build, const std::string& summary, const std::string& choice,
                  const std::string& minor = "");

/// A candidate for each installed interpreter of a supported version, the newest first.
std::vector<Fix> other_pythons(const Build& build);

/// What the package that the result extends was built for.
struct ExtendedPackage {
  Path file;
  std::optional<Version> cuda;
  std::optional<Version> rocm;
};
/// Read from its files, since importing it is slow and may run anything.
Result<ExtendedPackage> extended_package(const Build& build);

/// Installs packages into that interpreter, and into no other.
Fix pip_install(const Python& python, const Words& requirements);

}  // namespace buildcheck
