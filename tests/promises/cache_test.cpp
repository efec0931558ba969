// The cache never changes a verdict.

#include <linux/posix_acl.h>
#include <linux/posix_acl_xattr.h>
#include <sys/xattr.h>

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
        "absent\n#endif\n#include <lib/used.h>\n#include <lib/middle.h>\n");
  write("far/lib/middle.h", "#include \"extra/last.h\"\n");
  for (const char* name : {"far/extra/last.h", "far/lib/extra/other.h", "far/lib/used.h",
                           "far/lib/deep/asked.h", "near/lib/deep/other.h"})
    write(name, "");
  // Each is a fault and its cure, so that the cache is full when the next fault comes.
  const std::vector<std::pair<std::string, std::string>> changes{
      {"rm far/lib/deep/asked.h", "touch far/lib/deep/asked.h"},
      {"mv far/lib/deep far/lib/gone", "mv far/lib/gone far/lib/deep"},
      {"echo wrong > far/lib/used.h", ": > far/lib/used.h"},
      {"echo wrong > near/lib/used.h", "rm near/lib/used.h"},
      {"echo wrong > near/vector", "rm near/vector"},
      {"echo wrong > far/lib/extra/last.h", "rm far/lib/extra/last.h"},
      {"ln -s /bin/false bin/as", "rm bin/as"},
      {"ln -s as bin/as", "rm bin/as"},
      {"ln -s vector near/vector", "rm near/vector"},
      {"mv near kept; ln -s near near", "rm near; mv kept near"},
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

TEST_F(ChangingHost, ALibraryThatALinkedOneNeedsMayGo) {
  ASSERT_TRUE(
      shell(say("mkdir deep; echo 'int f(){} return 0; {}' | gcc -xc -shared -fPIC - -o deep/libg.so && "
                "echo 'int f(); int g(){} return f(); {}' | gcc -xc -shared -fPIC - -o libf.so -Ldeep -lg "
                "-Wl,-rpath,{}",
                "{", "}", "{", "}", at("deep")))
          .succeeded());
  const std::string before = say("sleep 0.1; LDFLAGS='-L{} -Wl,--no-as-needed -lf'", at("."));
  ASSERT_EQ(statuses("--target cmake", before).at("compiler.flags"), "pass");
  shell("rm deep/libg.so");
  EXPECT_EQ(statuses("--target cmake", before).at("compiler.flags"), "fail");
}

TEST_F(ChangingHost, AMacroOfASitesCheckMayNameTheHeaderThatIsAskedAbout) {
  write(
      "own.toml",
      "[[check]]\nid = 'site.a'\nkind = 'compile'\ncode = '#include <asks.h>'\nflags = ['-DNAME=<x/y.h>']\n");
  write("far/asks.h", "#if __has_include(NAME)\n#error there\n#endif\n");
  write("far/x/other.h", "");
  const auto status = [&] {
    return statuses("--target cmake --config ../own.toml", "sleep 0.1; CPATH=" + at("far")).at("site.a");
  };
  ASSERT_EQ(status(), "pass");
  write("far/x/y.h", "");
  EXPECT_EQ(status(), "fail");
}

TEST_F(ChangingHost, FillingTheCacheFitsALimitOnAddressSpace) {
  // The sanitized program is not static, and reserves far more than any limit.
  EXPECT_EQ(statuses("--target cmake", BUILDCHECK_IS_STATIC ? "ulimit -v 250000;" : "").at("compiler.works"),
            "pass");
}

TEST_F(ChangingHost, ALinkThatLedNowhereMayComeToHideAHeader) {
  shell("mkdir near store; ln -s ../store/header near/features.h");
  const std::string before = "sleep 0.1; CPATH=" + at("near");
  ASSERT_EQ(statuses("--target cmake", before).at("compiler.works"), "pass");
  write("store/header", "#error hidden\n");
  EXPECT_EQ(statuses("--target cmake", before).at("compiler.works"), "fail");
}

TEST_F(ChangingHost, ALinkOnTheWayToASystemHeaderMayBeTurned) {
  write("clone/.buildcheck.toml",
        "target = 'cmake'\n[[check]]\nid = 'site.linked'\nkind = 'compile'\n"
        "code = '#include <vendor/library/api.h>'\n");
  write("v1/api.h", "");
  write("v2/api.h", "wrong");
  shell("mkdir -p prefix/include/vendor && ln -s \"$PWD/v1\" prefix/include/vendor/library");
  const std::string before = say("CXX=g++ CPLUS_INCLUDE_PATH={}", at("prefix/include"));
  for (int run = 0; run < 2; ++run)
    ASSERT_EQ(statuses("--only site.linked", before).at("site.linked"), "pass");
  shell("ln -sfn \"$PWD/v2\" prefix/include/vendor/library");
  EXPECT_EQ(statuses("--only site.linked", before).at("site.linked"), "fail");
}

TEST_F(ChangingHost, AHeaderThatIsAskedAboutMayHaveAnyName) {
  write("clone/.buildcheck.toml",
        "target = 'cmake'\n[[check]]\nid = 'site.a'\nkind = 'compile'\ncode = '#include <outer.h>'\n");
  write("far/outer.h",
        "#define QUOTED(x) #x\n#if __has_include(<s/a b@ö.h>) || "
        "__has_include(QUOTED(s/b.h))\n#error\n#endif\n");
  write("far/s/other.h", "");
  const auto status = [&] { return statuses("--only site.a", "sleep 0.1; CPATH=" + at("far")).at("site.a"); };
  for (const char* name : {"far/s/a b@ö.h", "far/s/b.h"}) {
    ASSERT_EQ(status(), "pass");
    const std::string file = write(name, "");
    EXPECT_EQ(status(), "fail") << name;
    std::filesystem::remove(file);
  }
}

TEST_F(ChangingHost, AToolchainMayGainAFolderThatItsDriverDidNotName) {
  ASSERT_TRUE(shell(R"-(own=$(dirname "$(gcc -print-libgcc-file-name)"); copy=tools${own#/usr}
mkdir -p tools/bin "$copy"; cp -L /usr/bin/gcc /usr/bin/g++ tools/bin; ln -s /usr/include tools/include
for file in "$own"/* "$(gcc -print-prog-name=cc1)" "$(gcc -print-prog-name=cc1plus)"; do ln -sf "$(readlink -f "$file")" "$copy/${file##*/}"; done)-")
                  .succeeded());
  const std::string before = say("sleep 0.1; CC={} CXX={}", at("tools/bin/gcc"), at("tools/bin/g++"));
  ASSERT_EQ(statuses("--target cmake", before).at("compiler.works"), "pass");
  shell("folder=tools/$(gcc -dumpmachine)/bin; mkdir -p $folder; cp /bin/false $folder/ld");
  EXPECT_EQ(statuses("--target cmake", before).at("compiler.works"), "fail");
}

TEST_F(ChangingHost, CodeThatPythonRunsAsItStartsMayReadAnyFile) {
  write("clone/.buildcheck.toml",
        "target = 'cmake'\n[[check]]\nid = 'site.a'\nkind = 'module'\nmodule = 'own'\n");
  write("extra/own.py", "");
  ASSERT_TRUE(shell("/usr/bin/python3 -m venv --without-pip venv").succeeded());
  shell(say(
      R"-(for folder in venv/lib/*/site-packages; do echo "import sys; sys.path.append(open('{}').read())" > $folder/a.pth; done)-",
      at("choice")));
  const auto status = [&] {
    return statuses("--only site.a", say("sleep 0.1; PATH={}:$PATH", at("venv/bin"))).at("site.a");
  };
  write("choice", at("extra"));
  ASSERT_EQ(status(), "pass");
  write("choice", "/none");
  EXPECT_EQ(status(), "fail");
}

TEST_F(ChangingHost, AnEditableInstallMayChangeItsVersion) {
  write("clone/.buildcheck.toml",
        "target = 'cmake'\n[[check]]\nid = 'site.a'\nkind = 'module'\nmodule = 'own'\nversion = '>=2'\n");
  const auto status = [&] {
    return statuses("--only site.a", "sleep 0.1; PATH=/usr/bin PYTHONPATH=" + at("extra")).at("site.a");
  };
  write("extra/own.egg-info/PKG-INFO", "Name: own\nVersion: 2.0\n");
  ASSERT_EQ(status(), "pass");
  write("extra/own.egg-info/PKG-INFO", "Name: own\nVersion: 1.0\n");
  EXPECT_EQ(status(), "fail");
}

TEST_F(ChangingHost, ClangsConfigFileMayIncludeAnother) {
  ASSERT_TRUE(shell(R"-(real=$(readlink -f "$(command -v clang)"); mkdir -p tools/bin tools/lib
cp "$real" tools/bin/clang; ln -s clang tools/bin/own-clang++; ln -s "${real%/*}"/../lib/* tools/lib)-")
                  .succeeded());
  for (const char* name : {"own-clang++.cfg", "own.cfg", "clang++.cfg"})
    write(say("tools/bin/{}", name), '@' + at("etc/common.cfg"));
  write("etc/common.cfg", "-O1\n");
  const std::string before = "sleep 0.1; CXX=" + at("tools/bin/own-clang++");
  ASSERT_EQ(statuses("--target cmake", before).at("compiler.works"), "pass");
  write("etc/common.cfg", "-fno-such-flag\n");
  EXPECT_NE(statuses("--target cmake", before).at("compiler.works"), "pass");
}

TEST_F(ChangingHost, TheUserMayLoseTheRightToReadAHeader) {
  if (shell("id -u").out != "0\n") GTEST_SKIP() << "only root can give a right up";
  write("near/vector", "#include_next <vector>\n");
  shell("chmod 0 near/vector");
  const std::string before = "sleep 0.1; CPATH=" + at("near");
  ASSERT_EQ(statuses("--target cmake", before).at("compiler.works"), "pass");
  EXPECT_EQ(statuses("--target cmake", before + " setpriv --bounding-set=-all --inh-caps=-all")
                .at("compiler.works"),
            "fail");
}

TEST_F(ChangingHost, WhateverFileAProgramLookedAtCounts) {
  write("clone/CMakeLists.txt", "cmake_minimum_required(VERSION 3.16)\nproject(a C CXX)\n");
  shell("mkdir near; cp /bin/false bin/ld; chmod -x bin/ld");
  const std::string before = "sleep 0.1; CC=gcc CXX=g++ CPLUS_INCLUDE_PATH=" + at("near");
  for (const auto& [fault, cure] :
       {std::pair{"chmod +x bin/ld", "chmod -x bin/ld"}, {"echo '#error' > near/vector", "rm near/vector"}}) {
    ASSERT_EQ(statuses("-- cmake -B out", before).at("compiler.works"), "pass");
    shell(fault);
    EXPECT_EQ(statuses("-- cmake -B out", before).at("compiler.works"), "fail") << fault;
    shell(cure);
  }
}

TEST_F(ChangingHost, AHeaderThatAFindModulesTestReadsMayBreak) {
  write("clone/CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.16)\nproject(a C)\nfind_package(OpenMP REQUIRED)\n");
  write("own/omp.h",
        "#define GLUED(name) <deep/name.h>\n#if __has_include(GLUED(part))\n#error\n#endif\n#include_next "
        "<omp.h>\n");
  write("own/deep/other.h", "");
  const auto status = [&] {
    return statuses("--only cmake.packages -- cmake -B out", "sleep 0.1; CC=gcc CPATH=" + at("own"))
        .at("cmake.packages");
  };
  ASSERT_EQ(status(), "pass");
  ASSERT_TRUE(shell("grep -q '@answer' .cache/buildcheck/*").succeeded());
  write("own/deep/part.h", "");
  EXPECT_EQ(status(), "fail");
}

TEST_F(ChangingHost, ALinkMayBeTurnedToAnotherNameOfTheSameProgram) {
  ASSERT_TRUE(shell(R"-(own=$(dirname "$(gcc -print-libgcc-file-name)"); copy=${own#/usr}
mkdir -p a/bin "a$copy"; cp -L /usr/bin/gcc a/bin; ln -s "$own"/* "a$copy"; ln -sf "$(gcc -print-prog-name=cc1)" "a$copy"
cp -al a b; rm "b$copy/cc1"; ln -s "$PWD/a/bin/gcc" current; ln -s ../current bin/cc)-")
                  .succeeded());
  write("clone/CMakeLists.txt", "cmake_minimum_required(VERSION 3.16)\nproject(a C)\n");
  ASSERT_EQ(buildcheck("--target cmake", "sleep 0.1;").exit_code, 0);
  shell("ln -sfn \"$PWD/b/bin/gcc\" current");
  EXPECT_EQ(buildcheck("--target cmake").exit_code, 1);
}

TEST_F(ChangingHost, AProgramThatWasPassedOverMayGainItsLoader) {
  write("fails.c", "int main() { return 1; }");
  ASSERT_TRUE(shell("gcc fails.c -o bin/as -Wl,--dynamic-linker=" + at("loader")).succeeded());
  ASSERT_EQ(statuses("--target cmake", "sleep 0.1;").at("compiler.works"), "pass");
  shell("ln -s $(ldd /bin/sh | grep -o '/[^ ]*/ld-linux[^ ]*') loader");
  EXPECT_EQ(statuses("--target cmake").at("compiler.works"), "fail");
}

TEST_F(ChangingHost, AFindModuleMayAskForTheKernelsRelease) {
  write("modules/FindQuill.cmake",
        "if(CMAKE_HOST_SYSTEM_VERSION VERSION_GREATER 3)\nset(Quill_FOUND TRUE)\nendif()\n");
  write("clone/CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.16)\nproject(a NONE)\nfind_package(Quill)\nif(NOT "
        "Quill_FOUND)\nmessage(FATAL_ERROR old)\nendif()\n");
  const std::string command = "-- cmake -B out -DCMAKE_MODULE_PATH=" + at("modules");
  ASSERT_EQ(buildcheck(command, "sleep 0.1;").exit_code, 0);
  EXPECT_EQ(buildcheck(command, "setarch --uname-2.6").exit_code, 1);
}

/// Sets an access control list, as setfacl would. Each entry is a tag, the rights and a user.
bool set_access_list(const std::string& folder, const char* kind,
                     const std::vector<posix_acl_xattr_entry>& entries) {
  std::string list("\2\0\0\0", 4);
  list.append(reinterpret_cast<const char*>(entries.data()), entries.size() * sizeof(entries[0]));
  return ::setxattr(folder.c_str(), say("system.posix_acl_{}", kind).c_str(), list.data(), list.size(), 0) ==
         0;
}

class OrdinaryUser : public Clone {
 protected:
  static constexpr std::uint32_t nobody = 65534;

  OrdinaryUser() {
    write("clone/CMakeLists.txt",
          "cmake_minimum_required(VERSION 3.16)\nproject(a C)\nfind_path(INK ink REQUIRED)\n");
    shell(say("mkdir -p opt/include/ink .cache; cp {} own; chmod -R a+rX .; chown nobody tmp .cache",
              BUILDCHECK_PROGRAM));
  }

  int exit_code(const std::string& options = "") const {
    const std::string as_nobody =
        is_root ? say("setpriv --reuid {} --regid {} --clear-groups", nobody, nobody) : "";
    return shell(say("sleep 0.1; cd clone; TMPDIR={} {} ../own {} -- cmake -B ../tmp/out "
                     "-DCMAKE_PREFIX_PATH={}",
                     at("tmp"), as_nobody, options, at("opt")))
        .exit_code;
  }

  const bool is_root = ::geteuid() == 0;
};

TEST_F(OrdinaryUser, AFolderMayBeTakenAway) {
  ASSERT_EQ(exit_code(), 0);
  // Such a list leaves the folder's mode as it was. It cannot shut out the owner.
  const bool is_listed =
      is_root &&
      set_access_list(
          at("opt/include/ink"), "access",
          {{ACL_USER_OBJ, 7}, {ACL_USER, 0, nobody}, {ACL_GROUP_OBJ, 5}, {ACL_MASK, 5}, {ACL_OTHER, 5}});
  if (!is_listed) shell("chmod 0 opt/include/ink");
  EXPECT_EQ(exit_code(), 1);
  shell("rmdir opt/include/ink");
}

TEST_F(OrdinaryUser, TheTemporaryFoldersDefaultListDoesNotMatter) {
  set_access_list(at("tmp"), "default", {{ACL_USER_OBJ, 6}, {ACL_GROUP_OBJ, 4}, {ACL_OTHER, 4}});
  EXPECT_EQ(exit_code("--no-cache"), 0);
}

TEST_F(ChangingHost, AWrapperMayDoMoreWithAFolderThanReadIt) {
  const std::map<std::string, std::string> changes{
      {R"(mkdir(OWN "/job", 0700) || rmdir(OWN "/job"))", "rmdir own"},
      {R"(stat(OWN, &status) || (status.st_mode & S_IWOTH))", "chmod 777 own"},
      {R"(flock(open(OWN, O_RDONLY), LOCK_SH | LOCK_NB))", "exec 9< own; flock 9"}};
  for (const auto& [failure, change] : changes) {
    write("wrapper.c",
          say("int main(int count, char** words) {} struct stat status; words[0] = \"/usr/bin/g++\"; "
              "return ({}) || execv(words[0], words); {}",
              "{", failure, "}"));
    ASSERT_TRUE(
        shell(
            say("rm -rf own; mkdir -m 755 own; gcc -include sys/stat.h -include sys/file.h -include unistd.h "
                "-DOWN='\"{}\"' wrapper.c -o bin/g++",
                at("own")))
            .succeeded());
    const std::string compiler = "CXX=" + at("bin/g++");
    write("clone/CMakeLists.txt", "project(a CXX)\n");
    ASSERT_EQ(statuses("--target cmake", "sleep 0.1;" + compiler).at("compiler.works"), "pass") << failure;
    EXPECT_NE(
        statuses("--target cmake", say("cd ..; {}; cd clone; {}", change, compiler)).at("compiler.works"),
        "pass")
        << failure;
  }
}

TEST_F(ChangingHost, AnAnswerIsNotUsedUnderAnotherPersonalityOrPriority) {
  const auto entries_after = [&](const std::string& start) {
    statuses("--target cmake --only compiler.works", "sleep 0.1; " + start);
    return lines(shell("ls .cache/buildcheck").out).size();
  };
  std::size_t entries = entries_after("");
  ASSERT_EQ(entries_after(""), entries);
  for (const char* start : {"nice -n 1", "setarch linux32"}) {
    const std::size_t before = std::exchange(entries, entries_after(start));
    EXPECT_GT(entries, before) << start;
  }
}

TEST_F(ChangingHost, APassingFaultOfAProgramThatCmakeStartsIsNotKept) {
  write("clone/CMakeLists.txt",
        "project(a NONE)\nfind_package(PkgConfig)\npkg_check_modules(Q "
        "quill)\nif(Q_FOUND)\nmessage(FATAL_ERROR no)\nendif()\n");
  write("pc/quill.pc", "Name: quill\nDescription: a\nVersion: 1\n");
  shell("cp \"$(command -v pkg-config)\" bin/pkg-config");
  const std::string before = "sleep 0.1; PKG_CONFIG_PATH=" + at("pc");
  ASSERT_EQ(statuses("-- cmake -B out", "exec 9>> ../bin/pkg-config;" + before).at("cmake.refusals"), "pass");
  EXPECT_EQ(statuses("-- cmake -B out", before).at("cmake.refusals"), "fail");
}

TEST_F(ChangingHost, ACallerMayBlockSignals) {
  EXPECT_EQ(statuses("--target cmake --no-cache", "env --block-signal").at("compiler.works"), "pass");
}

}  // namespace
}  // namespace buildcheck::testing
