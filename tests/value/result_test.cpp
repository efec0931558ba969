#include <gmock/gmock.h>

#include "buildcheck/value/result.hpp"

namespace buildcheck {
namespace {

TEST(Result, ThrowsItsCauseWhenAValueIsDemanded) {
  const Result<int> result = Failure{Cause::timed_out, "slow"};
  EXPECT_THAT([&] { return result.value(); },
              ::testing::Throws<Unanswered>(::testing::Field(&Unanswered::cause, Cause::timed_out)));
}

}  // namespace
}  // namespace buildcheck
