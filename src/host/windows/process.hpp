#pragma once

#include "host/local_host.hpp"

namespace buildcheck {

/// Runs a program in a Job Object of its own, with a null stdin, a deadline and a cap on output.
/// All that it started dies when it is done, or when buildcheck is.
Result<RunOutput> run_in_job(const ProcessSpec& spec);

/// Ends every program that is running, and starts no more.
void stop_all_jobs();

}  // namespace buildcheck
