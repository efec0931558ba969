#include "support/builder.hpp"

#include <fstream>
#include <sstream>

#include "cli/run.hpp"
#include "host/replay_host.hpp"
#include "host/shared_host.hpp"
#include "report/censor.hpp"
#include "report/json.hpp"

namespace buildcheck::testing {
namespace {

constexpr const char* project_rc = R"(common --announce_rc
build --enable_platform_specific_config -c opt
build:linux --host_copt=-w
build:nonccl --define=no_nccl_support=true
build:mkl --define=build_with_mkl=true
build:rocm --crosstool_top=@local_config_rocm//crosstool:toolchain --repo_env TF_NEED_ROCM=1
build:cuda --crosstool_top=@local_config_cuda//crosstool:toolchain
build:cuda --@local_config_cuda//cuda:include_cuda_libs=true
build:cuda_wheel --@local_config_cuda//cuda:include_cuda_libs=false
try-import %workspace%/.tf_configure.bazelrc
try-import %workspace%/.bazelrc.user
)";

constexpr const char* configured_for_clang = R"(build --action_env CLANG_COMPILER_PATH="/usr/bin/clang"
build --repo_env=CC=/usr/bin/clang
build --copt=-Wno-gnu-offsetof-extensions
build:opt --copt=-Wno-sign-compare
)";

/// What a sound host has for one release.
struct Kit {
  std::string bazel;
  Version gcc;
  /// Empty if the release is built with GCC.
  Version clang;
  std::string python;
  Words lock_files;
};

const Kit& kit_for(const Version& release) {
  static const std::map<Version, Kit> kits{
      {{1, 12}, {"0.15.0", {7, 5, 0}, {}, "3.6.15"}},
      {{2, 4}, {"3.1.0", {9, 4, 0}, {}, "3.8.10"}},
      {{2, 8}, {"4.2.1", {9, 4, 0}, {}, "3.9.18"}},
      {{2, 12}, {"5.3.0", {11, 4, 0}, {}, "3.10.12"}},
      {{2, 14}, {"6.1.0", {12, 2, 0}, {16, 0, 6}, "3.10.12", {"9", "10", "11"}}},
      {{2, 17}, {"6.5.0", {12, 2, 0}, {17, 0, 6}, "3.11.9", {"9", "10", "11", "12"}}},
      {{2, 18}, {"6.5.0", {13, 2, 0}, {18, 1, 8}, "3.12.3", {"9", "10", "11", "12"}}},
      {{2, 20}, {"7.4.1", {14, 2, 0}, {18, 1, 8}, "3.12.3", {"9", "10", "11", "12", "13"}}}};
  return std::prev(kits.upper_bound(release))->second;
}

/// Two versions' transcripts show what a change does to every report of these tests.
void add_to_transcript(const std::string& text) {
  const char* const folder = std::getenv("BUILDCHECK_TEST_TRANSCRIPT");
  if (folder == nullptr) return;
  const auto* test = ::testing::UnitTest::GetInstance()->current_test_info();
  const std::string name = replace_all(say("{}.{}", test->test_suite_name(), test->name()), "/", "-");
  std::ofstream(say("{}/{}", folder, name), std::ios::app) << text;
}

std::string text_of(const PrintedFix& fix) {
  Words parts{fix.summary};
  for (const auto& [name, value] : fix.env) parts.push_back(say("export {}={}", name, value));
  append(parts, fix.commands);
  if (!fix.remove_flags.empty()) parts.push_back("remove " + join(fix.remove_flags));
  parts.push_back(join(fix.build_flags));
  return join(parts, "\n") + '\n';
}

}  // namespace

std::ostream& operator<<(std::ostream& stream, const Seen& seen) {
  return stream << seen.status << ": " << seen.text << "\nfixes:\n"
                << seen.fixes << "of which tried:\n"
                << seen.verified;
}

::testing::Matcher<Seen> is(const std::string& status, const std::string& words) {
  return AllOf(::testing::Field("status", &Seen::status, status),
               ::testing::Field("text", &Seen::text, HasSubstr(words)));
}

::testing::Matcher<Seen> offers(const std::string& words) {
  return ::testing::Field("fixes", &Seen::fixes, HasSubstr(words));
}

::testing::Matcher<Seen> offers_tried(const std::string& words) {
  return ::testing::Field("verified", &Seen::verified, HasSubstr(words));
}

Builder::Builder() {
  Machine& machine = host.edit_machine();
  machine.name = "rack-7.example.org";
  machine.usable_cpus = 4;
  machine.open_files_soft_limit = 1024;
  machine.open_files_hard_limit = 524288;
  machine.working_folder = host.path("/src/tf");
  use_cpu(true);
  set_memory(32);
  host.mount("/", {.free_bytes = 200 * gibibyte});
  host.set_variable("PATH", "/usr/local/bin:/usr/bin");
  host.set_variable("HOME", "/home/ada");
  host.set_variable("USER", "ada");
  for (const char* folder : {"/home/ada", "/tmp"}) host.add_folder(folder);
  host.add_file("/etc/os-release", "PRETTY_NAME=\"Debian GNU/Linux 13 (trixie)\"\nID=debian\n");
  for (const char* tool : {"bash", "git", "patch", "patchelf"})
    host.add_program(say("/usr/bin/{}", tool), prints(""));
  check_out("2.20.0");
}

void Builder::write_checkout(const std::string& release) {
  const Version version = Version::parse(release).value();
  const Kit& kit = kit_for(version);
  host.remove(".");
  for (const char* file :
       {"WORKSPACE", "configure.py", "tensorflow/BUILD", "tensorflow/tools/pip_package/BUILD"})
    host.add_file(file);
  host.add_file(".bazelrc", project_rc);
  host.add_file(".tf_configure.bazelrc",
                kit.clang.size() > 0 ? configured_for_clang : "build:opt --copt=-Wno-sign-compare\n");
  if (version >= Version{2, 1}) host.add_file(".bazelversion", kit.bazel + '\n');
  for (const auto& minor : kit.lock_files) host.add_file(say("requirements_lock_3_{}.txt", minor));
  if (version >= Version{2, 20}) {
    host.add_file("tensorflow/tf_version.bzl", say("TF_VERSION = \"{}\"\n", release));
  } else {
    host.add_file(
        "tensorflow/core/public/version.h",
        say("#define TF_MAJOR_VERSION {}\n#define TF_MINOR_VERSION {}\n#define TF_PATCH_VERSION {}\n",
            version.part(0), version.part(1), version.part(2)));
  }
}

void Builder::check_out(const std::string& release) {
  write_checkout(release);
  const Kit& kit = kit_for(Version::parse(release).value());
  host.add_program("/usr/bin/bazel", prints(say("bazel {}- (@non-git)\n", kit.bazel)));
  host.add_program("/usr/bin/gcc", gcc(kit.gcc));
  host.remove("/usr/bin/clang");
  if (kit.clang.size() > 0) host.add_program("/usr/bin/clang", clang(kit.clang, kit.gcc.part(0)));
  install_python(kit.python, "/usr",
                 split("numpy-1.23.5 wheel-0.42.0 Keras_Applications-1.0.8 Keras_Preprocessing-1.1.2 "
                       "packaging-23.2 requests-2.31.0 opt_einsum-3.3.0"));
}

void Builder::install_python(const std::string& version, const std::string& prefix, const Words& packages) {
  const Version minor = Version::parse(version).value().shortened(2);
  host.add_program(prefix + "/bin/python3", python(version, prefix, packages));
  host.add_link(prefix + "/bin/python", "python3");
  if (prefix != "/usr") host.add_link(say("{}/bin/python{}", prefix, minor), "python3");
  host.add_file(say("{}/include/python{}/Python.h", prefix, minor));
  host.add_program(
      prefix + "/bin/pip",
      prints(say("pip 24.0 from {}/lib/python{}/site-packages/pip (python {})\n", prefix, minor, minor)));
}

void Builder::install_rocm(const std::string& root, const std::string& version) {
  const Version number = Version::parse(version).value();
  const std::map<std::string, std::string> headers{
      {"rocm-core/rocm_version.h", "ROCM_VERSION_MAJOR ROCM_VERSION_MINOR ROCM_VERSION_PATCH"},
      {"hip/hip_version.h", "HIP_VERSION_MAJOR HIP_VERSION_MINOR"},
      {"miopen/version.h", "MIOPEN_VERSION_MAJOR MIOPEN_VERSION_MINOR MIOPEN_VERSION_PATCH"},
      {"rocblas/internal/rocblas-version.h",
       "ROCBLAS_VERSION_MAJOR ROCBLAS_VERSION_MINOR ROCBLAS_VERSION_PATCH"},
      {"rocrand/rocrand_version.h", "ROCRAND_VERSION"},
      {"rocfft/rocfft-version.h", "rocfft_version_major rocfft_version_minor rocfft_version_patch"},
      {"hipfft/hipfft-version.h", "hipfftVersionMajor hipfftVersionMinor hipfftVersionPatch"},
      {"roctracer/roctracer.h", "ROCTRACER_VERSION_MAJOR ROCTRACER_VERSION_MINOR"},
      {"hipsparse/hipsparse-version.h", "hipsparseVersionMajor hipsparseVersionMinor hipsparseVersionPatch"},
      {"hipsolver/internal/hipsolver-version.h",
       "hipsolverVersionMajor hipsolverVersionMinor hipsolverVersionPatch"},
      {"rocsolver/rocsolver-version.h",
       "ROCSOLVER_VERSION_MAJOR ROCSOLVER_VERSION_MINOR ROCSOLVER_VERSION_PATCH"}};
  for (const auto& [header, macros] : headers) {
    std::string text;
    std::size_t part = 0;
    for (const auto& macro : split(macros)) text += say("#define {}   {}\n", macro, number.part(part++));
    host.add_file(say("{}/include/{}", root, header), text);
  }
  for (const auto& header :
       split("hipcub/hipcub_version.hpp miopen/miopen.h hipblaslt/hipblaslt.h rocblas/rocblas.h "
             "rocprim/rocprim_version.hpp rccl/rccl.h "
             "hsa/hsa.h amd_comgr/amd_comgr.h "
             "hipblas-common/hipblas-common.h")) {
    host.add_file(say("{}/include/{}", root, header));
  }
  for (const auto& library : split(
           "amdhip64 MIOpen rocblas hipblas hipblaslt hiprand rocrand rocfft hipfft rccl hipsparse rocsparse "
           "roctracer64 rocsolver hipsolver hsa-runtime64 amd_comgr")) {
    host.add_file(say("{}/lib/lib{}.so", root, library));
  }
  host.add_program(root + "/bin/hipcc", prints("HIP version: 7.1.25424-4179531dcd\n"));
  host.add_program(root + "/bin/rocm_agent_enumerator", prints("gfx000\n"));
  host.add_program(root + "/llvm/bin/clang", clang({20, 0, 0}, 11));
  host.add_program(root + "/llvm/bin/clang-offload-bundler", prints(""));
}

void Builder::install_gcc(const Version& version, const std::string& suffix) {
  for (const char* name : {"/usr/bin/gcc", "/usr/bin/g++"}) host.add_program(name + suffix, gcc(version));
  if (!suffix.empty()) return;
  host.add_link("/usr/bin/cc", "gcc");
  host.add_link("/usr/bin/c++", "g++");
}

void Builder::add_to_file(const std::string& file, const std::string& text) {
  host.add_file(file, host.read(host.path(file)).value_or("") + text);
}

void Builder::set_memory(int gibibytes, int swap) {
  host.add_file("/proc/meminfo", say("MemTotal:       {} kB\nMemFree:  1 kB\nSwapTotal:      {} kB\n",
                                     gibibytes << 20, swap << 20));
}

void Builder::use_cpu(bool has_avx2) {
  host.edit_machine().cpu =
      has_avx2 ? CpuRegisters{{{{1, 0}, {0, 0, 0x7FFAFBFF, 0}}, {{7, 0}, {0, 0x27AB, 0, 0}}}, 0x7}
               : CpuRegisters{{{{1, 0}, {0, 0, 0x0098E3BD, 0}}}};
}

Build Builder::build_on(Host& asked, const std::string& command) const {
  BuildRequest request = parse_request(
      split(command.starts_with('-') ? say("bazel build {} {}", wheel, command) : command), projects);
  request.trusts_checkout = trusts_checkout;
  return resolve(asked, subject_of(asked, projects, target, "", request), request);
}

/// A snapshot keeps no file that is read outside an extract, so this is what finds such a reader.
void Builder::expect_same_replay(const std::string& command, const Report& live) {
  const auto statuses_on = [&](Host& asked) {
    std::map<std::string, std::string_view> statuses;
    for (const auto& outcome : judge(build_on(asked, command), make_registry(projects), selection).outcomes)
      statuses[outcome.id] = name_of(outcome.finding.status);
    return statuses;
  };
  const Build planned = build(command);
  RecordingHost recorder(host, censor_for(planned));
  const auto recorded = statuses_on(recorder);
  for (const auto& [outcome, fixes] : live.checks)
    EXPECT_EQ(recorded.contains(outcome.id) ? recorded.at(outcome.id) : "absent",
              name_of(outcome.finding.status))
        << outcome.id << ", once masked: " << command;
  const Snapshot snapshot{.machine = host.machine(), .answers = recorder.answers()};
  ReplayHost replay(snapshot);
  EXPECT_EQ(statuses_on(replay), recorded) << command;
  EXPECT_THAT(replay.unanswered_new_questions(), IsEmpty()) << command;
}

Report Builder::report(const std::string& command) {
  const Build planned = build(command);
  Report made = make_report(planned, judge(planned, make_registry(projects), selection), {selection});
  add_to_transcript(to_json(made));
  expect_same_replay(command, made);
  for (const auto& [outcome, fixes] : made.checks) {
    EXPECT_FALSE(is_problem(outcome.finding.status) && fixes.empty()) << outcome.id << " has no fix";
    EXPECT_THAT(outcome.finding.summary, AllOf(Not(IsEmpty()), Not(HasSubstr("check itself failed"))))
        << outcome.id;
  }
  return made;
}

Seen Builder::check(const std::string& id, const std::string& command) {
  for (const auto& [outcome, fixes] : report(command).checks) {
    if (outcome.id != id) continue;
    const Finding& finding = outcome.finding;
    Seen seen{std::string(name_of(finding.status)),
              finding.summary,
              finding.found,
              finding.required,
              std::string(name_of(finding.basis)),
              say("{}\n{}\n{}", finding.summary, join(finding.evidence_lines(), "\n"), finding.symptom)};
    for (const auto& fix : fixes) {
      seen.fixes += text_of(fix);
      if (fix.verified) seen.verified += text_of(fix);
    }
    return seen;
  }
  return {};
}

Words Builder::ids_with(const Words& statuses, const std::string& command) {
  Words ids;
  for (const auto& [outcome, fixes] : report(command).checks) {
    if (has(statuses, name_of(outcome.finding.status))) ids.push_back(outcome.id);
  }
  return ids;
}

CliRun Builder::cli(const Words& arguments, std::optional<int> terminal_width) {
  std::ostringstream out;
  std::ostringstream err;
  const HostMaker make_host = [this](auto /*timeout*/, bool /*uses_cache*/) {
    return std::make_shared<SharedHost>(host);
  };
  const int exit_code = run_cli(arguments, make_host, {out, err, terminal_width, terminal_width});
  add_to_transcript(out.str() + err.str());
  return {exit_code, out.str(), err.str()};
}

std::string Builder::all_runs() const {
  Words runs = host.questions();
  std::erase_if(runs, [](const std::string& question) { return !question.starts_with("run "); });
  return join(runs, "\n");
}

const Project& tensorflow() { return *std::ranges::find(builtin_projects(), "tensorflow", &Project::name); }

RocmBuilder::RocmBuilder() {
  install_rocm();
  host.set_variable("TF_ROCM_AMDGPU_TARGETS", "gfx1100");
  host.add_file(".tf_configure.bazelrc", "build --config=rocm\n");
}

}  // namespace buildcheck::testing
