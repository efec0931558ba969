#include "buildcheck/probe/rocm.hpp"
#include "buildcheck/probe/system.hpp"
#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

TEST(ProgramLookup, FollowsWindowsRulesOnAWindowsHost) {
  MemoryHost host({.os = Os::windows});
  host.set_variable("Path", R"(C:\Windows;d:/MSYS64/usr/bin\)");
  host.set_variable("PathExt", ".EXE;.CMD");
  host.add_program(R"(D:\msys64\usr\bin\Bash.exe)", prints(""));
  host.add_program(R"(C:\Windows\bash.bat)", prints(""));
  const Probes probes(host, host.path("."), std::nullopt, false);
  const auto found = probes.find_program("bash", Variables::inherited_from(host));
  EXPECT_EQ(found->path, host.path(R"(D:\msys64\usr\bin\bash.exe)"));
  EXPECT_TRUE(probes.find_program("git", Variables::inherited_from(host)).is(Cause::absent));
}

}  // namespace
}  // namespace buildcheck::testing
