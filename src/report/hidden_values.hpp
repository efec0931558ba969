#pragma once

#include <set>

#include "buildcheck/value/text.hpp"

namespace buildcheck {

/// The values that no check reads, so that they can be masked where a tool repeats one without its name.
/// Such a value may also be an everyday word, as in BACKEND=cuda. So only one that looks made up is
/// masked, or whose name calls it a secret.
class HiddenValues {
 public:
  static bool is_worth_hiding(const std::string& name, const std::string& value);

  /// Of the environment. A CI system names its folders after such values, so a path keeps them.
  void add_inherited(const std::string& name, const std::string& value) { add(name, value, false); }
  /// Of the command or a config file.
  void add_given(const std::string& name, const std::string& value) { add(name, value, true); }

  /// For buildcheck's own sentences, where a plain word that is also a password stays until the colon that
  /// starts a quote.
  std::string masked_in_sentence(std::string text) const;
  std::string masked_in_output(std::string text) const;

 private:
  struct Value {
    std::string text;
    bool is_masked_in_paths;
    /// It matches each way to write the value, and each has this run of letters and digits.
    std::string expression;
    std::string longest_run;

    std::string masked_in(const std::string& output) const;
  };

  void add(const std::string& name, const std::string& value, bool is_masked_in_paths);
  /// A build may join a password's parts, drop a letter or change their case.
  std::string without_reshaped_passwords(const std::string& output) const;

  /// The longest first, since one may hold another.
  std::vector<Value> values_;
  std::set<std::string> stretches_;
};

}  // namespace buildcheck
