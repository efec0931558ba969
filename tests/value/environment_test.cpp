#include <gmock/gmock.h>

#include "buildcheck/value/environment.hpp"

namespace buildcheck {
namespace {

TEST(Environment, NamesHaveCaseOnlyOnPosix) {
  for (const Dialect dialect : {Dialect::posix, Dialect::windows}) {
    Environment environment(dialect);
    environment.set("Path", {"x"});
    EXPECT_EQ(environment.find("PATH").has_value(), dialect == Dialect::windows);
  }
}

}  // namespace
}  // namespace buildcheck
