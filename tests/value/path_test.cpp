#include <gmock/gmock.h>

#include <random>

#include "buildcheck/value/path.hpp"

namespace buildcheck {
namespace {

Path posix(std::string_view text) { return {text, Dialect::posix}; }

Path windows(std::string_view text) { return {text, Dialect::windows}; }

TEST(Path, FollowsPosixRules) {
  EXPECT_EQ((posix("/opt//rocm/") / "./bin").text(), "/opt/rocm/bin");
  EXPECT_EQ((posix("/opt") / "/usr").text(), "/usr");
  EXPECT_NE(posix("/Opt"), posix("/opt"));
  EXPECT_EQ(posix(R"(a\b)").name(), R"(a\b)");
  EXPECT_FALSE(posix("/src/tf2").is_within(posix("/src/tf")));
  EXPECT_TRUE(posix("/tmp/../src/tf/x").is_within(posix("/src/tf")));
  EXPECT_EQ(posix("/src/tf/tools/x").text_from(posix("/src/tf")), "tools/x");
}

TEST(Path, FollowsWindowsRules) {
  EXPECT_EQ((windows("C:/msys64") / "usr/bin").text(), R"(C:\msys64\usr\bin)");
  EXPECT_EQ(windows(R"(c:\PROGRAM FILES\)"), windows("C:/Program Files"));
  EXPECT_EQ((windows(R"(D:\a)") / R"(\tools)").text(), R"(D:\tools)");
  EXPECT_EQ((windows(R"(C:\a)") / R"(D:\b)").text(), R"(D:\b)");
  EXPECT_EQ(windows(R"(\\server\share\a)").and_ancestors().back().text(), R"(\\server\share\)");
  EXPECT_TRUE(windows(R"(C:\TF\tools)").is_within(windows("c:/tf")));
}

TEST(Path, ReadsItsOwnTextBack) {
  std::mt19937 random(1);
  const Words pieces{"/", "\\", ".", "..", "a", "B", "C:", " "};
  for (int round = 0; round < 2000; ++round) {
    std::string text = round % 2 == 0 ? "/" : "C:\\";
    for (auto length = random() % 8; length > 0; --length) text += pieces[random() % pieces.size()];
    const Dialect dialect = round % 2 == 0 ? Dialect::posix : Dialect::windows;
    const Path path(text, dialect);
    EXPECT_EQ(Path(path.text(), dialect).text(), path.text()) << text;
  }
}

}  // namespace
}  // namespace buildcheck
