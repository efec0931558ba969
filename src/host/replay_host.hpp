#pragma once

#include <mutex>

#include "host/snapshot.hpp"

namespace buildcheck {

/// Answers from a snapshot, and touches nothing. A question that it cannot answer throws Unanswered.
class ReplayHost final : public Host {
 public:
  explicit ReplayHost(const Snapshot& snapshot) : snapshot_(snapshot) {}

  /// For the work around the checks, which cannot be skipped: while this is on, what the snapshot lacks
  /// counts as absent.
  void guess(bool is_on) { is_guessing_ = is_on; }
  /// What has been taken for absent so far.
  const Words& guesses() const { return guesses_; }
  /// The new questions that the snapshot could not answer.
  Words unanswered_new_questions() const;

  const Machine& machine() override { return snapshot_.machine; }
  std::optional<std::string> variable(const std::string& name) override;
  Result<FileInfo> inspect(const Path& path) override;
  Result<std::string> read(const Path& file) override;
  Result<bool> search(const Path& file, const std::string& text) override;
  Result<Words> list(const Path& folder) override;
  Result<Volume> volume(const Path& folder) override;
  Result<std::string> registry_value(const std::string& key, const std::string& name) override;
  Result<Words> registry_keys(const std::string& key) override;
  Result<RunOutput> run(const RunRequest& request) override;
  Result<bool> conclude(const Words& question, const Conclusion& how) override;
  bool has_extracts() const override { return true; }
  Result<std::string> extract(const ExtractKey& key, const Extraction& how) override;
  Host& for_new_question(const std::string& what) override;

 private:
  template <class Question, class Answer, class Less>
  Answer recall(const std::map<Question, Answer, Less>& answers,
                const std::type_identity_t<Question>& question, const std::string& what);

  const Snapshot& snapshot_;
  bool is_guessing_ = false;
  std::mutex mutex_;
  Words guesses_;
  /// Each guesses, and keeps its guesses apart from these.
  std::map<std::string, std::unique_ptr<ReplayHost>> for_new_questions_;
};

}  // namespace buildcheck
