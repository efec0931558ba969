#include "host/command_line.hpp"

namespace buildcheck {
namespace {

/// Backslashes are doubled only where a quote follows them.
std::string in_quotes(const std::string& word) {
  std::string quoted = "\"";
  std::size_t backslashes = 0;
  for (const char letter : word) {
    if (letter == '"') quoted.append(backslashes + 1, '\\');
    backslashes = letter == '\\' ? backslashes + 1 : 0;
    quoted += letter;
  }
  return quoted.append(backslashes, '\\') + '"';
}

std::string quoted_where(Words words, std::string_view special) {
  for (auto& word : words) {
    if (word.empty() || word.find_first_of(special) != std::string::npos) word = in_quotes(word);
  }
  return join(words);
}

}  // namespace

bool is_batch_file(const std::string& program) {
  const std::string name = lowercase(program);
  return name.ends_with(".bat") || name.ends_with(".cmd");
}

std::string windows_arguments(const Words& words) { return quoted_where(words, " \t\n\v\""); }

Result<std::string> windows_command_line(const Words& command) {
  if (!is_batch_file(command.at(0))) return windows_arguments(command);
  for (const auto& word : command) {
    if (word.find_first_of("\"%\r\n") != std::string::npos)
      return Failure{Cause::unparsable,
                     say("{} is a batch file, and cannot safely be given {}", command[0], word)};
  }
  return say(R"(cmd.exe /d /v:off /s /c "{}")", quoted_where(command, " \t&|<>^(),;="));
}

}  // namespace buildcheck
