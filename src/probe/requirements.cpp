#include "buildcheck/probe/requirements.hpp"

#include "buildcheck/host/extract.hpp"

namespace buildcheck {
namespace {

/// Evaluates an environment marker (PEP 508): comparisons joined by `and` and `or`, with parentheses.
class Marker {
 public:
  Marker(const std::string& text, const Version& python, const Platform& platform) {
    static const Pattern token(R"("[^"]*"|'[^']*'|not in\b|[\w.]+|[<>=!~]+|\S)");
    for (const auto& match : token.find_all(text)) tokens_.push_back(match.groups[0]);
    const PythonMarkers& markers = platform.rules().python_markers;
    values_ = {{"python_version", python.shortened(2).text()},
               {"python_full_version", python.text()},
               {"platform_system", markers.platform_system},
               {"sys_platform", markers.sys_platform},
               {"os_name", markers.os_name},
               {"platform_machine", platform.arch == "x86_64" ? markers.x86_64 : platform.arch},
               {"implementation_name", "cpython"},
               {"platform_python_implementation", "CPython"},
               {"implementation_version", python.text()},
               // The kernel is not asked, so a requirement that depends on it is left out.
               {"platform_release", ""},
               {"platform_version", ""},
               {"extra", ""}};
  }

  /// Nothing if the marker is not well formed.
  std::optional<bool> holds() {
    constexpr std::size_t most_tokens = 200;
    const bool result = tokens_.size() <= most_tokens && any_of();
    return is_sound_ && next_ == tokens_.size() ? std::optional(result) : std::nullopt;
  }

 private:
  std::string take() {
    is_sound_ = is_sound_ && next_ < tokens_.size();
    return is_sound_ ? tokens_[next_++] : "";
  }

  bool take_if(std::string_view token) {
    const bool is_next = is_sound_ && next_ < tokens_.size() && tokens_[next_] == token;
    next_ += is_next ? 1 : 0;
    return is_next;
  }

  bool any_of() {
    bool result = all_of();
    while (take_if("or")) result = all_of() || result;
    return result;
  }

  bool all_of() {
    bool result = comparison();
    while (take_if("and")) result = comparison() && result;
    return result;
  }

  std::string operand() {
    const std::string token = take();
    if (token.size() > 1 && (token[0] == '"' || token[0] == '\'')) return token.substr(1, token.size() - 2);
    is_sound_ = is_sound_ && values_.contains(token);
    return values_[token];
  }

  bool comparison() {
    if (take_if("(")) {
      const bool result = any_of();
      is_sound_ = take_if(")");
      return result;
    }
    const std::string left = operand();
    const std::string relation = take();
    const std::string right = operand();
    if (relation == "in" || relation == "not in") return contains(right, left) == (relation == "in");
    const auto version = Version::parse(left);
    const auto range = VersionRange::from_pip(relation + right);
    if (version && range) return range->takes(*version);
    is_sound_ = is_sound_ && has(split("== != < <= > >= ~= ==="), relation);
    return relation == "!=" ? left != right : left == right && relation.ends_with('=');
  }

  Words tokens_;
  std::size_t next_ = 0;
  bool is_sound_ = true;
  std::map<std::string, std::string> values_;
};

}  // namespace

std::vector<std::pair<int, std::string>> numbered_requirement_lines(std::string_view text) {
  static const Pattern logical_line(R"(^(?:.*\\\r?\n)*.*$)");
  static const Pattern joint(R"(\\\r?\n)");
  static const Pattern comment(R"((?:^|\s)#.*)");
  std::vector<std::pair<int, std::string>> found;
  for (const auto& [groups, number] : logical_line.find_all(without_byte_order_mark(text)))
    found.emplace_back(number, joint.replace(comment.replace(groups[0], ""), ""));
  return found;
}

Requirements parse_requirements(std::string_view text, const Version& python, const Platform& platform) {
  static const Pattern hash(R"(\s--hash[= ]\S+)");
  static const Pattern requirement(
      R"(^([A-Za-z0-9][\w.-]*+)\s*+(?:\[[\w\s,.-]*\])?\s*+(?:@\s*\S+|\(?([^;()]*+)\)?)\s*+(?:;(.*))?$)");
  static const Pattern option_or_address(R"(-.*|[\w+]+://.*|\.{0,2}/.*)");
  Requirements requirements;
  for (const auto& [line, whole] : numbered_requirement_lines(text)) {
    const std::string written(trim(hash.replace(whole, "")));
    if (written.empty() || option_or_address.matches(written)) continue;
    const auto found = requirement.find(written);
    const std::string bounds = found ? join(split(found->groups[1]), "") : "";
    const auto range = found ? VersionRange::from_pip(bounds) : std::nullopt;
    const auto applies = range && !trim(found->groups[2]).empty()
                             ? Marker(found->groups[2], python, platform).holds()
                             : std::optional(true);
    if (!range || !applies) {
      requirements.broken_lines.push_back(line);
    } else if (*applies) {
      requirements.wanted.push_back({found->groups[0], *range, found->groups[0] + bounds, line});
    }
  }
  return requirements;
}

Result<Requirements> read_requirements(const Probes& probes, const Path& file, const Version& python) {
  // Findings name the packages, and a link could lead to any of the user's files.
  const Probes asked = probes.for_new_question("where a requirements file leads");
  if (!probes.trusts_checkout() && asked.exists(file) && !asked.is_clones_own(file))
    return Failure{Cause::untrusted,
                   say("{} was not read, since it is a link out of the checkout; --trust-source allows it",
                       probes.shown(file))};
  const Platform& platform = probes.machine().platform;
  const auto bare_lines = [&](const std::string& text) -> Result<Words> {
    if (has(text, '\0'))
      return Failure{Cause::unparsable, say("{} is saved as UTF-16; save it as UTF-8", probes.shown(file))};
    const Requirements all = parse_requirements(text, python, platform);
    Words kept(std::ranges::count(text, '\n') + 1);
    for (const auto& requirement : all.wanted) kept.at(requirement.line - 1) = requirement.text;
    for (const int line : all.broken_lines) kept.at(line - 1) = "?";
    return kept;
  };
  const auto kept =
      extract_from<Words>(probes.host(), file, {"pip.requirements", {python.text()}}, bare_lines);
  if (!kept) return kept.failure();
  return parse_requirements(join(kept.value(), "\n"), python, platform);
}

}  // namespace buildcheck
