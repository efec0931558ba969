#pragma once

#include <chrono>
#include <memory>

#include "buildcheck/host/host.hpp"

namespace buildcheck {

/// The computer that buildcheck runs on. While it exists, an interrupt kills the programs that it started
/// and removes their files before the process dies.
std::unique_ptr<Host> make_native_host(std::chrono::milliseconds timeout);

enum class Stream { out, err };

/// The width in columns, or nothing if the stream is not a terminal.
std::optional<int> terminal_width(Stream stream);

/// Replaces the file in one step, so that no reader sees a part of it.
std::optional<Failure> write_atomically(const std::string& file, std::string_view content);

}  // namespace buildcheck
