#pragma once

#include "report/page.hpp"
#include "report/report.hpp"

namespace buildcheck {

enum class Verbosity { quiet, brief, normal, verbose };

/// Problems first and whole, passes in brief.
std::string to_text(const Report& report, Verbosity verbosity, PageStyle style);

}  // namespace buildcheck
