#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "buildcheck/value/secret.hpp"

namespace buildcheck {

// Each leaves the other lines empty, so that those which are kept keep their numbers.
std::string keep_lines(const std::string& content, const std::function<bool(const std::string&)>& is_kept);
std::string keep_matches(const std::string& content, std::string_view expression);

}  // namespace buildcheck
