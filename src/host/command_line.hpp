#pragma once

#include "buildcheck/value/result.hpp"
#include "buildcheck/value/text.hpp"

namespace buildcheck {

bool is_batch_file(const std::string& program);

/// The one string from which a Windows program gets these words back.
std::string windows_arguments(const Words& words);

/// The same for a whole command. A batch file is run through cmd, which has no way to quote some characters:
/// then it is a Failure.
Result<std::string> windows_command_line(const Words& command);

}  // namespace buildcheck
