#include "systems/cmake/system.hpp"
#include "value/line_filter.hpp"

namespace buildcheck {
namespace {

std::string censored_cache(const Build& build, const std::string& content) {
  static const Pattern of_cmake(
      R"(CMAKE_(BUILD_TYPE|(C|CXX|\w+_LINKER)_FLAGS|GENERATOR|HOME_DIRECTORY|CACHEFILE_DIR|MAKE_PROGRAM|PREFIX_PATH)|CUDA_NVCC_EXECUTABLE|ROCM_PATH)");
  static const Pattern not_an_entry(R"(^(?![ \t]*(#|//))[^=\r\n]*[^=\s][^=\r\n]*$)");
  return keep_lines(not_an_entry.replace(content, std::string(masked_secret)), [&](const std::string& line) {
    const std::string name = line.substr(0, line.find_first_of(":="));
    return trim(line) == masked_secret || of_cmake.matches(name) ||
           (name != line && !name.empty() && build.subject.project->mentions("-D" + name));
  });
}

}  // namespace

std::optional<std::string> Cmake::censored(const Build& build, const Path& file, const std::string& content,
                                           const MaskWords& /*mask*/) const {
  if (file.name() != "CMakeCache.txt" || has(content, '\0')) return std::nullopt;
  return censored_cache(build, content);
}

}  // namespace buildcheck
