#include "buildcheck/resolve/build_tool.hpp"
#include "systems/cmake/system.hpp"
#include "value/line_filter.hpp"

namespace buildcheck {
namespace {

bool is_read_by_lists(const Build& build, const std::string& name, const std::string& value) {
  return cmake_lists_of(build).mentioned.contains(name) ||
         build.system().reads_value(name, cmake_value(value));
}

/// Keeps the entries that are read, each on its line.
std::string censored_cache(const Build& build, const MaskWords& mask, const std::string& content) {
  static const Words of_cmake = tool_named("cmake").read_names();
  static const Pattern not_an_entry(R"(^(?![ \t]*(#|//))[^=\r\n]*[^=\s][^=\r\n]*$)");
  const std::string kept =
      keep_lines(not_an_entry.replace(content, std::string(masked_secret)), [&](const std::string& line) {
        const std::string name = line.substr(0, line.find_first_of(":="));
        return trim(line) == masked_secret ||
               (name != line && !name.empty() &&
                (has(of_cmake, "-D" + name) || is_read_by_lists(build, name, cut(line, '=').second) ||
                 build.subject.project->mentions("-D" + name)));
      });
  static const Pattern entry(R"(^[^\r\n]+)");
  return entry.replace_each(kept, [&](const std::string& line) { return mask({"-D" + line})[0].substr(2); });
}

}  // namespace

std::optional<std::string> Cmake::censored(const Build& build, const Path& file, const std::string& content,
                                           const MaskWords& mask) const {
  if (file.name() != "CMakeCache.txt" || has(content, '\0')) return std::nullopt;
  return censored_cache(build, mask, content);
}

}  // namespace buildcheck
