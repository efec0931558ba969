#pragma once

#include "buildcheck/probe/probes.hpp"

namespace buildcheck {

/// What git says against working in the checkout, such as that another user owns it.
std::optional<std::string> git_objection(const Probes& probes, const Variables& variables);

}  // namespace buildcheck
