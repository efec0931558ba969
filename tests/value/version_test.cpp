#include <gmock/gmock.h>

#include "buildcheck/value/version.hpp"

namespace buildcheck {
namespace {

Version version(std::string_view text) { return Version::parse(text).value(); }

bool takes(std::string_view range, std::string_view number) {
  return VersionRange::parse(range).value().takes(version(number));
}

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

TEST(VersionRange, ABareVersionGetsARelationForPip) {
  EXPECT_EQ(VersionRange::parse("1.26")->for_pip(), "==1.26.*");
  EXPECT_EQ(VersionRange::parse(">=1,<2")->for_pip(), ">=1,<2");
}

}  // namespace
}  // namespace buildcheck
