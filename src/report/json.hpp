#pragma once

#include "report/report.hpp"

namespace buildcheck {

/// The report as docs/report.schema.json describes it.
std::string to_json(const Report& report);

/// With each byte that is not part of valid UTF-8 replaced.
std::string valid_utf8(const std::string& text);

}  // namespace buildcheck
