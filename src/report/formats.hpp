#pragma once

#include "report/report.hpp"

namespace buildcheck {

/// For a bug report.
std::string to_markdown(const Report& report);
/// As GitLab and Jenkins read it.
std::string to_junit(const Report& report);
/// For node_exporter's textfile collector.
std::string to_prometheus(const Report& report);
/// Annotations for GitHub Actions.
std::string to_github(const Report& report);

/// A check's evidence, symptom and fixes as plain lines.
Words detail_lines(const CheckReport& check, Shell shell);

}  // namespace buildcheck
