#include "report/mask.hpp"

namespace buildcheck {

Mask::Mask(const Build& build, bool redact) : secrets_(build) {
  if (redact) names_ = Names(build.probes, build.shell);
}

Mask::Mask(Host& host, bool redact, const Words& command) : secrets_(host.own_environment(), command) {
  if (redact)
    names_ =
        Names({host, host.machine().working_folder, std::nullopt, false}, Variables::inherited_from(host));
}

Words Mask::words(const Words& command) const {
  Words masked = secrets_.words(command);
  for (auto& word : masked) word = names_.in_text(word);
  return masked;
}

}  // namespace buildcheck
