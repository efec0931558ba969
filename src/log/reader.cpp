#include "log/reader.hpp"

#include "log/repeated_secrets.hpp"

namespace buildcheck::logs {
namespace {

Words telling_words(const Signs& signs) {
  Words words = failure_words();
  append(words, error_words());
  append(words, signs.anchors());
  return words;
}

}  // namespace

Reader::Reader(std::vector<KnownFault> faults)
    : signs_(std::move(faults)), finder_(telling_words(signs_)), excerpt_(finder_, failure_words().size()) {}

Reading Reader::finish() {
  const std::vector<Passage> passages = excerpt_.finish();
  const Diagnosis diagnosis = diagnose(messages_in(unwrapped_lines(passages, finder_)), signs_);
  return {diagnosis, machine_in(passages), repeated_secrets(passages, diagnosis)};
}

}  // namespace buildcheck::logs
