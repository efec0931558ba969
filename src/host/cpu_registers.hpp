#pragma once

#include "buildcheck/host/host.hpp"

struct cpu_raw_data_t;  // NOLINT(readability-identifier-naming): libcpuid's

namespace buildcheck {

CpuRegisters read_cpu_registers();

/// libcpuid's name for the CPU, or nothing where it would only guess.
std::string code_name_of(cpu_raw_data_t raw);

}  // namespace buildcheck
