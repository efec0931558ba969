#pragma once

#include <map>
#include <string_view>

namespace buildcheck {

using EmbeddedFiles = std::map<std::string_view, std::string_view>;

/// The contents of targets/ and data/, by their path in the repository.
const EmbeddedFiles& embedded_files();

}  // namespace buildcheck
