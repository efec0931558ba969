#pragma once

#include "host/snapshot.hpp"

namespace buildcheck {

class Mask;

inline constexpr const char* config_name = ".buildcheck.toml";

/// Of the git repository that holds the working folder.
std::optional<Path> repository_root(Host& host);

/// Throws UsageError if it cannot be read, or is not in UTF-8.
std::string read_settings_file(Host& host, const Path& file);

struct ConfigPlace {
  Path file;
  /// What supplied it. Nothing if it is the user's own.
  std::optional<Path> untrusted_folder;
};

/// The nearest .buildcheck.toml up to the repository's root, else the checkout's.
std::optional<ConfigPlace> locate_config(Host& host, const Order& order);

/// The file that `named` gives, else that one. Its `file` is empty if there is none.
ConfigFile find_config(Host& host, const Order& order, const std::string& named);

/// For a snapshot: with no comments, and with commands and variables masked as in a report.
ConfigFile censored_config(ConfigFile config, const Mask& mask, Host& host);

/// For after its checks' programs have been run, which need their real arguments.
ConfigFile with_arguments_masked(ConfigFile config);

}  // namespace buildcheck
