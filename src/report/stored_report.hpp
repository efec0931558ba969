#pragma once

#include <chrono>
#include <map>

#include "buildcheck/value/result.hpp"
#include "buildcheck/value/text.hpp"

namespace buildcheck {

struct StoredFix {
  std::string summary;
  /// For the shell of the host that it is for.
  Words lines;
  auto operator<=>(const StoredFix&) const = default;
};

struct StoredCheck {
  std::string id;
  std::string status;
  std::string summary;
  std::string found;
  std::string symptom;
  Words evidence;
  std::vector<StoredFix> fixes;
  auto operator<=>(const StoredCheck&) const = default;

  bool is_trouble() const { return status == "fail" || status == "error" || status == "warn"; }
};

/// A JSON report that has been read back, from this release or any other.
struct StoredReport {
  std::string file;
  std::chrono::sys_seconds generated_at;
  std::string host;
  std::string target;
  std::string release;
  std::string verdict;
  /// "linux debian x86_64".
  std::string system;
  Words cpu_features;
  Words command;
  std::map<std::string, std::string> labels;
  /// Some checks were deselected, or out of scope.
  bool is_partial = false;
  std::vector<StoredCheck> checks;
};

inline constexpr std::size_t largest_report = std::size_t{64} << 20;

/// A Failure names the file, and what is wrong with it.
Result<StoredReport> parse_report(std::string_view text, const std::string& file);

}  // namespace buildcheck
