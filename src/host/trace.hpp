#pragma once

#include "buildcheck/host/host.hpp"

namespace buildcheck {

/// A traced run's programs write to scratch files whose names start with this.
inline constexpr std::string_view trace_prefix = "trace.";

/// The request, made to report on itself: by its own tracing arguments, and through glibc's loader, which
/// names each program that starts and each library that it looks for.
RunRequest traced(RunRequest request);

/// Every file and folder that the answer rests on, with those whose absence it rests on. `trace` is all that
/// the run printed and reported. Nothing if that cannot be known, as when a script took part.
std::optional<Words> dependencies_in(std::string_view trace, const RunRequest& request, Host& host);

}  // namespace buildcheck
