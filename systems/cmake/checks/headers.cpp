#include "buildcheck/check.hpp"
#include "buildcheck/resolve/fixes.hpp"
#include "buildcheck/resolve/toolchain.hpp"

#include "systems/cmake/system.hpp"

namespace buildcheck::checks::cmake_headers {
namespace {

struct LateHeader {
  std::string name;
  int standard;
  /// The first libstdc++ that has it.
  int gcc;
};

std::vector<LateHeader> headers_lacking(const Build& build) {
  static const std::vector<LateHeader> late{
      {"filesystem", 17, 8}, {"charconv", 17, 8}, {"memory_resource", 17, 9}, {"execution", 17, 9},
      {"span", 20, 10},      {"ranges", 20, 10},  {"concepts", 20, 10},       {"source_location", 20, 11},
      {"latch", 20, 11},     {"barrier", 20, 11}, {"semaphore", 20, 11},      {"format", 20, 13},
      {"expected", 23, 12},  {"print", 23, 14},   {"generator", 23, 14},      {"flat_map", 23, 15}};
  const auto compiler = build.needs.compiler.compiles_cxx ? selected_compiler(build) : Failure{};
  const auto identity = compiler ? identify(build.probes, compiler.value()) : compiler.failure();
  const auto library =
      identity && !has(texts_of(all_flags(build)), "-stdlib=libc++") ? identity->libstdcxx() : std::nullopt;
  std::vector<LateHeader> lacking;
  for (const auto& header : late) {
    if (library && library->part(0) < header.gcc &&
        header.standard <= cmake_lists_of(build).demands.cxx_standard)
      lacking.push_back(header);
  }
  return lacking;
}

/// Only an include that stands under no #if counts.
bool includes(std::string_view code, const std::string& header) {
  if (!contains(code, say("<{}>", header))) return false;
  static const Pattern comment(R"((?s)/\*.*?\*/)");
  static const Pattern directive(R"(^[ \t]*#[ \t]*(if|endif|include)\w*[ \t]*(\S*))");
  int depth = 0;
  for (const auto& [groups, line] : directive.find_all(comment.replace(std::string(code), ""))) {
    depth += static_cast<int>(groups[0] == "if") - static_cast<int>(groups[0] == "endif");
    if (depth == 0 && groups[0] == "include" && groups[1] == say("<{}>", header)) return true;
  }
  return false;
}

Finding judge(const Build& build) {
  constexpr std::size_t most_files = 1000;
  Words sources = cmake_lists_of(build).demands.sources;
  sources.resize(std::min(sources.size(), most_files));
  for (const auto& header : headers_lacking(build)) {
    const auto is_included_by = [&](const std::string& file) {
      // A snapshot keeps the answer, and not the source.
      const auto look = [&](Host& host) {
        return includes(host.read(build.probes.path(file)).value_or(""), header.name);
      };
      return build.probes.host().conclude({"includes", file, header.name}, look).value_or(false);
    };
    const auto source = std::ranges::find_if(sources, is_included_by);
    if (source == sources.end()) continue;
    return {.status = Status::fail,
            .summary = say("{} includes <{}>, which libstdc++ has only from GCC {}",
                           build.probes.shown(build.probes.path(*source)), header.name, header.gcc),
            .basis = Basis::checkout,
            .evidence = {"the compiler is " + describe_compiler(build)},
            .symptom = say("fatal error: {}: No such file or directory", header.name),
            .candidates = other_compilers(build),
            .fixes = as_last_resort(
                install(build, say("Install GCC {}", header.gcc), {say("gcc@{}", header.gcc)}))};
  }
  return {.summary = "No source file includes a standard header that the compiler lacks",
          .basis = Basis::checkout};
}

}  // namespace

Check check() {
  return {
      .id = "cmake.headers",
      .question = "Does the compiler have the standard headers that the project's sources include?",
      .method =
          "If its libstdc++ is older than a header of the project's standard, such as <filesystem> or "
          "<format>, looks for that header in the files that the targets name.",
      .applies = [](const Build& build) { return has_cmake_lists(build) && !headers_lacking(build).empty(); },
      .run = judge};
}

}  // namespace buildcheck::checks::cmake_headers
