#pragma once

#include "buildcheck/value/fix.hpp"

namespace buildcheck {

/// `fail`: the build will break. `warn`: it may. `note`: advice. `error`: the check could not tell.
enum class Status { pass, note, warn, fail, skip, error };

/// What a finding rests on, the strongest first.
enum class Basis { probe, checkout, table, estimate };

inline Basis basis_of(const Origin& origin) {
  return origin.supplier == Supplier::checkout ? Basis::checkout : Basis::table;
}

inline bool is_problem(Status status) { return status == Status::warn || status == Status::fail; }
inline bool is_fine(Status status) { return status == Status::pass || status == Status::note; }

/// One thing that was seen, or the summary of another fault that the same check found.
struct Evidence {
  Evidence(std::string seen) : words(std::move(seen)) {}  // NOLINT(google-explicit-constructor)
  static Evidence of_another_fault(const std::string& summary) {
    Evidence evidence(summary);
    evidence.is_another_fault = true;
    return evidence;
  }

  /// For formats that have one kind of line.
  std::string text() const { return is_another_fault ? "also: " + words : words; }
  bool operator==(const Evidence&) const = default;

  std::string words;
  bool is_another_fault = false;
};

/// Something that bears on the build, and of which nothing can be said. It never changes the verdict.
struct NotJudged {
  std::string what;
  std::string why;
  bool operator==(const NotJudged&) const = default;
};

/// A message of a build's log, as it was printed.
struct LogQuote {
  std::string message;
  /// The values in it that the log calls secrets.
  Words secrets;
};

struct Finding {
  Status status = Status::pass;
  std::string summary;
  /// A few words for the line of passes: "bazel 7.4.1". Without it, a pass is only counted.
  std::string brief;
  std::string found;
  std::string required;
  Basis basis = Basis::probe;
  std::vector<Evidence> evidence;
  /// The error that the build would print.
  std::string symptom;
  /// Fixes that may work, the best first. The engine tries them, and shows only one that does.
  std::vector<Fix> candidates;
  /// Fixes that are always shown. The engine tries those that it can.
  std::vector<Fix> fixes;
  /// A failure skips the checks that depend on this one, unless what they need was still found.
  bool facts_stand = false;
  /// The message that its words come from, if they come from a build's output.
  std::optional<LogQuote> quote;
  std::vector<NotJudged> not_judged;

  Words evidence_lines() const {
    Words texts;
    for (const auto& item : evidence) texts.push_back(item.text());
    return texts;
  }
};

}  // namespace buildcheck
