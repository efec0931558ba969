#pragma once

#include <future>
#include <mutex>

#include "buildcheck/host/host.hpp"

namespace buildcheck {

/// Asks another host each question once, however many checks and threads want the answer.
class SharedHost final : public Host {
 public:
  explicit SharedHost(Host& inner) : inner_(inner) {}

  /// While this is on, a fault of the host throws Unanswered, so that no check can take it for a missing
  /// file. The work around the checks cannot be ended so, and gets a Failure.
  void throw_faults(bool is_on) { throws_faults_ = is_on; }
  /// The message of the first fault that was not thrown, if there was one.
  std::string first_fault();

  const Machine& machine() override { return inner_.machine(); }
  std::optional<std::string> variable(const std::string& name) override;
  Words own_environment() const override { return inner_.own_environment(); }
  Result<FileInfo> inspect(const Path& path) override;
  Result<std::string> read(const Path& file) override;
  Result<bool> search(const Path& file, const std::string& text) override;
  Result<Words> list(const Path& folder) override;
  Result<Volume> volume(const Path& folder) override;
  Result<std::string> registry_value(const std::string& key, const std::string& name) override;
  Result<Words> registry_keys(const std::string& key) override;
  Result<RunOutput> run(const RunRequest& request) override;

 private:
  template <class Question, class Answer>
  using Shared = std::map<Question, std::shared_future<Answer>>;

  template <class Question, class Answer, class Ask>
  Answer once(Shared<Question, Answer>& answers, const Question& question, const Ask& ask);

  Host& inner_;
  bool throws_faults_ = false;
  std::string first_fault_;
  std::mutex mutex_;
  Shared<std::string, std::optional<std::string>> variables_;
  Shared<std::string, Result<FileInfo>> inspections_;
  Shared<std::string, Result<std::string>> files_;
  Shared<Words, Result<bool>> searches_;
  Shared<std::string, Result<Words>> listings_;
  Shared<std::string, Result<Volume>> volumes_;
  Shared<Words, Result<std::string>> registry_values_;
  Shared<std::string, Result<Words>> registry_keys_;
  Shared<RunRequest, Result<RunOutput>> runs_;
};

}  // namespace buildcheck
