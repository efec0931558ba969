#include "buildcheck/resolve/commands.hpp"

#include "buildcheck/resolve/resources.hpp"
#include "buildcheck/resolve/selected_cmake.hpp"

namespace buildcheck {
namespace {

bool takes_fresh(const Build& build) {
  if (build.runs_script()) return false;
  const auto version = selected_cmake_version(build);
  return version && version.value() >= Version{3, 24};
}

void clear_cache(const Build& build, std::vector<Words>& commands) {
  if (takes_fresh(build)) {
    Words& configure = commands.front();
    configure.insert(configure.begin() + 1, "--fresh");
    return;
  }
  const std::string cmake = build.tool_command.front().value;
  commands.insert(commands.begin(),
                  {{cmake, "-E", "remove", build.cmake.cache_file().text()},
                   {cmake, "-E", "remove_directory", (build.cmake.build_folder / "CMakeFiles").text()}});
}

}  // namespace

Words configure_command(const Build& build) {
  Words words = split(build.needs.configure.script);
  const auto& checkout = build.subject.checkout;
  if (!words.empty() && checkout && *checkout != build.subject.command_folder)
    words.back() = (*checkout / words.back()).text();
  return words;
}

std::vector<Words> build_commands(const Build& build) {
  std::vector<Words> commands(1);
  for (const auto& word : build.request.command) {
    if (word.value == "&&") {
      commands.emplace_back();
    } else {
      commands.back().push_back(word.value);
    }
  }
  std::erase(commands, Words{});
  // With no checkout at hand, the commands are for one that is elsewhere.
  const Path& folder = build.cmake.build_folder;
  if (uses_cmake(build) && !build.runs_script() && commands.size() == 1)
    commands.push_back(
        {commands[0][0], "--build",
         build.subject.checkout ? folder.text() : folder.text_from(build.subject.command_folder),
         say("-j{}", planned_jobs(build).count)});
  if (uses_cmake(build) && build.request.is_cache_cleared) clear_cache(build, commands);
  if (build.request.runs_configure) commands.insert(commands.begin(), configure_command(build));
  return commands;
}

}  // namespace buildcheck
