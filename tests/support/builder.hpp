#pragma once

#include <gmock/gmock.h>

#include "report/report.hpp"
#include "support/fake_tools.hpp"

namespace buildcheck::testing {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

inline const std::string wheel = "//tensorflow/tools/pip_package:wheel";

/// One check of a report, as a user reads it.
struct Seen {
  /// "pass", "fail" and so on, or "absent" if the check is not in the report.
  std::string status = "absent";
  std::string summary;
  std::string found;
  std::string required;
  std::string basis;
  /// Its summary, evidence and symptom.
  std::string text;
  /// All fixes, and only the verified ones.
  std::string fixes;
  std::string verified;
};
std::ostream& operator<<(std::ostream& stream, const Seen& seen);

/// The check has this status, and its text holds `words`.
::testing::Matcher<Seen> is(const std::string& status, const std::string& words = "");
::testing::Matcher<Seen> offers(const std::string& words);
::testing::Matcher<Seen> offers_tried(const std::string& words);

struct CliRun {
  int exit_code;
  std::string out;
  std::string err;
};

/// A Debian host in memory that is sound for TensorFlow 2.20, with a configured checkout in /src/tf.
/// A test breaks one thing and asks what is reported.
class Builder : public ::testing::Test {
 protected:
  Builder();
  /// With nothing installed.
  explicit Builder(const Platform& platform) : host(platform) {}

  /// Writes a checkout into the working folder.
  void write_checkout(const std::string& release);

  /// Replaces the checkout, and installs the Bazel, compiler and Python that go with the release.
  void check_out(const std::string& release);
  void install_rocm(const std::string& root = "/opt/rocm", const std::string& version = "7.1.0");
  void install_python(const std::string& version, const std::string& prefix, const Words& packages = {});
  /// With its g++, as /usr/bin/gcc-12 for the suffix "-12". With none it is also cc and c++.
  void install_gcc(const Version& version, const std::string& suffix = "");
  void add_to_file(const std::string& file, const std::string& text);
  void add_rc(const std::string& lines) { add_to_file("/src/tf/.bazelrc.user", lines + '\n'); }
  void set_memory(int gibibytes, int swap = 0);
  /// Sets the CPUID bits of a Haswell, or of a Nehalem, which has no AVX.
  void use_cpu(bool has_avx2);

  /// `command` is split at spaces. If it starts with "-", it holds options for `bazel build` of the wheel.
  Build build(const std::string& command = "") { return build_on(host, command); }
  /// Fails the test if a problem has no fix, or if a snapshot replays otherwise.
  Report report(const std::string& command = "");
  Seen check(const std::string& id, const std::string& command = "");
  /// The ids that have one of the statuses.
  Words ids_with(const Words& statuses, const std::string& command = "");
  CliRun cli(const Words& arguments, std::optional<int> terminal_width = std::nullopt);
  /// Every program and argument that was run.
  std::string all_runs() const;

  MemoryHost host;
  std::string target;
  bool trusts_checkout = false;
  Selection selection;
  std::vector<Project> projects = builtin_projects();

 private:
  Build build_on(Host& asked, const std::string& command) const;
  void expect_same_replay(const std::string& command, const Report& live);
};

const Project& tensorflow();

/// The same, with ROCm 7.1 installed and turned on, for a gfx1100.
class RocmBuilder : public Builder {
 protected:
  RocmBuilder();
};

}  // namespace buildcheck::testing
