#pragma once

#include "buildcheck/probe/probes.hpp"

namespace buildcheck {

inline constexpr std::string_view masked_host = "<host>";
inline constexpr std::string_view masked_user = "<user>";

/// The user's and the host's names. Such a name as "build" is also a word, so each is replaced only where it
/// stands for the user or the host: in an address, or in the folders that lead to someone's own files.
class Names {
 public:
  /// Replaces nothing.
  Names() = default;
  Names(const Probes& probes, const Variables& shell);

  bool hides_home() const { return !homes_.empty(); }
  /// For people: the home folder becomes "~".
  std::string in_text(const std::string& text) const;
  /// For a snapshot, whose paths must keep their shape.
  std::string in_paths(const std::string& text) const;
  /// The least that will do: only in the home folder, and in Bazel's folder for the user.
  std::string in_own_folders(const std::string& text) const;

 private:
  /// A pattern, and what takes its place.
  using Rules = std::vector<std::pair<Pattern, std::string>>;

  void add_name(const std::string& name, std::string_view mask);
  std::string in_folders(const std::string& text) const;

  Rules homes_;
  Rules own_folders_;
  /// For a home folder that is not named like the user.
  Rules other_homes_;
  Rules addresses_;
  Rules folder_names_;
  std::string checkout_;
};

}  // namespace buildcheck
