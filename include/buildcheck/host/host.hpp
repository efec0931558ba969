#pragma once

#include <array>
#include <functional>
#include <map>
#include <tuple>

#include "buildcheck/value/path.hpp"
#include "buildcheck/value/result.hpp"

namespace buildcheck {

/// Raw registers, so that decoding them is the same for a real CPU and a fixture.
struct CpuRegisters {
  /// EAX, EBX, ECX and EDX by leaf and subleaf. Leaves that the CPU lacks are left out.
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::array<std::uint32_t, 4>> cpuid;
  /// The register states that the operating system saves.
  std::uint64_t xcr0 = 0;
  /// Linux's AT_HWCAP, on Arm.
  std::uint64_t hwcap = 0;
  /// Such as "Skylake"; empty if not known. It is kept, since another version of libcpuid might name it
  /// otherwise.
  std::string code_name;
};

struct Machine {
  Platform platform;
  std::string name;
  /// On Windows: elevated.
  bool is_root = false;
  Path working_folder;
  CpuRegisters cpu;
  /// CPUs in the affinity mask.
  int usable_cpus = 1;
  std::int64_t open_files_soft_limit = 0;
  std::int64_t open_files_hard_limit = 0;
  /// For where no file tells them.
  std::int64_t memory_bytes = 0;
  std::int64_t swap_bytes = 0;
  // Set only on Windows.
  int physical_cores = 0;
  /// What started buildcheck, in lower case: "cmd.exe".
  std::string parent_program;
};

enum class FileKind { regular, folder, other };

struct FileInfo {
  FileKind kind = FileKind::regular;
  /// With every link resolved.
  Path real_path;
  bool executable = false;
  bool writable = false;
  bool readable = true;
  /// Not every user may read it, or for a folder enter it.
  bool is_private = false;
};

struct Volume {
  std::int64_t free_bytes = 0;
  bool allows_programs = true;
};

/// Stands for a run's private folder in arguments, variables and output. Only the native host expands it.
inline constexpr std::string_view scratch = "<scratch>";

/// When a run's answer may be cached.
struct Caching {
  /// A pattern for the name of each program that may take part: those whose answers depend only on files. If
  /// it is empty, the answer is never cached.
  std::string programs;
  /// A pattern for the names of files whose secrets the answer could repeat. It is not cached if one was
  /// read.
  std::string private_files;
  /// If it is set, a pattern for each line that may be printed. Any other is from code of the user's.
  std::string own_lines;
};

/// What a snapshot knows a run by. It leaves out the probe's own code and options, so that those may change.
struct ProbeKey {
  /// Such as "cmake.version". A name is never changed, and never given to a question with another answer.
  std::string name;
  std::string program;
  /// What the build adds to the question: its flags, and the variables that steer tools.
  Words inputs;
  std::map<std::string, std::string> variables;

  auto fields() const { return std::tie(name, program, inputs, variables); }
};

/// What a snapshot knows an extract by.
struct ExtractKey {
  /// Such as "cmake.lists". A name is never changed, and never given to a question with another answer.
  std::string name;
  Words inputs;

  bool operator<(const ExtractKey& other) const {
    return std::tie(name, inputs) < std::tie(other.name, other.inputs);
  }
};

/// Programs to run one after another, until one fails, in a fresh scratch folder and with no shell.
/// Equal requests get equal answers, so a request is the key by which answers are shared.
struct RunRequest {
  /// Each is a program's full path, then its arguments.
  std::vector<Words> steps;
  /// The whole environment, unless it inherits.
  std::map<std::string, std::string> environment;
  /// Written into the scratch folder first.
  std::map<std::string, std::string> files;
  /// For the standard input, which is otherwise empty.
  std::string input;
  /// A plugin also gets buildcheck's own environment, where `environment` does not override it.
  bool inherits_environment = false;

  // These are no part of the question, since they do not change the answer.
  Caching caching;
  ProbeKey probe;
  /// It asks at once what other runs ask one by one, and only its success counts. A snapshot is to hold the
  /// single answers, so a host that records or replays declines it as `not_recorded`.
  bool is_shortcut = false;
  /// Of the standard error of a run that succeeds, a snapshot keeps only the lines with this text.
  std::string read_in_errors;

  auto question() const { return std::tie(steps, environment, files, input, inherits_environment); }
  bool operator<(const RunRequest& other) const { return question() < other.question(); }
};

/// How the last step that ran ended.
struct RunOutput {
  std::size_t step = 0;
  int exit_code = 0;
  /// The signal that killed it, or on Windows the exception. Otherwise 0.
  int signal = 0;
  std::string out;
  std::string err;
  bool is_cached = false;

  bool succeeded() const { return exit_code == 0 && signal == 0; }
  std::string printed() const { return out + err; }
};

inline constexpr std::size_t largest_file = std::size_t{4} << 20;
inline constexpr std::size_t largest_output = std::size_t{1} << 20;
inline constexpr std::size_t longest_search = std::size_t{16} << 20;

/// All that buildcheck can ask of a computer. Every operation may be called from several threads.
class Host {
 public:
  Host() = default;
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  virtual ~Host() = default;

  virtual const Machine& machine() = 0;
  virtual std::optional<std::string> variable(const std::string& name) = 0;
  /// Every variable, as NAME=value. It serves only to mask them, so no snapshot holds it.
  virtual Words own_environment() const { return {}; }
  /// Follows links.
  virtual Result<FileInfo> inspect(const Path& path) = 0;
  /// Regular files only, up to `largest_file`. A snapshot keeps few files' text: see extract.hpp.
  virtual Result<std::string> read(const Path& file) = 0;
  /// Do the first `longest_search` bytes hold the text? For files too large to read.
  virtual Result<bool> search(const Path& file, const std::string& text) = 0;
  /// Names, sorted.
  virtual Result<Words> list(const Path& folder) = 0;
  virtual Result<Volume> volume(const Path& folder) = 0;
  /// A string, or a number in decimal. `key` starts with HKLM or HKCU.
  virtual Result<std::string> registry_value(const std::string& key, const std::string& name) = 0;
  /// The names of a key's subkeys, sorted.
  virtual Result<Words> registry_keys(const std::string& key) = 0;
  /// A Failure means that a program did not start, or did not end. Use Probes::run, which enforces trust.
  virtual Result<RunOutput> run(const RunRequest& request) = 0;

  /// Answers yes or no from something that may be secret. A snapshot keeps only that answer, by `question`.
  using Conclusion = std::function<Result<bool>(Host&)>;
  virtual Result<bool> conclude(const Words& /*question*/, const Conclusion& how) { return how(*this); }

  /// These two are for extract.hpp. Only a host that records or replays has extracts, which are JSON.
  using Extraction = std::function<Result<std::string>(Host&)>;
  virtual bool has_extracts() const { return false; }
  virtual Result<std::string> extract(const ExtractKey& /*key*/, const Extraction& how) { return how(*this); }

  /// The host to ask for something that earlier releases did not ask. Where a snapshot lacks the answer, the
  /// thing counts as absent, and `what` is reported as not judged.
  virtual Host& for_new_question(const std::string& /*what*/) { return *this; }
};

}  // namespace buildcheck
