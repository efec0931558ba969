#pragma once

#include <functional>
#include <map>
#include <string>

namespace buildcheck::testing {

/// By name, each function that feeds any text to some of our parsers. None may crash, hang or throw.
/// tests/fuzz/inputs/NAME holds its seeds, and the inputs that once broke it.
const std::map<std::string, std::function<void(const std::string&)>>& fuzz_targets();

}  // namespace buildcheck::testing
