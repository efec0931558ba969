#include "buildcheck/target/packages.hpp"
#include "support/builder.hpp"
#include "support/fake_cuda.hpp"
#include "systems/bazel/system.hpp"

namespace buildcheck::testing {
namespace {

using Targets = Builder;

std::string refusal_of(const std::string& rows) {
  const std::string text = "[project]\ndefault_release = '1.0'\n" + rows;
  try {
    refuse_unfit_rows(parse_project(text, "site.toml"));
  } catch (const UsageError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(TargetFile, AFaultIsNamedWithItsLine) {
  EXPECT_EQ(refusal_of("[[tool]]\nnmae = 'git'"),
            "site.toml:4: 'nmae' is not a known key; did you mean 'name'?");
  EXPECT_THAT(refusal_of("[[tool]]\nwhen.release = 'new'"),
              HasSubstr("site.toml:4: 'release' takes a range"));
  EXPECT_THAT(refusal_of("[[tool]]\nstatus = 'bad'"), HasSubstr("must be pass, note, warn or fail"));
  EXPECT_THAT(refusal_of("[[check]]\npattern = '('"), HasSubstr("not a regular expression"));
  EXPECT_THAT(refusal_of("[[tool"), HasSubstr("site.toml:3"));
}

TEST(TargetFile, AKindOfRowThatNothingReadsIsRefused) {
  EXPECT_THAT(refusal_of("[[bazle]]\npin = '7'"), HasSubstr("did you mean 'bazel'?"));
  EXPECT_THAT(refusal_of("[[cmake]]\nminimun = '3'"), HasSubstr("did you mean 'minimum'?"));
  EXPECT_THAT(refusal_of("target = [{ name = 'a', system = 'scons' }]"),
              HasSubstr("no build system 'scons'"));
}

TEST(TargetFile, AReaderMustExist) {
  EXPECT_THAT(refusal_of("readers = ['tea_leaves']"),
              HasSubstr("site.toml:3: 'readers' must name files of readers/"));
}

TEST(TargetFile, EachBuiltInOneIsSound) {
  for (const auto& project : builtin_projects()) EXPECT_NO_THROW(refuse_unfit_rows(project)) << project.name;
}

TEST_F(Targets, EveryReleaseOfEveryTargetIsJudgedWithoutAnError) {
  host.remove("/src/tf/configure.py");
  install_rocm();
  install_cuda(host, "/usr/local/cuda");
  const Registry registry = make_registry(projects);
  for (const auto& project : projects) {
    for (const auto& named : project.targets) {
      for (const auto& release : project.releases.empty() ? std::vector<Version>(1) : project.releases) {
        target = project.releases.empty() ? named.name : say("{}@{}", named.name, release);
        const Build planned = build();
        // Some targets came later than the project's first release.
        const bool can_be_built = !has(planned.needs.platform_obstacles, Status::fail, &Obstacle::status);
        EXPECT_TRUE(!uses_bazel(planned) || bazel_of(planned).faults.empty() || !can_be_built) << target;
        for (const auto& outcome : evaluate(planned, registry, ids_of(registry))) {
          EXPECT_NE(outcome.finding.status, Status::error)
              << target << ' ' << outcome.id << ": " << outcome.finding.summary;
          EXPECT_FALSE(is_problem(outcome.finding.status) && outcome.finding.fixes.empty())
              << target << ' ' << outcome.id;
        }
      }
    }
  }
}

TEST_F(Targets, ASoundHostOfEachEraHasNoProblem) {
  for (const char* release : {"1.12.0", "2.4.0", "2.8.0", "2.12.0", "2.14.0", "2.17.0", "2.18.0", "2.20.0"}) {
    check_out(release);
    EXPECT_THAT(ids_with({"warn", "fail", "error", "skip"}), IsEmpty()) << release;
  }
}

TEST_F(Targets, TheCheckoutIsFoundFromAFolderInside) {
  host.add_file("third_party/xla/WORKSPACE");
  host.edit_machine().working_folder = host.path("third_party/xla");
  EXPECT_EQ(report().source, "/src/tf");
}

TEST_F(Targets, AnotherRepositorysFilesAreNotRead) {
  host.add_file("/src/other/.bazelversion", "5.4.0\n");
  host.add_file("/src/other/.bazelrc", "build --config=nowhere\n");
  host.edit_machine().working_folder = host.path("/src/other");
  target = "tensorflow";
  EXPECT_THAT(ids_with({"warn", "fail"}), IsEmpty());
  EXPECT_EQ(report().release_from, "default");
}

TEST_F(RocmBuilder, TheRcFilesNameTheTargetAndItsDocumentedCommand) {
  EXPECT_EQ(report().target, "tensorflow-rocm");
  EXPECT_THAT(report().command, Contains("--config=rocm"));
  EXPECT_THAT(ids_with({"warn", "fail", "error", "skip"}), IsEmpty());
}

TEST(Packages, EveryRocmComponentHasANameForEachDistribution) {
  std::vector<RocmComponent> components;
  for (const auto& project : builtin_projects()) append(components, all_needs_of(project).rocm.components);
  for (const auto& component : components) {
    if (component.obstacle) continue;
    EXPECT_THAT(packages_for(component.package, PackageManager::pacman), Not(IsEmpty())) << component.name;
    // A key that is not listed would be its own name in conda too.
    EXPECT_THAT(packages_for(component.package, PackageManager::conda), IsEmpty()) << component.name;
  }
}

TEST_F(Targets, FixesUseThisDistributionsPackageManager) {
  check_out("2.12.0");
  host.remove("/usr/include");
  const std::map<std::string, std::string> commands{
      {"ID=linuxmint\nID_LIKE=\"ubuntu debian\"", "sudo apt-get install -y python3.10-dev"},
      {"ID=\"rocky\"\r\nID_LIKE=\"rhel centos fedora\"", "sudo dnf install -y python3.10-devel"},
      {"ID=manjaro\nID_LIKE=arch", "sudo pacman -S --needed python"},
      {"ID='opensuse-leap'\nID_LIKE='suse opensuse'", "sudo zypper install -y python310-devel"},
      {"ID=nixos", "\nconda install -y -c conda-forge python=3.10"}};
  for (const auto& [release, command] : commands) {
    host.add_file("/etc/os-release", release);
    EXPECT_THAT(check("python.headers"), offers(command));
  }
  host.add_file("/etc/os-release", "ID=debian");
  host.edit_machine().is_root = true;
  EXPECT_THAT(check("python.headers"), offers("\napt-get install"));
}

TEST_F(Targets, AnInstallNamesOnlyACompilerThatThisDistributionHas) {
  host.remove("/usr/bin/clang");
  host.remove("/usr/bin/gcc");
  EXPECT_THAT(check("compiler.selected"), offers("apt-get install -y clang-18"));
  host.add_file("/etc/os-release", "ID=debian\nVERSION_ID=\"12\"\n");
  EXPECT_THAT(check("compiler.selected"), AllOf(offers("sudo bash llvm.sh 18"), Not(offers("apt-get"))));
}

TEST_F(Targets, FixesForBazel0DoWithoutRepoEnv) {
  check_out("1.12.0");
  host.add_program("/usr/bin/gcc", gcc({12, 2, 0}));
  host.add_program("/usr/bin/gcc-7", gcc({7, 5, 0}));
  EXPECT_THAT(check("compiler.version"),
              AllOf(offers_tried("--action_env=CC=/usr/bin/gcc-7"), Not(offers("repo_env"))));
}

}  // namespace
}  // namespace buildcheck::testing
