#include "report/shell.hpp"

#include <random>

#include "report/reference.hpp"
#include "support/real_machine.hpp"
#include "systems/bazel/invocation.hpp"

namespace buildcheck::testing {
namespace {

class PastedFix : public RealMachine {
 protected:
  /// What the file holds once the steps have been pasted into a shell.
  std::string after(const std::string& text, const std::vector<Edit>& edits) const {
    write("it's a file", text);
    for (const auto& edit : edits)
      EXPECT_TRUE(shell(Shell().words(std::get<ManualStep>(edit).words)).succeeded());
    return read_file(file.text());
  }

  Path file{at("it's a file"), Dialect::posix};
};

TEST_F(PastedFix, EveryWordSurvivesTheShell) {
  std::mt19937 random(7);
  const std::string letters = "a=-/ '\"\\$`(){}*?~#;&|<>!\n\t";
  Words words{"", "A=b c", "~"};
  while (words.size() < 300) {
    std::string& word = words.emplace_back();
    for (auto length = 1 + random() % 6; length > 0; --length) word += letters[random() % letters.size()];
    if (word == "&&") words.pop_back();  // which joins two commands
  }
  write("script", "printf '[%s]' " + Shell().words(words));
  EXPECT_EQ(shell("sh script").out, say("[{}]", join(words, "][")));
}

TEST_F(PastedFix, RewritesOnlyTheWordsAtFault) {
  const auto option = [&](const std::string& name, const std::string& value, const Words& spelled) {
    Option made{name, value, {.file = file, .line = 2}, spelled};
    made.accumulates = name == "copt";
    return made;
  };
  EXPECT_EQ(after("build --config=a.b\nbuild -k --config=\"a.b\" -s\n",
                  replace_option(option("config", "a.b", {"--config=a.b"}), "--config=x/&").edits),
            "build --config=a.b\nbuild -k --config=x/& -s\n");
  EXPECT_EQ(after("\nbuild --copt  '-std=c++14' -s\n",
                  remove_option(option("copt", "-std=c++14", {"--copt", "-std=c++14"})).edits),
            "\nbuild  -s\n");
  EXPECT_EQ(after("\nbuild --copt=-mavx2 --copt=-mavx\r\n",
                  remove_option(option("copt", "-mavx", {"--copt=-mavx"})).edits),
            "\nbuild --copt=-mavx2 \r\n");
  EXPECT_EQ(after("\nbuild --odd=\"a b\" -s\n", remove_option(option("odd", "a b", {"--odd=a b"})).edits),
            "\nbuild  -s\n");
  EXPECT_EQ(after("\nbuild --copt=-g -copt=-w\n",
                  rename_option(option("copt", "-w", {"-copt=-w"}), "--copt").edits),
            "\nbuild --copt=-g --copt=-w\n");
}

TEST_F(PastedFix, MendsHowAFileIsSaved) {
  for (const auto& [saved, is_utf_16] :
       {std::pair{say("{}x\n", byte_order_mark), false}, {std::string("\xFF\xFEx\0\n\0", 6), true}}) {
    write("it's a file", saved);
    EXPECT_TRUE(shell(Shell().save_as_utf_8(file.text(), is_utf_16)).succeeded());
    EXPECT_EQ(read_file(file.text()), "x\n");
  }
}

TEST(Docs, TheCheckReferenceIsCurrent) {
  EXPECT_EQ(read_file(BUILDCHECK_REPOSITORY "/docs/checks.md"),
            check_reference(make_registry(builtin_projects())))
      << "run: buildcheck list checks --markdown > docs/checks.md";
}

}  // namespace
}  // namespace buildcheck::testing
