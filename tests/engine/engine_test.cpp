#include <latch>

#include "host/shared_host.hpp"
#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

class Engine : public RocmBuilder {
 protected:
  /// A host on which fixes are tried, which asks the most questions.
  Engine() { host.add_program("/usr/bin/gcc", gcc({15, 1, 0})); }

  Judgement judge_through(Host& shared) {
    return judge(resolve(shared, choose_subject(shared, projects, "", ""), {}), make_registry(projects), {});
  }

  /// The questions that reach the host while `action` runs, sorted.
  template <class Action>
  Words questions_of(Action action) {
    const auto before = std::ssize(host.questions());
    action();
    Words asked = host.questions();
    asked.erase(asked.begin(), asked.begin() + before);
    std::ranges::sort(asked);
    return asked;
  }

  std::string statuses(const Registry& registry) {
    Words shown;
    for (const auto& outcome : judge(build(), registry, selection).outcomes)
      shown.push_back(say("{}={}", outcome.id, name_of(outcome.finding.status)));
    return join(shown);
  }
};

Check stub(const std::string& id, Status status, const Words& prerequisites = {}) {
  return {.id = id, .prerequisites = prerequisites, .run = [status](const Build&) {
            return Finding{.status = status};
          }};
}

TEST_F(Engine, TwoRunsAskTheSameQuestionsEachOnce) {
  const auto one_run = [&] {
    SharedHost shared(host);
    judge_through(shared);
  };
  const Words first = questions_of(one_run);
  EXPECT_THAT(first, Contains(::testing::StartsWith("run /usr/bin/gcc")));
  EXPECT_EQ(std::ranges::adjacent_find(first), first.end());
  EXPECT_EQ(questions_of(one_run), first);
}

TEST_F(Engine, JudgingTwiceAsksNothingNew) {
  SharedHost shared(host);
  EXPECT_EQ(judge_through(shared).verdict, Verdict::blocked);
  EXPECT_THAT(questions_of([&] { judge_through(shared); }), IsEmpty());
}

TEST_F(Engine, ChecksRunSideBySideAndAreReportedInOrder) {
  std::latch both(2);
  const auto meet = [&](const Build&) {
    both.arrive_and_wait();
    return Finding{};
  };
  EXPECT_EQ(statuses({{.id = "z", .run = meet}, {.id = "a", .run = meet}}), "z=pass a=pass");
}

TEST_F(Engine, ACheckThatThrowsIsAnErrorOfItsOwn) {
  const Registry registry{
      {.id = "a", .run = [](const Build&) -> Finding { throw std::out_of_range("oops"); }},
      stub("b", Status::pass, {"a"}),
      stub("c", Status::pass)};
  EXPECT_EQ(statuses(registry), "a=error b=skip c=pass");
  EXPECT_EQ(judge(build(), registry, {}).verdict, Verdict::undetermined);
}

TEST_F(Engine, ASkipNamesTheFirstCause) {
  const Registry registry{stub("a", Status::fail), stub("b", Status::pass, {"a"}),
                          stub("c", Status::pass, {"b"})};
  EXPECT_EQ(judge(build(), registry, {}).outcomes.at(2).finding.summary, "Needs a");
}

TEST_F(Engine, OnlyPullsInPrerequisitesAndSkipWins) {
  const Registry registry{stub("a.1", Status::warn), stub("b.1", Status::pass, {"a.1"}),
                          stub("b.2", Status::pass), stub("c.1", Status::fail)};
  selection = {.only = {"b.*"}, .skip = {"?.2"}};
  EXPECT_EQ(statuses(registry), "a.1=warn b.1=pass b.2=skip c.1=skip");
  EXPECT_EQ(judge(build(), registry, selection).verdict, Verdict::ready);
  selection.is_strict = true;
  EXPECT_EQ(judge(build(), registry, selection).verdict, Verdict::blocked);
}

TEST_F(Engine, SkippingAFailedPrerequisiteIsNotReady) {
  const Registry registry{stub("a", Status::fail), stub("b", Status::pass, {"a"})};
  EXPECT_EQ(judge(build(), registry, {.skip = {"a"}}).verdict, Verdict::undetermined);
}

TEST_F(Engine, AnImageIsNotJudgedByItsMachine) {
  selection.is_image = true;
  EXPECT_THAT(ids_with({"skip"}), ElementsAre("rocm.device", "cpu.features", "cpu.flags", "system.memory",
                                              "system.disk", "system.open-files"));
}

TEST_F(Engine, AHungOrCrashingProgramAffectsOnlyItsOwnChecks) {
  host.add_program("/usr/bin/gcc", gcc({14, 2, 0}));
  for (const auto& behaviour : {hangs(), crashes()}) {
    host.add_program("/usr/bin/python3", behaviour);
    EXPECT_THAT(ids_with({"warn", "fail", "error", "skip"}),
                ElementsAre("python.version", "python.libstdcxx"));
    EXPECT_THAT(check("python.version"), is("error"));
  }
}

TEST(Registry, IdsAreUniqueAndPrerequisitesComeFirst) {
  Words seen;
  for (const auto& check : make_registry(builtin_projects())) {
    EXPECT_THAT(seen, AllOf(Not(Contains(check.id)), ::testing::IsSupersetOf(check.prerequisites)))
        << check.id;
    EXPECT_THAT(check.question, HasSubstr("?")) << check.id;
    seen.push_back(check.id);
  }
}

}  // namespace
}  // namespace buildcheck::testing
