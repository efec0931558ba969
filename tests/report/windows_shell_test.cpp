#include <gmock/gmock.h>

#include "host/command_line.hpp"
#include "report/shell.hpp"

namespace buildcheck::testing {
namespace {

using ::testing::ElementsAre;

TEST(WindowsCommandLine, QuotesAsTheCLibraryUnquotes) {
  EXPECT_EQ(windows_arguments({"a", "", "b c", R"(d"e)", R"(f\ g\)", R"(h\"i)", R"(j\k)"}),
            R"(a "" "b c" "d\"e" "f\ g\\" "h\\\"i" j\k)");
}

TEST(WindowsCommandLine, GivesABatchFileNothingThatCmdWouldActOn) {
  EXPECT_EQ(windows_command_line({"bazel.CMD", "a&b"}).value(),
            R"(cmd.exe /d /v:off /s /c "bazel.CMD "a&b"")");
  EXPECT_TRUE(windows_command_line({"a.bat", "%PATH%"}).is(Cause::unparsable));
}

TEST(PowerShell, QuotesWhatItWouldSplitOrExpand) {
  const Shell shell{ShellKind::powershell};
  EXPECT_THAT(shell.command({"A=b", R"(C:\a b\cmake.exe)", "-DV=3.10", "--jobs=4", "it's $x"}),
              ElementsAre("$env:A = 'b'", R"(& 'C:\a b\cmake.exe' '-DV=3.10' --jobs=4 'it''s $x')"));
  EXPECT_THAT(
      shell.command({"bazel", R"(-DA="b c")"}),
      ElementsAre(R"($env:BUILDCHECK_ARGUMENTS = '"-DA=\"b c\""')", "bazel --% %BUILDCHECK_ARGUMENTS%"));
}

TEST(Cmd, KeepsOperatorsAndPercentSignsAsText) {
  const Shell shell{ShellKind::cmd};
  EXPECT_EQ(shell.words({"a&b", "%PATH%", "c\nd"}), R"("a&b" ""^%"PATH"^%"" "c d")");
  EXPECT_EQ(shell.set_variable("A", "b & c"), R"(set "A=b & c")");
  EXPECT_EQ(shell.set_variable("A", R"("&%B%)"), R"(set A=^"^&^%B^%)");
}

}  // namespace
}  // namespace buildcheck::testing
