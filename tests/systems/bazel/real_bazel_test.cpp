#include <random>
#include <set>

#include "host/native.hpp"
#include "support/real_machine.hpp"
#include "systems/bazel/invocation.hpp"

namespace buildcheck::testing {
namespace {

/// Writes rc files full of the syntax and nesting that Bazel allows. Every --copt has a value of its own.
class RcWriter {
 public:
  explicit RcWriter(unsigned seed) : random_(seed) {}

  std::string file(const std::string& import = "") {
    std::string text = "build:c0 --copt=vc0\nbuild:c1 --copt=vc1\ncommon:c2 --copt=vc2\n";
    for (int line = 0; line < 14; ++line) {
      if (line == 7) text += import;
      const auto config = random_() % 7;
      text += pick({"build", "build", " common", "always", "test"}) + (config < 3    ? say(":c{}", config)
                                                                       : config == 3 ? ":linux"
                                                                                     : "");
      for (auto count = 1 + random_() % 3; count > 0; --count)
        text += pick({" ", "\t", " \\\n  ", " \\\r\n"}) + option(config);
      text += pick({"\n", "\r\n", " # --copt=vno\n", "#x\n", "\n\n# a \\\nbuild --copt=vno\n"});
    }
    return text;
  }

 private:
  std::string pick(const Words& choices) { return choices[random_() % choices.size()]; }

  std::string option(std::size_t config) {
    // A config only leads to a later one, so there is no cycle.
    if (random_() % 12 == 0 && config != 2)
      return say("--config{}c{}", config > 3 ? pick({"=", " "}) : "=",
                 config < 2 ? config + 1 : random_() % 3);
    const Words forms{"--copt=v{}",        "--copt v{}",        R"("--copt=v{}")", R"(--copt='v{}#q')",
                      R"(--copt=v"{}"\#)", R"(--copt='v{}\x')", R"(--copt "" v{})"};
    return replace_all(pick(forms), "{}", std::to_string(++count_));
  }

  std::mt19937 random_;
  int count_ = 0;
};

class RealBazel : public RealMachine {
 protected:
  void SetUp() override {
    const char* const chosen = std::getenv("BUILDCHECK_TEST_BAZEL");
    if (chosen == nullptr || !std::filesystem::exists(chosen))
      GTEST_SKIP() << "set BUILDCHECK_TEST_BAZEL to a Bazel 7";
    // conda's Bazel has its Java beside it.
    bazel = say("cd work && HOME={} PATH={}:$PATH {} --output_user_root={} --nosystem_rc", at("home"),
                std::filesystem::path(chosen).parent_path().string(), chosen, at("output"));
    write("work/WORKSPACE", "");
  }

  void TearDown() override {
    if (!bazel.empty()) shell(say("{} --ignore_all_rc_files shutdown; chmod -R u+w {}", bazel, at("output")));
  }

  Words our_copts(const Words& command) const {
    const auto host = make_native_host(std::chrono::seconds(1));
    const Path workspace(at("work"), Dialect::posix);
    Variables variables = Variables::none(*host);
    variables.set("HOME", {at("home")});
    std::vector<Setting> words{{"bazel"}, {"--nosystem_rc"}};
    for (const auto& word : command) words.push_back({word});
    const auto invocation =
        read_bazel_invocation({*host, workspace, workspace, false}, variables, words, {}, {});
    EXPECT_TRUE(invocation.faults.empty());
    Words values;
    for (const auto& setting : invocation.all("copt")) values.push_back(setting.value);
    return values;
  }

  std::string bazel;
};

Words first_groups(const char* pattern, const std::string& text) {
  Words found;
  for (const auto& match : Pattern(pattern).find_all(text)) found.push_back(match.groups[0]);
  return found;
}

TEST_F(RealBazel, AnnouncesAndUsesTheOptionsThatWeRead) {
  for (unsigned seed = 1; seed <= 12; ++seed) {
    RcWriter writer(seed);
    write("work/.bazelrc",
          "build --noenable_bzlmod --experimental_repository_disable_download "
          "--enable_platform_specific_config\n" +
              writer.file("try-import %workspace%/missing\nimport %workspace%/imported\n"));
    write("work/imported", writer.file());
    write("home/.bazelrc", writer.file());
    const Words command{"--bazelrc=" + write("named", writer.file()), "build", say("--config=c{}", seed % 3)};
    const Words ours = our_copts(command);

    const RunOutput build =
        shell(say("{} {} --announce_rc --build_event_json_file={}", bazel, join(command), at("events")));
    ASSERT_TRUE(build.succeeded()) << build.err;
    const Words announced = first_groups(R"(--copt[= ](v\S+))", build.err);
    EXPECT_EQ(std::set(announced.begin(), announced.end()), std::set(ours.begin(), ours.end()))
        << "seed " << seed;

    // The announcement is grouped by file, and leaves out repeats. The build's events have the order.
    const Words effective = first_groups(R"("cmdLine":\[(.*?)\])", read_file(at("events")));
    ASSERT_EQ(effective.size(), 1);
    EXPECT_EQ(first_groups(R"(--copt(?:=|\\u003d)([^"]+))", effective[0]), ours) << "seed " << seed;
  }
}

}  // namespace
}  // namespace buildcheck::testing
