#pragma once

#include <future>
#include <mutex>

#include "buildcheck/host/host.hpp"

namespace buildcheck {

/// Asks another host each question once, however many checks and threads want the answer.
class SharedHost final : public Host {
 public:
  explicit SharedHost(Host& inner) : inner_(inner) {}

  const Machine& machine() override { return inner_.machine(); }
  std::optional<std::string> variable(const std::string& name) override;
  Result<FileInfo> inspect(const Path& path) override;
  Result<std::string> read(const Path& file) override;
  Result<bool> search(const Path& file, const std::string& text) override;
  Result<Words> list(const Path& folder) override;
  Result<Volume> volume(const Path& folder) override;
  Result<RunOutput> run(const RunRequest& request) override;

 private:
  template <class Question, class Answer>
  using Answers = std::map<Question, std::shared_future<Answer>>;

  template <class Question, class Answer, class Ask>
  Answer once(Answers<Question, Answer>& answers, const Question& question, Ask ask);

  Host& inner_;
  std::mutex mutex_;
  Answers<std::string, std::optional<std::string>> variables_;
  Answers<std::string, Result<FileInfo>> inspections_;
  Answers<std::string, Result<std::string>> files_;
  Answers<Words, Result<bool>> searches_;
  Answers<std::string, Result<Words>> listings_;
  Answers<std::string, Result<Volume>> volumes_;
  Answers<RunRequest, Result<RunOutput>> runs_;
};

}  // namespace buildcheck
