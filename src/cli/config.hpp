#pragma once

#include "buildcheck/target/project.hpp"
#include "engine/selection.hpp"
#include "host/snapshot.hpp"

namespace buildcheck {

/// What the file as a whole may say, and so may each of the team's own targets.
struct Settings {
  Words command;
  std::map<std::string, std::string> variables;
  std::vector<Waiver> waivers;
  SiteChecks checks;
};

struct TeamTarget {
  std::string name;
  std::string summary;
  /// A built-in target, with or without @RELEASE.
  std::string extends;
  Settings settings;
};

/// A key that stands for an option of the command line.
struct ConfigOption {
  std::string name;
  Words words;
  std::string place;
};

struct Config {
  Path folder;
  Supplier supplier = Supplier::user;
  Settings settings;
  std::vector<TeamTarget> targets;
  std::vector<ConfigOption> options;
};

/// Throws UsageError, with the file and line, for any fault.
Config parse_config(const ConfigFile& file, Dialect dialect);

}  // namespace buildcheck
