#include "buildcheck/check.hpp"
#include "systems/cmake/needs.hpp"
#include "systems/cmake/system.hpp"

namespace buildcheck {

BUILDCHECK_DECLARE_CHECK(cmake_version)
BUILDCHECK_DECLARE_CHECK(cmake_command)
BUILDCHECK_DECLARE_CHECK(cmake_cache)
BUILDCHECK_DECLARE_CHECK(cmake_options)
BUILDCHECK_DECLARE_CHECK(cmake_packages)
BUILDCHECK_DECLARE_CHECK(cmake_files)
BUILDCHECK_DECLARE_CHECK(cmake_refusals)
BUILDCHECK_DECLARE_CHECK(cmake_headers)
BUILDCHECK_DECLARE_CHECK(cmake_downloads)

namespace {

class CmakeTool final : public BuildTool {
 public:
  std::string name() const override { return "cmake"; }
  std::string accepted_form(const std::vector<Project>& /*projects*/) const override {
    return "cmake ...; ninja, in a folder that CMake has configured";
  }

  bool recognises(const Command& command) const override {
    static const Pattern cmake(R"((.*[/\\])?(?i:cmake\d?(\.exe)?))");
    return cmake.matches(command.program().value) || is_build_runner(command.program().value);
  }

  int weight(const Command& command, const std::vector<Project>& /*projects*/) const override {
    return is_build_runner(command.program().value) ? 1 : 2;
  }

  bool is_continued_by(const Command& step) const override {
    return recognises(step) || has(Words{"cd", "ctest"}, step.program().value);
  }

  std::optional<std::string> objection(const Command& command,
                                       const std::vector<Project>& /*projects*/) const override {
    if (command.words.size() > 1 && command.words[1].value == "--build" &&
        (command.words.size() == 2 || command.words[2].value.starts_with('-')))
      return "give 'cmake --build' its folder, or give the configure step, such as 'cmake --preset NAME'.";
    static const Pattern unreadable("--(install|workflow)|-[PE]");
    const CmakeCommand parsed = parse_cmake_command(command.words);
    for (const auto& options : {parsed.options, parsed.unknown}) {
      for (const auto& option : options) {
        const std::string given = option.name.empty() ? option.spelled_name() : option.name;
        if (unreadable.matches(given)) return say("cannot tell what 'cmake {}' would configure.", given);
      }
    }
    return std::nullopt;
  }

  std::string named_source(const Command& command) const override {
    const CmakeCommand parsed = parse_cmake_command(command.words);
    const auto source = std::ranges::find(parsed.options, "-S", &Option::name);
    return source != parsed.options.end() ? source->value : parsed.folder.value_or(Setting{}).value;
  }

  Options options_replaced_by(const Command& command, const std::string& word) const override {
    const Options given = parse_cmake_command({command.program(), {word}}).options;
    Options options = parse_cmake_command(command.words).options;
    std::erase_if(options, [&](const Option& option) { return !has(given, option.name, &Option::name); });
    return options;
  }

  Words read_names() const override {
    Words names = split(
        "--preset --toolchain --parallel --jobs --build --target --config --install-prefix "
        "CMAKE_BUILD_PARALLEL_LEVEL "
        "CMAKE_GENERATOR CMAKE_PREFIX_PATH MAKEFLAGS CMAKE_C_COMPILER_LAUNCHER CMAKE_CXX_COMPILER_LAUNCHER "
        "CMAKE_POLICY_VERSION_MINIMUM -DCUDA_NVCC_EXECUTABLE -DROCM_PATH -DCUDAToolkit_ROOT");
    for (const auto& name :
         split("BUILD_TYPE GENERATOR HOME_DIRECTORY CACHEFILE_DIR MAKE_PROGRAM "
               "PREFIX_PATH TOOLCHAIN_FILE SYSTEM_NAME SYSTEM_PROCESSOR SYSROOT TRY_COMPILE_TARGET_TYPE "
               "C_COMPILER_TARGET CXX_COMPILER_TARGET "
               "POLICY_VERSION_MINIMUM C_COMPILER_LAUNCHER CXX_COMPILER_LAUNCHER CUDA_COMPILER_LAUNCHER "
               "C_COMPILER CXX_COMPILER CUDA_COMPILER CUDA_HOST_COMPILER EXE_LINKER_FLAGS "
               "SHARED_LINKER_FLAGS C_FLAGS CXX_FLAGS"))
      names.push_back("-DCMAKE_" + name);
    for (const auto& ending : split("INIT DEBUG RELEASE RELWITHDEBINFO MINSIZEREL"))
      append(names, {"-DCMAKE_C_FLAGS_" + ending, "-DCMAKE_CXX_FLAGS_" + ending});
    return names;
  }

  std::shared_ptr<const BuildSystem> read(const ToolCall& call) const override { return Cmake::read(call); }
  void read_own_rows(const Rows& rows) const override { read_cmake_needs(rows); }
  std::vector<Check> checks() const override {
    return {
        checks::cmake_version::check(),  checks::cmake_command::check(),  checks::cmake_cache::check(),
        checks::cmake_options::check(),  checks::cmake_packages::check(), checks::cmake_files::check(),
        checks::cmake_refusals::check(), checks::cmake_headers::check(),  checks::cmake_downloads::check()};
  }
};

}  // namespace

const BuildTool& cmake_tool() {
  static const CmakeTool tool;
  return tool;
}

}  // namespace buildcheck
