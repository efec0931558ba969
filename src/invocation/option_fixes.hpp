#pragma once

#include "buildcheck/value/fix.hpp"

namespace buildcheck {

/// Replaces one whole word in a line of a file.
std::vector<Edit> replace_word(const Origin& line, const std::string& word, const std::string& replacement);

}  // namespace buildcheck
