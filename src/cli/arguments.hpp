#pragma once

#include "engine/selection.hpp"
#include "host/snapshot.hpp"
#include "report/text.hpp"

namespace buildcheck {

enum class Action {
  judge,
  plan,
  run,
  releases,
  explain,
  init,
  dashboard,
  diff,
  list_targets,
  list_checks,
  list_symptoms,
  check_reference,
  print
};

/// A plain run, plan and run each judge one build, and have a report of it.
inline bool has_report(Action action) {
  return has(std::array{Action::judge, Action::plan, Action::run}, action);
}
inline bool may_run_checks(Action action) {
  return has_report(action) || action == Action::releases || action == Action::explain;
}

enum class Format { text, json, markdown, junit, prometheus, github };

struct Arguments {
  Action action = Action::judge;
  /// For `print`, the help or the version. For `explain`, the log or the check's id.
  std::string text;

  /// The long names of the options that were given.
  Words given_options;
  Order order;
  std::string config;
  /// For `dashboard` and `diff`.
  Words reports;
  std::chrono::seconds max_age{};
  /// For `plan` and `dashboard`.
  std::string output;
  bool tunes = false;
  bool as_bazelrc = false;
  bool rehearses = false;
  std::chrono::milliseconds rehearsal_time{};
  /// For `run` and `init`.
  bool is_forced = false;
  std::string log;
  /// What `init` adds beside the config file.
  struct Additions {
    bool hook = false;
    bool github = false;
    bool gitlab = false;

    bool any() const { return hook || github || gitlab; }
  };
  Additions additions;
  /// Snapshot files.
  std::string record;
  bool records_files = false;
  std::string replay;
  std::chrono::milliseconds timeout{};
  bool skips_cache = false;

  Selection selection;
  Format format = Format::text;
  std::vector<std::pair<Format, std::string>> files;
  std::map<std::string, std::string> labels;
  bool redact = false;
  Verbosity verbosity = Verbosity::normal;
  /// Nothing means: colour in a terminal.
  std::optional<bool> colour;
};

/// `words` leaves out the program's name. Throws UsageError.
Arguments parse_arguments(const Words& words);

}  // namespace buildcheck
