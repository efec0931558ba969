#pragma once

#include "buildcheck/value/text.hpp"

namespace buildcheck {

/// The end of a sentence about JSON that would take too much memory or stack to parse. Otherwise nothing.
std::optional<std::string> excess_in_json(std::string_view text);

}  // namespace buildcheck
