#include <gmock/gmock.h>

#include <random>

#include "buildcheck/value/environment.hpp"
#include "buildcheck/value/pattern.hpp"
#include "buildcheck/value/result.hpp"
#include "buildcheck/value/version.hpp"

namespace buildcheck {
namespace {

Version version(std::string_view text) { return Version::parse(text).value(); }
bool takes(std::string_view range, std::string_view number) {
  return VersionRange::parse(range).value().takes(version(number));
}
Path posix(std::string_view text) { return {text, Dialect::posix}; }
Path windows(std::string_view text) { return {text, Dialect::windows}; }

TEST(Version, ComparesByNumberAndIgnoresASuffix) {
  EXPECT_LT(version("2.9"), version("2.10"));
  EXPECT_EQ(version("7.4"), version("7.4.0"));
  EXPECT_EQ(version(" 7.7.0rc1").text(), "7.7.0");
  for (const char* text : {"", "latest", "-1", "99999999999"}) EXPECT_FALSE(Version::parse(text)) << text;
}

TEST(VersionRange, ABoundIsAsExactAsItIsWritten) {
  EXPECT_TRUE(takes("<=2.14", "2.14.1"));
  EXPECT_FALSE(takes("<=2.14.0", "2.14.1"));
  EXPECT_FALSE(takes(">2.14", "2.14.1"));
  EXPECT_TRUE(takes("18", "18.1.8"));
  EXPECT_FALSE(takes(">=12, <15", "15.0"));
  EXPECT_FALSE(takes("!=3.1", "3.1.4"));
  EXPECT_TRUE(takes("", "1"));
  EXPECT_FALSE(VersionRange::parse("=>4"));
}

TEST(VersionRange, KnowsTooNewFromTooOld) {
  const VersionRange range = VersionRange::parse(">=12,<=14").value();
  EXPECT_TRUE(range.is_exceeded_by({15, 1}));
  EXPECT_FALSE(range.is_exceeded_by({11}));
  EXPECT_FALSE(range.is_exceeded_by({14, 3}));
  EXPECT_EQ(range.in_words(), "12 to 14");
}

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

TEST(Environment, NamesHaveCaseOnlyOnPosix) {
  for (const Dialect dialect : {Dialect::posix, Dialect::windows}) {
    Environment environment(dialect);
    environment.set("Path", {"x"});
    EXPECT_EQ(environment.find("PATH").has_value(), dialect == Dialect::windows);
  }
}

TEST(VersionRange, ABareVersionGetsARelationForPip) {
  EXPECT_EQ(VersionRange::parse("1.26")->for_pip(), "==1.26.*");
  EXPECT_EQ(VersionRange::parse(">=1,<2")->for_pip(), ">=1,<2");
}

TEST(Text, FindsTheNearestWord) {
  EXPECT_EQ(nearest("tensorflow-rcom", {"tensorflow", "tensorflow-rocm"}), "tensorflow-rocm");
  EXPECT_EQ(edit_distance("buidl", "build"), 1);
  EXPECT_EQ(nearest("zzz", {"build"}, 2), std::nullopt);
}

TEST(Text, TakesBracesInAnArgumentForText) { EXPECT_EQ(say("{} and {}", "{}", 2), "{} and 2"); }

TEST(Pattern, GivesGroupsWithTheirLines) {
  const auto found = Pattern(R"(^(\w)=(.*)$)").find_all("a=1\r\n\r\nb=2\nc=3");
  ASSERT_EQ(found.size(), 3);
  EXPECT_EQ(found[0].groups, (Words{"a", "1"}));
  EXPECT_EQ(found[1].line, 3);
  EXPECT_EQ(found[2].line, 4);
}

TEST(Result, ThrowsItsCauseWhenAValueIsDemanded) {
  const Result<int> result = Failure{Cause::timed_out, "slow"};
  EXPECT_THAT([&] { return result.value(); },
              ::testing::Throws<Unanswered>(::testing::Field(&Unanswered::cause, Cause::timed_out)));
}

}  // namespace
}  // namespace buildcheck
