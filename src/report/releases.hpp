#pragma once

#include "engine/releases.hpp"
#include "report/page.hpp"

namespace buildcheck {

class Mask;

/// With secrets already removed.
struct ReleaseList {
  std::string target;
  std::vector<ReleaseVerdict> releases;
};

ReleaseList make_release_list(const std::string& target, std::vector<ReleaseVerdict> releases,
                              const Mask& mask);

/// One line for each release. With `shows_reasons`, each check's summary follows it.
std::string to_text(const ReleaseList& list, bool shows_reasons, PageStyle style);

}  // namespace buildcheck
