#include "buildcheck/resolve/windows.hpp"
#include "systems/cmake/system.hpp"

namespace buildcheck {

Result<VisualCpp> CmakeVisualStudio::find(const Build& build) const {
  if (needs_prompt(build)) return ConventionalVisualStudio::find(build);
  const std::string generator = build.setup.text("-DCMAKE_GENERATOR");
  for (auto& tools : installed_near_variables(build)) {
    tools.origin.place = "CMake's generator";
    if (generator.empty() || contains(generator, std::to_string(tools.year()))) return tools;
  }
  return Failure{Cause::absent,
                 say("CMake finds no {} with C++ tools", generator.empty() ? "Visual Studio" : generator)};
}

std::vector<Edit> CmakeVisualStudio::use(const Build& build, const VisualCpp& tools) const {
  if (needs_prompt(build)) return ConventionalVisualStudio::use(build, tools);
  static const std::map<int, int> majors{{2013, 12}, {2015, 14}, {2017, 15},
                                         {2019, 16}, {2022, 17}, {2026, 18}};
  return {SetOption{say("-GVisual Studio {} {}", majors.at(tools.year()), tools.year())}};
}

}  // namespace buildcheck
