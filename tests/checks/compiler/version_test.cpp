#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

using CompilerVersion = Builder;

TEST_F(CompilerVersion, NewerWarnsAndKnownTooOldFails) {
  EXPECT_THAT(check("compiler.version"), is("pass", "18.1.8"));
  host.add_program("/usr/bin/clang", clang({20, 1, 0}));
  EXPECT_THAT(check("compiler.version"), is("warn", "newer"));
  host.add_program("/usr/bin/clang", clang({14, 0, 6}));
  host.add_program("/usr/lib/llvm-18/bin/clang", clang({18, 1, 8}));
  EXPECT_THAT(check("compiler.version"),
              AllOf(is("fail", "16 or later"), offers_tried("CC=/usr/lib/llvm-18/bin/clang")));
  EXPECT_THAT(check("compiler.works"), is("pass"));
}

TEST_F(CompilerVersion, ACompilerThatBreaksSomethingElseIsPassedOver) {
  host.add_program("/usr/bin/clang", clang({14, 0, 6}));
  host.add_program("/usr/bin/clang-18", clang({18, 1, 8}, 16));
  EXPECT_THAT(check("compiler.version"), offers_tried("CC=/usr/bin/gcc"));
}

}  // namespace
}  // namespace buildcheck::testing
