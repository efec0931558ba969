#pragma once

#include <optional>
#include <string>

namespace buildcheck {

/// The loader that a 64-bit program names, whether or not it exists. Nothing for any other file.
std::optional<std::string> loader_of(const std::string& program);

}  // namespace buildcheck
