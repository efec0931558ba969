#pragma once

#include "report/stored_report.hpp"

namespace buildcheck {

/// What many hosts' reports come to.
struct Fleet {
  /// One host, target and release, by its newest report.
  struct Row {
    StoredReport report;
    std::chrono::seconds age;
    /// The verdict, or "stale".
    std::string state;
  };
  struct Problem {
    std::string id;
    /// The gravest that it has anywhere.
    std::string status;
    std::size_t hosts = 0;
    /// A finding for each different fix, with its count of rows, the commonest first.
    std::vector<std::pair<StoredCheck, std::size_t>> cases;
  };
  /// A tool of which the hosts that build one target and release have different versions.
  struct Drift {
    std::string id;
    std::string build;
    /// With its count of hosts, the commonest first.
    std::vector<std::pair<std::string, std::size_t>> versions;
  };

  std::chrono::sys_seconds made_at;
  std::chrono::seconds max_age{};
  /// The worst first.
  std::vector<Row> rows;
  std::size_t hosts = 0;
  /// Those whose every row is ready.
  std::size_t ready_hosts = 0;
  /// By the hosts affected.
  std::vector<Problem> problems;
  std::vector<Drift> drifts;
  /// Why each file that was left out could not be read.
  Words damaged;
};

Fleet survey(std::vector<StoredReport> reports, std::chrono::sys_seconds now, std::chrono::seconds max_age);

/// One page that needs no other file.
std::string to_html(const Fleet& fleet);

}  // namespace buildcheck
