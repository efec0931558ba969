#include <random>

#include "host/native.hpp"
#include "report/shell.hpp"
#include "support/real_machine.hpp"
#include "systems/cmake/invocation.hpp"

namespace buildcheck::testing {
namespace {

/// Holds the reading of commands and caches against this machine's CMake.
class RealCmake : public RealMachine {
 protected:
  /// Definitions of three names in every spelling, some of them taken back.
  Words random_command(bool has_cache) {
    const std::vector<Words> folders{
        {"-S", "source", "-B", "out"}, {"-Ssource", "-Bout"}, {"-B", "out", "source"}, {"out"}};
    Words words{"cmake"};
    append(words, folders.at(random_() % (has_cache ? 4 : 3)));
    for (int count = 0; count < 4; ++count) {
      const std::string name = pick({"MY_A", "MY_B", "MY_C"});
      const std::string definition = name + pick({"", ":STRING", ":INTERNAL"}) + '=' +
                                     pick({"1", "a=b", "x y", "'quoted '", "padded ", "", "c:d"});
      const std::vector<Words> spellings{
          {"-D" + definition}, {"-D", definition}, {"-D=" + definition}, {"-U", name}, {"-U*_B"}};
      append(words, spellings.at(random_() % spellings.size()));
    }
    return words;
  }

 private:
  std::string pick(const Words& choices) { return choices.at(random_() % choices.size()); }
  std::mt19937 random_{2024};
};

TEST_F(RealCmake, AgreesOnWhatHoldsOverARunOfCommands) {
  if (!has_program("cmake") || !has_program("make")) GTEST_SKIP() << "no cmake and make";
  write("source/CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.15)\nproject(p NONE)\nmessage(\"<${MY_A}|${MY_B}|${MY_C}>\")\n");
  const auto host = make_native_host(std::chrono::minutes(1));
  const Probes probes(*host, {folder.string(), Dialect::posix}, std::nullopt, false);
  for (int round = 0; round < 25; ++round) {
    const Words words = random_command(round > 0);
    std::vector<Setting> command;
    for (const auto& word : words) command.push_back({word});
    CmakeInvocation read = read_cmake_invocation(probes, Variables::none(*host), command, {});
    EXPECT_EQ(std::pair(read.source_folder.text(), read.build_folder.text()),
              std::pair(at("source"), at("out")));
    EXPECT_THAT(shell(Shell().words(words)).err,
                ::testing::HasSubstr(say("<{}|{}|{}>", read.entries["-DMY_A"], read.entries["-DMY_B"],
                                         read.entries["-DMY_C"])))
        << Shell().words(words);
  }
}

}  // namespace
}  // namespace buildcheck::testing
