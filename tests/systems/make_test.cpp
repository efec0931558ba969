#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

class OwnMakefile : public ProjectBuilder {
 protected:
  OwnMakefile() { host.add_file("Makefile", "all:\n"); }
};

TEST_F(OwnMakefile, AFlagIsRemovedWhereMakeTakesItFrom) {
  EXPECT_THAT(cli({"--", "make", "CFLAGS=-O2 -march=znver5"}).out,
              AllOf(HasSubstr("(tried: the check passes)"), Not(HasSubstr("export CFLAGS"))));
  host.set_variable("CFLAGS", "-O2 -march=znver5");
  EXPECT_THAT(cli({"--", "make"}).out, HasSubstr("export CFLAGS=-O2"));
}

}  // namespace
}  // namespace buildcheck::testing
