#include "buildcheck/check.hpp"

namespace buildcheck {

Signatures signatures_of(const std::vector<Obstacle>& obstacles) {
  Signatures signatures;
  for (const auto& obstacle : obstacles) {
    const std::string words = join(obstacle.fix_options) + obstacle.fix_line;
    signatures.push_back(
        {obstacle.symptom, obstacle.problem, obstacle.fix_summary + (words.empty() ? "" : ": " + words)});
  }
  return signatures;
}

}  // namespace buildcheck
