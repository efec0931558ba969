#include "buildcheck/value/version.hpp"

#include <charconv>

#include "buildcheck/value/pattern.hpp"

namespace buildcheck {

std::optional<Version> Version::parse(std::string_view text) {
  text = trim(text);
  Version version;
  while (!text.empty() && text.front() >= '0' && text.front() <= '9') {
    int number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{}) return std::nullopt;
    version.parts_.push_back(number);
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    if (!text.starts_with('.')) break;
    text.remove_prefix(1);
  }
  if (version.parts_.empty()) return std::nullopt;
  return version;
}

Version Version::shortened(std::size_t count) const {
  Version shorter = *this;
  shorter.parts_.resize(std::min(count, size()));
  return shorter;
}

std::string Version::text() const {
  Words numbers;
  for (const int number : parts_) numbers.push_back(std::to_string(number));
  return join(numbers, ".");
}

std::strong_ordering Version::operator<=>(const Version& other) const {
  for (std::size_t index = 0; index < std::max(size(), other.size()); ++index) {
    if (part(index) != other.part(index)) return part(index) <=> other.part(index);
  }
  return std::strong_ordering::equal;
}

std::optional<VersionRange> VersionRange::parse(std::string_view text) {
  VersionRange range;
  range.text_ = text;
  for (const auto& piece : split(text, ",")) {
    const auto digits = std::min(piece.find_first_of("0123456789"), piece.size());
    const std::string relation(trim(piece.substr(0, digits)));
    const auto version = Version::parse(piece.substr(digits));
    const bool is_plain = piece.find_first_not_of("0123456789. ", digits) == std::string::npos;
    if (!version || !is_plain || !has(Words{"", "==", "!=", "<", "<=", ">", ">="}, relation))
      return std::nullopt;
    range.bounds_.push_back({relation.empty() ? "==" : relation, *version});
  }
  return range;
}

std::optional<VersionRange> VersionRange::from_pip(std::string_view text) {
  static const Pattern specifier(
      R"(^(~=|===?|!=|[<>]=?)v?(\d+(?:\.\d+)*)(\.\*|[.-]?[a-z][\w.+]*|\+[\w.]+|)$)");
  VersionRange range;
  range.text_ = text;
  for (const auto& piece : split(text, ",")) {
    const auto found = specifier.find(piece);
    const auto version = found ? Version::parse(found->groups[1]) : std::nullopt;
    if (!version) return std::nullopt;
    const std::string relation = found->groups[0].substr(0, 2);
    const Version exact{version->part(0), version->part(1), version->part(2), version->part(3)};
    if (relation == "~=") range.bounds_.push_back({"==", version->shortened(version->size() - 1)});
    range.bounds_.push_back(
        {relation == "~=" ? ">=" : relation, found->groups[2] == ".*" ? *version : exact});
  }
  return range;
}

bool VersionRange::Bound::takes(const Version& candidate) const {
  const Version compared = candidate.shortened(version.size());
  if (compared == version) return relation.ends_with('=') && relation != "!=";
  return relation == "!=" || relation.starts_with(compared < version ? '<' : '>');
}

bool VersionRange::takes(const Version& version) const {
  return std::ranges::all_of(bounds_, [&](const Bound& bound) { return bound.takes(version); });
}

bool VersionRange::is_exceeded_by(const Version& version) const {
  return std::ranges::any_of(bounds_, [&](const Bound& bound) {
    const bool is_ceiling = bound.relation.starts_with('<') || bound.relation == "==";
    return is_ceiling && !bound.takes(version) && version >= bound.version;
  });
}

std::string VersionRange::in_words() const {
  if (bounds_.size() == 2 && bounds_[0].relation == ">=" && bounds_[1].relation == "<=") {
    return say("{} to {}", bounds_[0].version, bounds_[1].version);
  }
  if (bounds_.size() != 1) return text_;
  const auto& [relation, version] = bounds_.front();
  if (relation == ">=") return say("{} or later", version);
  if (relation == "<=") return say("{} or earlier", version);
  return relation == "==" ? version.text() : text_;
}

}  // namespace buildcheck
