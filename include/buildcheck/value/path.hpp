#pragma once

#include <compare>

#include "buildcheck/value/platform.hpp"
#include "buildcheck/value/text.hpp"

namespace buildcheck {

/// A path on the judged host, with no repeated or trailing separator and no "." part.
/// ".." is kept, because only the host knows where it leads behind a link.
class Path {
 public:
  Path() = default;
  Path(std::string_view text, Dialect dialect);

  Dialect dialect() const { return dialect_; }
  /// An absolute `other` replaces this path.
  Path operator/(std::string_view other) const;
  Path parent() const;
  /// This path, then each folder above it up to the root.
  std::vector<Path> and_ancestors() const;
  std::string name() const { return parts_.empty() ? "" : parts_.back(); }
  bool is_absolute() const { return !root_.empty(); }
  /// Is this `folder` or something under it, by the names alone?
  bool is_within(const Path& folder) const;
  /// Relative to `folder` if under it, otherwise whole.
  std::string text_from(const Path& folder) const;
  std::string text() const;
  Path with_dots_folded() const;

  std::strong_ordering operator<=>(const Path& other) const { return key() <=> other.key(); }
  bool operator==(const Path& other) const { return key() == other.key(); }

 private:
  std::string key() const;
  std::string_view separator() const { return dialect_ == Dialect::windows ? "\\" : "/"; }

  Dialect dialect_ = Dialect::posix;
  std::string root_;
  Words parts_;
};

/// As Path::is_within, for two paths with slashes that are plain already.
inline bool is_under(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/');
}

}  // namespace buildcheck
