#include "support/builder.hpp"
#include "value/embedded.hpp"

namespace buildcheck::testing {
namespace {

/// Checks of each kind, added to the built-in target file.
class Declared : public Builder {
 protected:
  void declare(const std::string& keys) {
    text_ = say("{}\n[[check]]\nid = 'site.x'\nfix = 'sudo mend it'\n{}",
                embedded_files().at("targets/tensorflow.toml"), keys);
    projects = {parse_project(text_, "site.toml")};
  }
  Seen seen() { return check("site.x"); }

 private:
  std::string text_;
};

TEST_F(Declared, Program) {
  declare("kind = 'program'\nprogram = 'ccache'\nversion = '>=4.6'");
  EXPECT_THAT(seen(), AllOf(is("fail", "not on PATH"), offers("sudo mend it")));
  host.add_program("/usr/bin/ccache", prints("ccache version 4.2.1\n"));
  EXPECT_THAT(seen(), is("fail", "4.2.1, not 4.6 or later"));
  host.add_program("/usr/bin/ccache", prints("ccache\n"));
  EXPECT_THAT(seen(), is("error", "gives no version"));
  host.add_program("/usr/bin/ccache", prints("ccache version 4.10\n"));
  EXPECT_THAT(seen(), is("pass"));
}

TEST_F(Declared, FileWithMacros) {
  declare(
      "kind = 'file'\nfile = '/usr/include/z.h'\nmacros = ['Z_MAJOR', 'Z_MINOR']\nversion = '>=1.3'\nstatus "
      "= 'warn'");
  EXPECT_THAT(seen(), is("warn", "does not exist"));
  host.add_file("/usr/include/z.h", "#define Z_MAJOR 1\n");
  EXPECT_THAT(seen(), is("warn", "does not define Z_MINOR"));
  add_to_file("/usr/include/z.h", "#  define Z_MINOR\t3\r\n");
  EXPECT_THAT(seen(), is("pass", "1.3"));
}

TEST_F(Declared, Variable) {
  declare("kind = 'variable'\nvariable = 'MIRROR'\npattern = '^https:'");
  EXPECT_THAT(seen(), is("fail", "MIRROR is not set"));
  host.set_variable("MIRROR", "http://mirror");
  EXPECT_THAT(seen(), is("fail"));
  add_rc("build --repo_env=MIRROR=https://mirror");
  EXPECT_THAT(seen(), is("pass", ".bazelrc.user:1"));
}

TEST_F(Declared, Module) {
  declare("kind = 'module'\nmodule = 'opt-einsum'\nversion = '>=3.4'");
  EXPECT_THAT(seen(), AllOf(is("fail", "3.3.0"), offers("-m pip install 'opt-einsum>=3.4'")));
  install_python("3.12.3", "/usr", {"opt_einsum-3.4.0"});
  EXPECT_THAT(seen(), is("pass"));
}

TEST_F(Declared, ACompileThatFailsForAnotherReasonIsAnError) {
  declare("kind = 'compile'\ncode = '#error'");
  EXPECT_THAT(seen(), is("fail"));
  declare("kind = 'compile'\ncode = '#error'\npattern = 'ambiguous'");
  EXPECT_THAT(seen(), is("error", "another reason"));
}

TEST_F(Declared, APartOfAPackageIsLookedForAsAFile) {
  declare("kind = 'module'\nmodule = 'google.protobuf'");
  host.add_folder("/usr/lib/python3.12/site-packages/google/api");
  install_python("3.12.3", "/usr", {"numpy-1.26.0"});
  EXPECT_THAT(seen(), is("fail", "no google.protobuf"));
  host.add_folder("/usr/lib/python3.12/site-packages/google/protobuf");
  EXPECT_THAT(seen(), is("pass", "google.protobuf is there"));
  declare("kind = 'module'\nmodule = 'numpy.nosuch'");
  EXPECT_THAT(report().not_judged, Contains(::testing::Field(&NotJudged::what, HasSubstr("numpy.nosuch"))));
}

}  // namespace
}  // namespace buildcheck::testing
