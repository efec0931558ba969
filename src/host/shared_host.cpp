#include "host/shared_host.hpp"

namespace buildcheck {

template <class Question, class Answer, class Ask>
Answer SharedHost::once(Shared<Question, Answer>& answers, const Question& question, const Ask& ask) {
  std::unique_lock lock(mutex_);
  auto& slot = answers[question];
  // The first thread to wait on a deferred future runs it, and the others wait for that thread.
  if (!slot.valid()) slot = std::async(std::launch::deferred, [ask, question] { return ask(question); });
  const auto answer = slot;
  lock.unlock();
  const Answer& given = answer.get();
  if constexpr (!std::is_same_v<Answer, std::optional<std::string>>) {
    if (!given.is(Cause::faulty)) return given;
    if (throws_faults_) throw Unanswered(given.failure());
    lock.lock();
    if (first_fault_.empty()) first_fault_ = given.failure().message;
  }
  return given;
}

std::string SharedHost::first_fault() {
  const std::scoped_lock lock(mutex_);
  return first_fault_;
}

std::optional<std::string> SharedHost::variable(const std::string& name) {
  return once(variables_, name, [this](const std::string& asked) { return inner_.variable(asked); });
}

Result<FileInfo> SharedHost::inspect(const Path& path) {
  return once(inspections_, path.text(), [this, path](const auto&) { return inner_.inspect(path); });
}

Result<std::string> SharedHost::read(const Path& file) {
  return once(files_, file.text(), [this, file](const auto&) { return inner_.read(file); });
}

Result<bool> SharedHost::search(const Path& file, const std::string& text) {
  return once(searches_, Words{file.text(), text},
              [this, file, text](const auto&) { return inner_.search(file, text); });
}

Result<Words> SharedHost::list(const Path& folder) {
  return once(listings_, folder.text(), [this, folder](const auto&) { return inner_.list(folder); });
}

Result<Volume> SharedHost::volume(const Path& folder) {
  return once(volumes_, folder.text(), [this, folder](const auto&) { return inner_.volume(folder); });
}

Result<std::string> SharedHost::registry_value(const std::string& key, const std::string& name) {
  return once(registry_values_, Words{key, name},
              [this](const Words& asked) { return inner_.registry_value(asked[0], asked[1]); });
}

Result<Words> SharedHost::registry_keys(const std::string& key) {
  return once(registry_keys_, key, [this](const std::string& asked) { return inner_.registry_keys(asked); });
}

Result<RunOutput> SharedHost::run(const RunRequest& request) {
  return once(runs_, request, [this](const RunRequest& asked) { return inner_.run(asked); });
}

}  // namespace buildcheck
