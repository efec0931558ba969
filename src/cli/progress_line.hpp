#pragma once

#include <mutex>
#include <ostream>

#include "buildcheck/value/text.hpp"

namespace buildcheck {

/// One line in a terminal that names the checks still running, and is gone when they are done.
class ProgressLine {
 public:
  ProgressLine(std::ostream& terminal, int width) : terminal_(terminal), width_(width) {}
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { draw(""); }

  void update(const std::string& id, bool is_running);

 private:
  void draw(const std::string& text);

  std::ostream& terminal_;
  int width_;
  std::mutex mutex_;
  Words running_;
};

}  // namespace buildcheck
