#pragma once

#include "buildcheck/check.hpp"

namespace buildcheck {

/// The check that a `[[check]]` table describes. It applies wherever the build's needs have a table of that
/// id.
Check declared_check(const DeclaredCheck& declared);

}  // namespace buildcheck
