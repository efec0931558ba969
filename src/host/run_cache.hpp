#pragma once

#include <mutex>
#include <unordered_map>

#include "buildcheck/host/host.hpp"
#include "host/cache_folder.hpp"

namespace buildcheck {

/// Keeps the answers of runs that succeeded, each for as long as all that it rests on is unchanged.
/// Whatever goes wrong with an entry or the folder, the answer is only missed.
class RunCache {
 public:
  static constexpr std::size_t most_entries = 512;
  static constexpr std::size_t largest_entry = std::size_t{256} << 10;

  /// Answers are shared only between caches with the same `circumstances`.
  RunCache(Host& host, const std::string& folder, std::string circumstances);

  /// A miss returns only once all that changed before the cache was opened has settled, so that it can be
  /// kept.
  std::optional<RunOutput> find(const RunRequest& request);
  /// A folder among the `dependencies` ends in "/" if its entries matter.
  void keep(const RunRequest& request, const RunOutput& output, const Words& dependencies);

 private:
  std::optional<RunOutput> read_entry(const RunRequest& request);
  std::string key_of(const RunRequest& request) const;
  Path file_of(const std::string& key) const;
  const Stamp& stamp(const std::string& path);
  std::string state_of(const Words& paths);
  bool is_settled(const std::string& path);
  void make_room();

  Host& host_;
  Path folder_;
  std::string circumstances_;
  std::chrono::system_clock::time_point opened_at_ = std::chrono::system_clock::now();
  /// To wait by, as the other clock can be set back.
  std::chrono::steady_clock::time_point steady_opened_at_ = std::chrono::steady_clock::now();
  std::mutex mutex_;
  std::unordered_map<std::string, Stamp> stamps_;
};

}  // namespace buildcheck
