#include "systems/cmake/lists/findings.hpp"

#include "buildcheck/resolve/fixes.hpp"
#include "systems/cmake/system.hpp"

namespace buildcheck {

Status status_of_sure_fault(const Build& build) {
  return cmake_lists_of(build).is_run_by_script ? Status::warn : Status::fail;
}

std::vector<Fix> ways_around(const Build& build, const std::vector<listfile::Site>& sites) {
  // Each is tried by reading the lists again.
  constexpr std::size_t most_ways = 3;
  std::vector<Fix> fixes;
  for (std::size_t outwards = 1; outwards <= most_ways; ++outwards) {
    Words options;
    Words changes;
    Fix fix;
    for (const auto& site : sites) {
      if (site.switches.empty()) return {};
      const auto& [name, is_on] =
          site.switches[site.switches.size() - std::min(outwards, site.switches.size())];
      add_once(changes, say("{} {}", is_on ? "without" : "with", name));
      add_once(options, say("-D{}={}", name, is_on ? "OFF" : "ON"));
      // Turning an option on builds something that the user did not ask for.
      if (!is_on || cmake_of(build).entries.contains("-D" + name)) fix.choice = Choice::drops_feature;
    }
    fix.summary = say("Build {}", in_prose(changes));
    fix.edits = option_edits(build, options);
    if (!has(fixes, fix.edits, &Fix::edits)) fixes.push_back(fix);
  }
  return fixes;
}

std::string reason_for_doubt(const Build& build, const listfile::Site& site) {
  if (site.doubt_file.empty()) return "only running the project's own code would tell";
  return say("the condition at {} could not be worked out",
             origin_of(build, {site.doubt_file, site.doubt_line}).place);
}

std::string shown_message(const std::string& message) {
  constexpr std::size_t longest = 300;
  const std::string line =
      join(split(replace_all(replace_all(message, listfile::unknown, "..."), listfile::masked, "***")));
  if (line == "...") return "(its message is known only when CMake runs)";
  return line.size() > longest ? line.substr(0, line.rfind(' ', longest)) + " ..." : line;
}

}  // namespace buildcheck
