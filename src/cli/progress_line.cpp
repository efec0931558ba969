#include "cli/progress_line.hpp"

namespace buildcheck {

void ProgressLine::update(const std::string& id, bool is_running) {
  const std::scoped_lock lock(mutex_);
  std::erase(running_, id);
  if (is_running) running_.push_back(id);
  draw("checking " + join(running_, ", "));
}

void ProgressLine::draw(const std::string& text) {
  // A line that wraps could not be drawn over.
  terminal_ << say("\r{}\x1b[K", text.substr(0, static_cast<std::size_t>(std::max(width_ - 1, 0))))
            << std::flush;
}

}  // namespace buildcheck
