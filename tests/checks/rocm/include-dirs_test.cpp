#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

using RocmIncludeDirs = RocmBuilder;

TEST_F(RocmIncludeDirs, ClangsVersionMustBeListed) {
  EXPECT_THAT(check("rocm.include-dirs"), is("absent"));
  host.add_file("third_party/gpus/rocm_configure.bzl",
                "\n    inc_dirs.append(rocm_toolkit_path + \"/llvm/lib/clang/15.0.0/include\")\n");
  host.add_folder("/opt/rocm/llvm/lib/clang/16.0.0/include");
  EXPECT_THAT(check("rocm.include-dirs"),
              AllOf(is("fail", "Clang 16.0.0"), offers("2{p;s|/clang/[0-9.]*/|/clang/16.0.0/|}")));
  add_to_file("third_party/gpus/rocm_configure.bzl", "\"/llvm/lib/clang/16.0.0/include\"");
  EXPECT_THAT(check("rocm.include-dirs"), is("pass"));
}

}  // namespace
}  // namespace buildcheck::testing
