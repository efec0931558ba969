#pragma once

#include "buildcheck/host/host.hpp"

namespace buildcheck {

CpuRegisters read_cpu_registers();

}  // namespace buildcheck
