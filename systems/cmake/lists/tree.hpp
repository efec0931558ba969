#pragma once

#include <unordered_set>

#include "buildcheck/probe/probes.hpp"
#include "listfile/reader.hpp"

namespace buildcheck {

/// With forward slashes, as CMake writes every path.
inline std::string in_cmakes_form(const Path& path) { return replace_all(path.text(), "\\", "/"); }

/// The files and variables that a project's lists can reach. It asks CMake nothing.
class ListTree : public listfile::Outside {
 public:
  ListTree(const Probes& probes, const Variables& shell);

  /// Lets the lists include what lies in this folder, though it is not the checkout's.
  void admit(const Path& folder) { admitted_.push_back(probes_.real(folder)); }

  /// What the lists get to see of a variable's value: all of it, or only that it is set and true.
  std::string seen(const std::string& name, const std::string& value);
  /// Those of the values that they saw which decided a condition, or named a file or a package.
  std::set<std::string> chosen_values() const;
  /// Does any list that was read spell out this word, in this letter case?
  bool mentions(const std::string& word) const {
    return projects_words_.contains(word) || users_words_.contains(word);
  }

  /// The files and folders that the lists have looked at.
  const std::set<std::string>& touched() const { return touched_; }
  const Probes& probes() const { return probes_; }
  /// Set once a snapshot of an earlier release has lacked a file.
  bool lacks_files() const { return lacks_files_; }

  Result<std::shared_ptr<const listfile::Block>> parsed(const std::string& file) override;
  listfile::Truth exists(const std::string& path) override;
  bool is_projects(const std::string& path) override;
  std::optional<Words> entries(const std::string& folder) override;
  std::string real(const std::string& path) override;
  listfile::Variables::Value environment(const std::string& name) override;
  void note_choice(std::string_view text) override;
  bool may_quote(const std::string& name, const std::string& value, bool is_an_option) const override;
  listfile::Variables::Value passed_on(const std::string& /*name*/) override { return std::nullopt; }
  std::optional<listfile::Answer> ask(const listfile::Question& /*question*/) override {
    return std::nullopt;
  }

 private:
  Result<std::shared_ptr<const listfile::Block>> read(const std::string& file);
  bool is_chosen(const std::string& value) const;
  void add_words(const listfile::Block& block, std::unordered_set<std::string>& words);

  Probes probes_;
  Variables shell_;
  std::vector<Path> admitted_;
  std::map<std::string, Result<std::shared_ptr<const listfile::Block>>> files_;
  std::unordered_set<std::string> projects_words_;
  /// Of a toolchain file outside the clone. No message may quote them.
  std::unordered_set<std::string> users_words_;
  /// These two are in lower case.
  std::unordered_set<std::string> plain_words_;
  std::unordered_set<std::string> chosen_words_;
  /// What the lists saw only because they spell it out themselves.
  std::set<std::string> spelled_out_;
  std::set<std::string> touched_;
  bool lacks_files_ = false;
};

/// A path, a version or a choice of CMake's own, by both its name and its form.
bool is_of_a_known_kind(const std::string& name, const std::string& value);

/// The variables by which CMake describes the host.
std::map<std::string, std::string> host_variables(const Probes& probes);

}  // namespace buildcheck
