#include "systems/cmake/version.hpp"

namespace buildcheck {

Result<Version> ask_cmake_version(const Probes& probes, const Program& program, const Variables& variables) {
  const std::string lost = "Could not find CMAKE_ROOT";
  const auto output = probes.run({.probe = "cmake.version",
                                  .program = program,
                                  .usual_name = R"(cmake\d?)",
                                  .arguments = {"--version"},
                                  .caching = {R"(cmake\d?)"},
                                  .read_in_errors = lost},
                                 variables);
  if (!output) return output.failure();
  if (!output->succeeded()) return failure_of(program, output.value());
  if (contains(output->err, lost))
    return Failure{
        Cause::broken,
        say("{} finds no Modules folder of its own, so it was moved or is half installed", program)};
  static const Pattern banner(R"(^cmake\d? version (\d+\.\d+[\d.]*))");
  const auto found = banner.find(output->out);
  if (const auto version = found ? Version::parse(found->groups[0]) : std::nullopt) return *version;
  return Failure{Cause::unparsable, say("{} --version printed no version", program)};
}

}  // namespace buildcheck
