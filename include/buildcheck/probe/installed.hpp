#pragma once

#include "buildcheck/probe/probes.hpp"

namespace buildcheck {

/// Each program of that name on PATH, beside `companion`, or where people unpack and install tools, once.
std::vector<Path> installed_copies(const Probes& probes, const Variables& variables, const std::string& name,
                                   const Setting& companion);

}  // namespace buildcheck
