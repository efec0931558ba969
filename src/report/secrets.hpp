#pragma once

#include "buildcheck/resolve/build.hpp"
#include "buildcheck/value/secret.hpp"
#include "report/hidden_values.hpp"
#include "report/settings_files.hpp"

namespace buildcheck {

class BuildSystem;
class BuildTool;
struct NamedValue;

/// Masks the value of every option and variable that no check reads, unless it only says yes or no.
class Secrets {
 public:
  Secrets() = default;
  /// For where there is no build. `environment` is as Host::own_environment gives it.
  Secrets(const Words& environment, const Words& typed);
  explicit Secrets(const Build& build);

  /// For a value that is known to be secret from elsewhere.
  void hide(const std::string& value) { hidden_.add_given("password", value); }
  void hide_values_in(const SettingsFiles& files);

  /// For a command, where a value may be a word of its own. It gives as many words as it gets.
  Words words(const Words& command) const;
  std::string value_of(const std::string& name, const std::string& value) const;
  /// For buildcheck's own sentences, which quote options and flags.
  std::string text(const std::string& text) const;
  /// For another program's output, where any NAME=value may be a secret.
  std::string foreign_text(const std::string& output) const;
  /// For output that must keep its form: only the values that are known to be hidden are masked.
  std::string without_hidden_values(const std::string& text) const { return hidden_.masked_in_output(text); }
  /// Does the text hold one of the masked values that this build was given?
  bool are_repeated_in(const std::string& text) const;
  /// The same for the options of a fix, which may hold such a value under another name.
  bool are_repeated_in(const Words& words) const;

 private:
  /// Runs up to a blank that is not in quotes.
  static constexpr std::string_view rest_of_word =
      R"((?:\\"[^"]*"|"(?:\\.|[^"\\])*+"|'[^']*'|\([^()]*\)|\\.|\S)++)";

  static bool is_a_typo_of(const std::string& option, const Words& names);
  bool is_read(const std::string& name) const;
  bool is_hidden(const NamedValue& named) const;
  std::string shown_value(const NamedValue& named) const;
  std::string word(const std::string& word) const;
  std::string operand(const std::string& given) const;
  std::string read_value(const std::string& name, const std::string& value) const;
  std::string with_given_words_masked(std::string text) const;
  std::string options_in(const std::string& text) const;
  std::string quoted_options_in(const std::string& list, bool has_macros) const;
  std::string spaced_options_in(const std::string& list) const;
  std::string assignments_in(const std::string& list) const;
  std::string word_after(const std::string& before, const std::string& given,
                         bool is_for_another_program) const;
  std::string still_hidden(const std::string& word) const;
  bool is_cut_off(const std::string& name, const std::string& word) const;
  std::vector<NamedValue> hidden_within(const std::string& text) const;
  void hide_environment(const Words& environment);
  void hide_typed(const Words& typed);
  void hide_flags(const Flags& flags);
  void remember(const std::string& given, const std::string& masked);

  const Project* project_ = nullptr;
  const BuildTool* tool_ = nullptr;
  std::shared_ptr<const BuildSystem> system_;
  std::optional<Probes> probes_;
  HiddenValues hidden_;
  Words typed_;
  /// The values that are masked whole in the typed command.
  Words masked_whole_;
  /// Each word with a secret that the build was given, and its masked form.
  std::map<std::string, std::string> given_;
};

}  // namespace buildcheck
