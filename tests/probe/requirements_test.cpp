#include "buildcheck/probe/requirements.hpp"

#include <gmock/gmock.h>

namespace buildcheck {
namespace {

using ::testing::ElementsAre;

Requirements parsed(const std::string& text) { return parse_requirements(text, {3, 10, 12}, {}); }

TEST(Requirements, BoundsAreThoseOfPip) {
  const std::vector<std::tuple<const char*, Version, bool>> cases{
      {"~=3.20.2", {3, 20, 3}, true},  {"~=3.20.2", {3, 21}, false},     {"~=3.20", {3, 21}, true},
      {"~=3.20", {4}, false},          {"<=3.20", {3, 20, 1}, false},    {">3.20", {3, 20, 1}, true},
      {"==3.*", {3, 9}, true},         {"==3.3", {3, 3, 0}, true},       {"!=3.20.*", {3, 20, 1}, false},
      {" (>=1.13, <2.0)", {2}, false}, {"[extra]>=1.0rc1", {1, 2}, true}};
  for (const auto& [bounds, version, is_taken] : cases) {
    EXPECT_EQ(parsed(say("name{}", bounds)).wanted.at(0).version.takes(version), is_taken)
        << bounds << ' ' << version.text();
  }
}

TEST(Requirements, MarkersAreEvaluatedForTheInterpreterAndPlatform) {
  const std::map<std::string, bool> markers{
      {"python_version < '3.9'", false},
      {R"(python_version>="3.10")", true},
      {"'linux' in sys_platform", true},
      {"platform_release > '1'", false},
      {"platform_machine not in 'aarch64 arm64'", true},
      {"os_name == 'posix' or os_name == 'nt' and extra == 'x'", true},
      {"(os_name == 'posix' or os_name == 'nt') and extra == 'x'", false}};
  for (const auto& [marker, holds] : markers) {
    const Requirements requirements = parsed("name ; " + marker);
    EXPECT_EQ(requirements.wanted.size(), holds ? 1 : 0) << marker;
    EXPECT_TRUE(requirements.broken_lines.empty()) << marker;
  }
}

TEST(Requirements, BrokenLinesAreCountedAsTheFileHasThem) {
  const Requirements requirements = parsed(
      "--index-url https://example.org\na==1 \\\n  --hash=sha256:00\nb>=\n\n# c\nd; nonsense == '1'\ne; "
      "(os_name == 'nt'\n<<<<<<< HEAD\nf g\nh @ https://example.org/h.whl\n");
  EXPECT_THAT(requirements.broken_lines, ElementsAre(4, 7, 8, 9, 10));
  EXPECT_EQ(requirements.wanted.size(), 2);
}

TEST(Requirements, ALongGapInABrokenLineDoesNotExhaustTheMatcher) {
  const std::string line = "numpy" + std::string(5000, ' ') + "(a) b";
  EXPECT_EQ(parse_requirements(line, {3, 12}, {}).broken_lines, std::vector{1});
}

}  // namespace
}  // namespace buildcheck
