#pragma once

#include "log/diagnosis.hpp"

namespace buildcheck::logs {

struct Reading {
  Diagnosis diagnosis;
  LoggedMachine machine;
  /// To be masked wherever the diagnosis has them.
  Words secrets;
};

/// Finds why a build failed, from its log, in one pass and in bounded memory.
class Reader {
 public:
  explicit Reader(std::vector<KnownFault> faults);
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;

  void feed(std::string_view piece) { excerpt_.feed(piece); }
  Reading finish();

 private:
  Signs signs_;
  WordFinder finder_;
  Excerpt excerpt_;
};

}  // namespace buildcheck::logs
