#pragma once

#include <functional>
#include <mutex>

#include "host/snapshot.hpp"

namespace buildcheck {

/// What a censor must know of the run whose output it is given.
struct OutputUse {
  /// A plugin sees the whole environment.
  bool is_of_a_plugin = false;
  /// As in the request.
  std::string read_in_errors;
  std::string own_lines;
};

/// Takes out of an answer what must not be saved.
struct Censor {
  std::function<std::string(const std::string& text)> text;
  /// For the message of a failure, which may quote a program.
  std::function<std::string(const std::string& text)> message;
  std::function<RunOutput(RunOutput output, const OutputUse& use)> output;
  std::function<std::string(const std::string& name, const std::string& value)> variable;
  /// Nothing if none of the file's text may be saved.
  std::function<std::optional<std::string>(const Path& file, const std::string& content)> file;
  /// Save what each extract is made from, in place of the extract.
  bool keeps_sources = false;
};

/// Keeps what another host answers. It hands on the censored answers, so that later questions are those that
/// a replay will ask.
class RecordingHost final : public Host {
 public:
  RecordingHost(Host& inner, Censor censor) : inner_(inner), censor_(std::move(censor)) {}

  /// Call it once nothing more is being asked.
  const Answers& answers() const { return answers_; }

  const Machine& machine() override { return inner_.machine(); }
  std::optional<std::string> variable(const std::string& name) override;
  Result<FileInfo> inspect(const Path& path) override {
    return keep(answers_.paths, path.text(), inner_.inspect(path));
  }
  Result<std::string> read(const Path& file) override;
  Result<bool> search(const Path& file, const std::string& text) override {
    return keep(answers_.searches, {file.text(), text}, inner_.search(file, text));
  }
  Result<bool> conclude(const Words& question, const Conclusion& how) override {
    return keep(answers_.searches, question, how(inner_));
  }
  bool has_extracts() const override { return !censor_.keeps_sources; }
  Result<std::string> extract(const ExtractKey& key, const Extraction& how) override;
  Result<Words> list(const Path& folder) override {
    return keep(answers_.folders, folder.text(), inner_.list(folder));
  }
  Result<Volume> volume(const Path& folder) override {
    return keep(answers_.volumes, folder.text(), inner_.volume(folder));
  }
  Result<std::string> registry_value(const std::string& key, const std::string& name) override {
    return keep(answers_.registry_values, {key, name}, inner_.registry_value(key, name));
  }
  Result<Words> registry_keys(const std::string& key) override {
    return keep(answers_.registry_keys, key, inner_.registry_keys(key));
  }
  Result<RunOutput> run(const RunRequest& request) override;

 private:
  template <class Question, class Answer, class Less>
  Answer keep(std::map<Question, Answer, Less>& answers, const std::type_identity_t<Question>& question,
              Answer answer) {
    // A replay is not to take a passing fault, or an answer that was withheld, for a fact.
    if constexpr (!std::is_same_v<Answer, std::optional<std::string>>) {
      if (answer.is(Cause::faulty) || answer.is(Cause::not_recorded) || answer.is(Cause::untrusted))
        return answer;
    }
    const std::scoped_lock lock(mutex_);
    return answers.emplace(question, std::move(answer)).first->second;
  }

  Host& inner_;
  Censor censor_;
  std::mutex mutex_;
  Answers answers_;
};

}  // namespace buildcheck
