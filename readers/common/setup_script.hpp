#pragma once

#include "buildcheck/host/extract.hpp"
#include "buildcheck/target/situation.hpp"

namespace buildcheck::readers {

/// What `take` makes of the checkout's setup.py, less its comments. `name` is the extract's.
template <class Value>
Value in_setup_script(const Situation& situation, const std::string& name,
                      Value (*take)(const std::string&)) {
  static const Pattern comment(R"((?:^|[ \t])#.*)");
  const auto& checkout = situation.probes.checkout();
  if (!checkout) return {};
  const auto from_code = [&](const std::string& text) { return take(comment.replace(text, "")); };
  return extract_from<Value>(situation.probes.host(), *checkout / "setup.py", {name}, from_code).value_or({});
}

}  // namespace buildcheck::readers
