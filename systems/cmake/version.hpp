#pragma once

#include "buildcheck/probe/probes.hpp"
#include "buildcheck/value/version.hpp"

namespace buildcheck {

Result<Version> ask_cmake_version(const Probes& probes, const Program& program, const Variables& variables);

}  // namespace buildcheck
