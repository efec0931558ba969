#pragma once

#include <compare>

#include "buildcheck/value/text.hpp"

namespace buildcheck {

/// Dotted numbers. Missing parts count as zero, so 7.4 equals 7.4.0.
class Version {
 public:
  Version() = default;
  Version(std::initializer_list<int> parts) : parts_(parts) {}

  /// Reads the numbers that `text` starts with, and ignores a suffix such as "rc2".
  static std::optional<Version> parse(std::string_view text);

  int part(std::size_t index) const { return index < parts_.size() ? parts_[index] : 0; }
  std::size_t size() const { return parts_.size(); }
  /// The first `count` parts: 2.18.1 shortened to two is 2.18.
  Version shortened(std::size_t count) const;
  std::string text() const;

  std::strong_ordering operator<=>(const Version& other) const;
  bool operator==(const Version& other) const { return std::is_eq(*this <=> other); }

 private:
  std::vector<int> parts_;
};

/// Bounds joined by commas: ">=2.17,<2.20". A bound is as exact as it is written, so "<=2.14" and "2.14"
/// both take 2.14.1. No bounds take every version.
class VersionRange {
 public:
  static std::optional<VersionRange> parse(std::string_view text);

  /// pip's specifiers, where "<=2.14" does not take 2.14.1, and "~=" and "2.*" are known.
  static std::optional<VersionRange> from_pip(std::string_view text);

  bool takes(const Version& version) const;
  /// Is the version too new, as opposed to too old or in range?
  bool is_exceeded_by(const Version& version) const;
  bool empty() const { return bounds_.empty(); }
  const std::string& text() const { return text_; }
  /// To follow a package's name for pip, which takes no bare version.
  std::string for_pip() const { return Version::parse(text_) ? "==" + text_ + ".*" : text_; }
  /// "12 to 14", "16 or later".
  std::string in_words() const;

 private:
  struct Bound {
    std::string relation;
    Version version;
    bool takes(const Version& candidate) const;
  };
  std::vector<Bound> bounds_;
  std::string text_;
};

}  // namespace buildcheck
