#pragma once

#include <mutex>
#include <set>
#include <utility>

#include "buildcheck/host/host.hpp"

namespace buildcheck::testing {

enum class Fault { failure, time_out, rubbish };

/// An operation of a Host, and what it was asked about.
using Question = std::pair<std::string, std::string>;

/// Answers as another host does, but for one question.
class FaultyHost final : public Host {
 public:
  /// `rubbish` is what the other answers are made of. An empty question spoils nothing.
  explicit FaultyHost(Host& inner, Question spoiled = {}, Fault fault = Fault::failure,
                      std::string rubbish = "?")
      : inner_(inner), spoiled_(std::move(spoiled)), fault_(fault), rubbish_(std::move(rubbish)) {}

  /// Those asked since the last call.
  std::set<Question> take_questions() { return std::exchange(questions_, {}); }

  const Machine& machine() override { return inner_.machine(); }

  std::optional<std::string> variable(const std::string& name) override {
    return is_spoiled({"variable", name}) ? rubbish_ : inner_.variable(name);
  }

  Result<FileInfo> inspect(const Path& path) override {
    const FileInfo odd{static_cast<FileKind>(rubbish_.size() % 3), path / rubbish_, is_odd()};
    return answer({"inspect", path.text()}, inner_.inspect(path), odd);
  }

  Result<std::string> read(const Path& file) override {
    return answer({"read", file.text()}, inner_.read(file), rubbish_);
  }

  Result<bool> search(const Path& file, const std::string& text) override {
    return answer({"search", file.text()}, inner_.search(file, text), is_odd());
  }

  Result<Words> list(const Path& folder) override {
    return answer({"list", folder.text()}, inner_.list(folder), split(rubbish_));
  }

  Result<Volume> volume(const Path& folder) override {
    return answer({"volume", folder.text()}, inner_.volume(folder), Volume{is_odd() ? -1 : INT64_MAX});
  }

  Result<std::string> registry_value(const std::string& key, const std::string& name) override {
    return answer({"registry value", key + name}, inner_.registry_value(key, name), rubbish_);
  }

  Result<Words> registry_keys(const std::string& key) override {
    return answer({"registry keys", key}, inner_.registry_keys(key), split(rubbish_));
  }

  Result<RunOutput> run(const RunRequest& request) override {
    std::string command = join(request.steps.at(0));
    for (const auto& [name, content] : request.files)
      command += say(" {}", std::hash<std::string>()(content));
    if (!is_spoiled({"run", command})) return inner_.run(request);
    if (fault_ == Fault::rubbish)
      return RunOutput{.exit_code = is_odd() ? 1 : 0, .out = rubbish_, .err = rubbish_};
    return Failure{fault_ == Fault::time_out ? Cause::timed_out : Cause::unreadable,
                   "the program gave no answer"};
  }

 private:
  bool is_odd() const { return rubbish_.size() % 2 == 1; }

  bool is_spoiled(const Question& question) {
    const std::scoped_lock lock(mutex_);
    questions_.insert(question);
    return question == spoiled_;
  }

  /// To the native hosts, a disk that times out has failed like any other.
  template <class Value>
  Result<Value> answer(const Question& question, Result<Value> sound, const Value& rubbish) {
    if (!is_spoiled(question)) return sound;
    if (fault_ == Fault::rubbish) return rubbish;
    return Failure{Cause::faulty, "Input/output error"};
  }

  Host& inner_;
  Question spoiled_;
  Fault fault_;
  std::string rubbish_;
  std::mutex mutex_;
  std::set<Question> questions_;
};

}  // namespace buildcheck::testing
