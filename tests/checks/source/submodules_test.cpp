#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

using SourceSubmodules = Builder;

TEST_F(SourceSubmodules, FindsEmptyAndDanglingOnes) {
  EXPECT_THAT(check("source.submodules"), is("absent"));
  host.add_file(".git/modules/a/HEAD");
  host.add_file(".gitmodules", "[submodule \"a\"]\r\n\tpath = deps/a\r\n");
  host.add_file("deps/a/.git", "gitdir: ../../.git/modules/a\n");
  EXPECT_THAT(check("source.submodules"), AllOf(is("warn", "deps/a is empty"), offers("submodule update")));
  host.add_file("deps/a/README");
  EXPECT_THAT(check("source.submodules"), is("pass"));
  host.remove(".git/modules");
  EXPECT_THAT(check("source.submodules"), is("warn", "git folder that is gone"));
}

}  // namespace
}  // namespace buildcheck::testing
