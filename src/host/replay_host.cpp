#include "host/replay_host.hpp"

namespace buildcheck {

template <class Question, class Answer, class Less>
Answer ReplayHost::recall(const std::map<Question, Answer, Less>& answers,
                          const std::type_identity_t<Question>& question, const std::string& what) {
  if (const auto found = answers.find(question); found != answers.end()) return found->second;
  const std::string message = say("The snapshot does not hold {}", what);
  // It throws, where a Failure could be taken for a missing file and so become a finding.
  if (!is_guessing_) throw Unanswered({Cause::not_recorded, message});
  const std::scoped_lock lock(mutex_);
  add_once(guesses_, what);
  if constexpr (std::is_same_v<Answer, std::optional<std::string>>) {
    return std::nullopt;
  } else {
    return Failure{Cause::absent, message, true};
  }
}

std::optional<std::string> ReplayHost::variable(const std::string& name) {
  return recall(snapshot_.answers.variables, name, "the variable " + name);
}

Result<FileInfo> ReplayHost::inspect(const Path& path) {
  return recall(snapshot_.answers.paths, path.text(), path.text());
}

Result<std::string> ReplayHost::read(const Path& file) {
  return recall(snapshot_.answers.files, file.text(), file.text());
}

Result<bool> ReplayHost::search(const Path& file, const std::string& text) {
  return recall(snapshot_.answers.searches, {file.text(), text}, file.text());
}

Result<bool> ReplayHost::conclude(const Words& question, const Conclusion& how) {
  const auto found = snapshot_.answers.searches.find(question);
  // Format 1 kept what the answer was drawn from.
  return found == snapshot_.answers.searches.end() ? how(*this) : found->second;
}

Result<std::string> ReplayHost::extract(const ExtractKey& key, const Extraction& how) {
  const auto& extracts = snapshot_.answers.extracts;
  const auto first_so_named = extracts.lower_bound({key.name});
  // Formats 1 and 2, and --with-files, keep what the extract is made from.
  if (first_so_named == extracts.end() || first_so_named->first.name != key.name) return how(*this);
  const auto found = recall(
      extracts, key, say("what {} says for this build", key.inputs.empty() ? key.name : key.inputs[0]));
  return found ? Result(found->json) : found.failure();
}

Result<Words> ReplayHost::list(const Path& folder) {
  return recall(snapshot_.answers.folders, folder.text(), say("what is in {}", folder));
}

Result<Volume> ReplayHost::volume(const Path& folder) {
  return recall(snapshot_.answers.volumes, folder.text(), say("the free space of {}", folder));
}

Result<std::string> ReplayHost::registry_value(const std::string& key, const std::string& name) {
  return recall(snapshot_.answers.registry_values, {key, name}, say("{} in {}", name, key));
}

Result<Words> ReplayHost::registry_keys(const std::string& key) {
  return recall(snapshot_.answers.registry_keys, key, key);
}

Result<RunOutput> ReplayHost::run(const RunRequest& request) {
  if (request.is_shortcut) return Failure{Cause::not_recorded, "a shortcut is not recorded"};
  return recall(snapshot_.answers.runs, request, "this run of " + request.steps.at(0).at(0));
}

Host& ReplayHost::for_new_question(const std::string& what) {
  const std::scoped_lock lock(mutex_);
  std::unique_ptr<ReplayHost>& host = for_new_questions_[what];
  if (!host) {
    host = std::make_unique<ReplayHost>(snapshot_);
    host->guess(true);
  }
  return *host;
}

Words ReplayHost::unanswered_new_questions() const {
  Words questions;
  for (const auto& [what, host] : for_new_questions_) {
    if (!host->guesses().empty()) questions.push_back(what);
  }
  return questions;
}

}  // namespace buildcheck
