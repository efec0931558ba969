// The cache never changes a verdict.

#include "promises/clone.hpp"

namespace buildcheck::testing {
namespace {

using ChangingHost = Clone;

TEST_F(ChangingHost, TheCachedAndTheUncachedReportAgreeAfterEachChange) {
  write("clone/.buildcheck.toml", R"(target = 'cmake'
[[check]]
id = 'site.asked'
kind = 'compile'
code = '#include <outer.h>'
)");
  write("far/outer.h",
        "#define HAS(name) __has_include(name)\n#if !HAS(<lib/deep/asked.h>)\n#error "
        "absent\n#endif\n#include <lib/used.h>\n");
  for (const char* name : {"far/lib/used.h", "far/lib/deep/asked.h", "near/lib/deep/other.h"})
    write(name, "");
  // Each is a fault and its cure, so that the cache is full when the next fault comes.
  const std::vector<std::pair<std::string, std::string>> changes{
      {"rm far/lib/deep/asked.h", "touch far/lib/deep/asked.h"},
      {"mv far/lib/deep far/lib/gone", "mv far/lib/gone far/lib/deep"},
      {"echo wrong > far/lib/used.h", ": > far/lib/used.h"},
      {"echo wrong > near/lib/used.h", "rm near/lib/used.h"},
      {"echo wrong > near/vector", "rm near/vector"},
      {"ln -s /bin/false bin/as", "rm bin/as"},
      {"echo 'ulimit -f 10' > limits", ": > limits"},
      {"echo 'umask 0177' > limits", ": > limits"}};
  write("limits", "");
  const std::string before = say(". ../limits; CPATH={}:{}", at("near"), at("far"));
  std::vector order = changes;
  std::ranges::shuffle(order, random);
  for (const auto& [fault, cure] : order) {
    for (const auto& change : {fault, cure}) {
      shell(change);
      EXPECT_EQ(statuses("--only site.asked", before), statuses("--only site.asked --no-cache", before))
          << change;
    }
    ASSERT_EQ(statuses("--only site.asked", before).at("site.asked"), "pass") << cure;
  }
}

}  // namespace
}  // namespace buildcheck::testing
