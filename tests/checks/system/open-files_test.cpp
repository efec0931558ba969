#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

using SystemOpenFiles = Builder;

TEST_F(SystemOpenFiles, OnlyTheHardLimitBindsBazel) {
  EXPECT_THAT(check("system.open-files"), is("pass"));
  host.edit_machine().open_files_hard_limit = 1024;
  EXPECT_THAT(check("system.open-files"), AllOf(is("warn"), offers("sudo prlimit --pid $$ --nofile=4096")));
}

}  // namespace
}  // namespace buildcheck::testing
