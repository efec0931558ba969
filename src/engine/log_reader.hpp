#pragma once

#include "engine/log_syntax.hpp"
#include "engine/registry.hpp"

namespace buildcheck {

/// A signature, with the id of its check or of a fault that no check can see.
struct KnownFault {
  std::string id;
  Signature signature;
  /// A build tries again after it, so it is not blamed for an error long after.
  bool may_pass = false;
};

std::vector<KnownFault> known_faults(const Registry& registry, const std::vector<Project>& projects);

/// Lines within this distance are taken to be of one failed step.
inline constexpr std::int64_t lines_of_one_step = 60;

struct LogLine {
  std::int64_t number = 0;
  std::string text;
};

struct LogCause {
  KnownFault fault;
  LogLine line;
};

struct LogReading {
  /// The root cause first. Any other is of another step that failed.
  std::vector<LogCause> causes;
  std::optional<LogLine> first_error;
};

/// Finds why a build failed, from its log, in one pass and in bounded memory.
class LogReader {
 public:
  explicit LogReader(std::vector<KnownFault> faults);
  LogReader(const LogReader&) = delete;
  LogReader& operator=(const LogReader&) = delete;

  void feed(std::string_view piece) { finder_.feed(piece); }
  LogReading finish();

 private:
  struct Sign {
    const KnownFault* fault;
    Fragment fragment;
    std::optional<LogLine> line;
  };

  static std::vector<Sign> signs_of(const std::vector<KnownFault>& faults);
  Words words() const;
  bool note(const LineFinder::Hit& hit);
  void note_success();
  bool note_error(const LineFinder::Hit& hit);
  bool note_sign(Sign& sign, const LineFinder::Hit& hit) const;
  const std::optional<LogLine>& first_error() const {
    return original_error_ ? original_error_ : follow_on_error_;
  }
  bool counts(const Sign& sign) const;
  bool is_near_an_error(const LogLine& line) const;

  const std::vector<KnownFault> faults_;
  std::vector<Sign> signs_;
  std::optional<LogLine> original_error_;
  std::optional<LogLine> follow_on_error_;
  LineFinder finder_;
};

}  // namespace buildcheck
