#include <gmock/gmock.h>

#include "buildcheck/value/pattern.hpp"

namespace buildcheck {
namespace {

TEST(Pattern, GivesGroupsWithTheirLines) {
  const auto found = Pattern(R"(^(\w)=(.*)$)").find_all("a=1\r\n\r\nb=2\nc=3");
  ASSERT_EQ(found.size(), 3);
  EXPECT_EQ(found[0].groups, (Words{"a", "1"}));
  EXPECT_EQ(found[1].line, 3);
  EXPECT_EQ(found[2].line, 4);
}

}  // namespace
}  // namespace buildcheck
