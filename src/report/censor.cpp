#include "report/censor.hpp"

#include "report/json.hpp"
#include "report/mask.hpp"

namespace buildcheck {
namespace {

/// Nothing if no such check reads the file, or if the project's own checks may read it too.
std::optional<std::string> what_site_checks_read(const Build& build, const Path& file,
                                                 const std::string& content) {
  const bool is_projects = build.subject.checkout && file.is_within(*build.subject.checkout) &&
                           build.subject.project->mentions(file.name());
  std::vector<Pattern> patterns;
  for (const auto& check : build.needs.checks) {
    if (is_projects || check.kind != CheckKind::file || check.subject != file.text()) continue;
    for (const auto& pattern : {check.pattern, check.forbidden}) {
      if (pattern) patterns.push_back(*pattern);
    }
    for (const auto& macro : check.macros) patterns.emplace_back(Pattern::escape(macro));
  }
  if (patterns.empty()) return std::nullopt;
  const std::string kept = keep_lines(content, [&](const std::string& line) {
    return std::ranges::any_of(patterns,
                               [&](const Pattern& pattern) { return pattern.find(line).has_value(); });
  });
  // A pattern may span lines.
  const auto finds_the_same = [&](const Pattern& pattern) {
    return pattern.find(kept).has_value() == pattern.find(content).has_value();
  };
  return std::ranges::all_of(patterns, finds_the_same) ? kept : content;
}

std::string what_is_read(const Build& build, const Path& file, const std::string& content) {
  constexpr std::size_t longest_header = 32768;
  const std::string name = file.name();
  const auto mask = [&](const Words& words) { return Mask(build, false).words(words); };
  if (auto kept = build.system().censored(build, file, content, mask)) return *kept;
  // That it is no text is all that is learned from it.
  if (has(content, '\0')) return {'\0'};
  if (const auto kept = what_site_checks_read(build, file, content)) return *kept;
  if (name == ".gitmodules") return keep_matches(content, R"(^\s*path\s*=)");
  if (name == "mountinfo") return keep_matches(content, "- cgroup");
  if (name.ends_with(".ps1")) return keep_matches(content, "^# SIG # Begin");
  if (name.ends_with(":Zone.Identifier")) return keep_matches(content, "^ZoneId=");
  if ((build.probes.is_program(file) && !name.ends_with(".py")) || name.ends_with(".sh")) {
    static const Pattern sign(
        R"((?i)\A#!.*\r?|bazelisk|tools/bazel|--output_user_root \$\{PREFIX_DIR\}/\S+)");
    static const Pattern comment(R"(^[ \t]*#(?!!).*$)");
    Words signs;
    for (const auto& match : sign.find_all(comment.replace(content, ""))) signs.push_back(match.groups[0]);
    return join(signs, "\n") + '\n';
  }
  if (name.ends_with(".h") && content.size() > longest_header && !build.probes.may_be_in_checkout(file))
    return keep_matches(content, R"((?i)^\s*#\s*define\s+\w*(version|major|minor|patch))");
  return content;
}

}  // namespace

Censor censor_for(const Build& build) {
  const auto text = [](const std::string& seen) { return without_credentials(valid_utf8(seen)); };
  return {text, [&build, text](const Path& file, const std::string& content) {
            return text(what_is_read(build, file, content));
          }};
}

}  // namespace buildcheck
