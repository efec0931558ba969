#pragma once

#include "buildcheck/probe/python.hpp"
#include "buildcheck/resolve/build.hpp"

namespace buildcheck {

/// Does the build use this host's interpreter and packages, and not ones that it downloads?
bool uses_host_python(const Build& build);

/// The interpreter that the build uses, or for a hermetic build the one that it takes its version from.
Result<Python> selected_python(const Build& build);

/// Options that choose an interpreter's path, or for a hermetic build its version.
Fix choose_python(const Build& build, const std::string& summary, const std::string& choice);

/// A candidate for each installed interpreter of a supported version, the newest first.
std::vector<Fix> other_pythons(const Build& build);

/// Installs packages into that interpreter, and into no other.
Fix pip_install(const Python& python, const Words& requirements);

}  // namespace buildcheck
