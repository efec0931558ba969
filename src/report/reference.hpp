#pragma once

#include "engine/log_reader.hpp"
#include "report/page.hpp"

// What buildcheck says of itself, all made from the registry and the target files.

namespace buildcheck {

std::string list_targets(const std::vector<Project>& projects, PageStyle style);
std::string list_checks(const Registry& registry, PageStyle style);
std::string list_symptoms(const std::vector<KnownFault>& faults, PageStyle style);
std::string explain_check(const Check& check, PageStyle style);
/// The text of docs/checks.md.
std::string check_reference(const Registry& registry);

}  // namespace buildcheck
