#pragma once

#include "buildcheck/check.hpp"

namespace buildcheck {

inline const Signature two_accelerators{
    .symptom = "Error when compile … at the same time",
    .reason = "Two accelerators are on, perhaps as CMake found a CUDA toolkit and turned that on by itself",
    .advice = "Turn off the one that you do not want",
    .variants = {"Both CUDA and ROCm are enabled and found"}};

/// What can be wrong with a command of any build system: known obstacles, the script's shell, and an
/// accelerator that is not as the target says.
std::vector<Finding> common_command_findings(const Build& build);

/// For Check::signatures_in: those of the command's known obstacles, in the targets that `system` builds.
std::function<Signatures(const Needs&)> command_signatures(const std::string& system);

}  // namespace buildcheck
