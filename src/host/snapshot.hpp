#pragma once

#include "buildcheck/host/host.hpp"

namespace buildcheck {

struct ByProbe {
  bool operator()(const RunRequest& left, const RunRequest& right) const {
    return left.probe.fields() < right.probe.fields();
  }
};

struct Extract {
  std::string json;
};

/// What a host answered, by question.
struct Answers {
  std::map<std::string, std::optional<std::string>> variables;
  std::map<std::string, Result<FileInfo>> paths;
  std::map<std::string, Result<std::string>> files;
  std::map<ExtractKey, Result<Extract>> extracts;
  /// By the file and the text.
  std::map<Words, Result<bool>> searches;
  std::map<std::string, Result<Words>> folders;
  std::map<std::string, Result<Volume>> volumes;
  /// By the key and the name.
  std::map<Words, Result<std::string>> registry_values;
  std::map<std::string, Result<Words>> registry_keys;
  /// The rest of each request is kept only for whoever reads the file.
  std::map<RunRequest, Result<RunOutput>, ByProbe> runs;
};

struct ConfigFile {
  std::string file;
  std::string text;
  /// The repository that supplied it. Empty if it is the user's own.
  std::string untrusted_folder;
  bool operator==(const ConfigFile&) const = default;
};

/// What is to be judged, as it was typed.
struct Order {
  std::string target;
  std::string source;
  Words command;
  std::optional<int> build_jobs;
  Words gpus;
  bool trust_source = false;
  Words plugins;
  ConfigFile config;
  bool operator==(const Order&) const = default;
};

/// With each part replaced that `given` has.
Order overridden(Order order, const Order& given);

/// What a check said on the host, where it says something else once the secrets are masked.
struct UnrepeatableResult {
  /// As in a report. Empty for a plan, whose results are those of another build.
  std::string status;
  std::string summary;
};

struct Snapshot {
  Order order;
  Machine machine;
  Answers answers;
  /// The built-in checks of the release that wrote it.
  Words known_checks;
  /// By id.
  std::map<std::string, UnrepeatableResult> unrepeatable;
};

inline constexpr std::size_t largest_snapshot = std::size_t{64} << 20;

using RewriteText = std::function<std::string(const std::string&)>;

/// Each text in it goes through `rewrite`.
std::string snapshot_to_json(const Snapshot& snapshot, const RewriteText& rewrite);

/// Throws UsageError, with the cause, if the text is truncated, foreign, damaged or from a newer format.
Snapshot parse_snapshot(std::string_view text, const std::string& file);

}  // namespace buildcheck
