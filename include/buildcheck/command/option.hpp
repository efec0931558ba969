#pragma once

#include "buildcheck/value/finding.hpp"

namespace buildcheck {

/// One option of a build tool, however it was spelled. Bazel's "--nofoo" is "foo" with the value "false", and
/// CMake's "-D FOO:BOOL=ON" is "-DFOO" with the value "ON".
struct Option {
  std::string name;
  std::string value;
  Origin origin;
  Words spelled;
  /// Giving it again adds to it, as with --copt, and does not replace it.
  bool accumulates = false;

  /// As it was written, less its value: "-j", "--nofoo".
  std::string spelled_name() const { return cut(spelled.at(0), '=').first; }
  Setting setting() const { return {value, origin}; }
};
using Options = std::vector<Option>;

/// The value of the last option of that name.
std::optional<Setting> last_of(const Options& options, std::string_view name);

enum class FaultKind {
  /// An option that the tool does not know, or a value that it does not take.
  option,
  /// The verb is missing, or options stand on the wrong side of it.
  word_order,
  /// One of the tool's files is missing, or cannot be read as it is written.
  file,
  /// One of buildcheck's own limits was reached.
  limit,
};

/// Something in the command or the tool's files that the tool refuses or misreads.
struct CommandFault {
  FaultKind kind;
  /// Where it stands.
  Origin origin;
  /// `error` if nothing could be said of it.
  Status status;
  std::string summary;
  std::string symptom;
  std::optional<Fix> fix;

  Finding finding() const {
    return {.status = status,
            .summary = summary,
            .symptom = symptom,
            .fixes = fix ? std::vector{*fix} : std::vector<Fix>{}};
  }
};

// These edit the command, or the rc file where the option stands.
Fix remove_option(const Option& option);
/// Keeps its value.
Fix rename_option(const Option& option, const std::string& spelled_name);
Fix replace_option(const Option& option, const std::string& word);

/// Replaces one whole word in a line of a file.
std::vector<Edit> replace_word(const Origin& line, const std::string& word, const std::string& replacement);

}  // namespace buildcheck
