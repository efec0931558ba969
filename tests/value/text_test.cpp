#include <gmock/gmock.h>

#include "buildcheck/value/text.hpp"

namespace buildcheck {
namespace {

TEST(Text, FindsTheNearestWord) {
  EXPECT_EQ(nearest("tensorflow-rcom", {"tensorflow", "tensorflow-rocm"}), "tensorflow-rocm");
  EXPECT_EQ(edit_distance("buidl", "build"), 1);
  EXPECT_EQ(nearest("zzz", {"build"}, 2), std::nullopt);
}

TEST(Text, TakesBracesInAnArgumentForText) { EXPECT_EQ(say("{} and {}", "{}", 2), "{} and 2"); }

}  // namespace
}  // namespace buildcheck
