#include "report/shell.hpp"
#include "host/command_line.hpp"
#include "report/json.hpp"
#include "report/page.hpp"

namespace buildcheck {
namespace {

bool assigns_a_value(const std::string& word) {
  static const Pattern assignment(R"((?s)[A-Za-z_]\w*=[\s\S]+)");
  return assignment.matches(word);
}

/// PowerShell also takes typographic quotes for single ones.
std::string powershell_string(const std::string& text) {
  static const Pattern quote("'|\xE2\x80[\x98-\x9B]");
  const std::string quoted = say("'{}'", quote.replace(valid_utf8(text), "$&$&"));
  const std::string spelled = control_characters().replace_each(quoted, [](const std::string& control) {
    if (control == "\n" || control == "\t") return control;
    Words bytes;
    for (const unsigned char byte : control) bytes.push_back(std::to_string(byte));
    return say("' + [Text.Encoding]::UTF8.GetString([byte[]]({})) + '", join(bytes, ","));
  });
  return spelled == quoted ? quoted : say("({})", spelled);
}

/// A control character is spelled out, so that printing the word does nothing to a terminal.
std::string posix_string(const std::string& text) {
  const std::string quoted = say("'{}'", replace_all(text, "'", R"('\'')"));
  // To a terminal of eight bits, a byte that is not UTF-8 may be a control character too.
  static const Pattern unusual_bytes(R"([\x00-\x1F]|[\x7F-\xFF]+)");
  const Pattern& spelled = valid_utf8(text) == text ? control_characters() : unusual_bytes;
  return spelled.replace_each(quoted, [](const std::string& control) {
    if (control == "\n" || control == "\t") return control;
    std::string octal;
    for (const unsigned char byte : control) octal += say(R"(\{}{}{})", byte / 64, byte / 8 % 8, byte % 8);
    return say(R"-('"$(printf '{}')"')-", octal);
  });
}

/// Before 7.3, PowerShell does not escape these for the program that it starts.
bool is_mangled_by_powershell(const std::string& word) {
  return word.empty() || word == "--%" || contains(word, "\"") ||
         (word.ends_with('\\') && contains(word, " "));
}

/// cmd has no way to spell a control character, and a line's end would start another command.
std::string on_one_line(const std::string& text) {
  return control_characters().replace(join(lines(valid_utf8(text)), " "), " ");
}

std::string cmd_assignment(const std::string& text) {
  static const Pattern special(R"(["%&|<>^()])");
  return text.find_first_of("\"%") == std::string::npos ? say("\"{}\"", on_one_line(text))
                                                        : special.replace(on_one_line(text), "^$&");
}

}  // namespace

std::string Shell::word(const std::string& text) const {
  if (kind == ShellKind::powershell) {
    // It splits -DX=3.10 at the dot, and reads a bare 3.10 as a number.
    static const Pattern plain(R"(--[\w:./\\=+-]+|-\w[\w-]*|(?![\d.]+$)[\w./\\][\w:./\\=+-]*)");
    return plain.matches(text) ? text : powershell_string(text);
  }
  if (kind == ShellKind::cmd) {
    static const Pattern plain(R"([\w:./\\=+@-]+)");
    static const Pattern backslashes_before_a_quote(R"((\\+)(?=["%]|\z))");
    // Only outside quotes can a percent sign be escaped.
    const std::string inner = replace_all(
        replace_all(backslashes_before_a_quote.replace(text, "$1$1"), "\"", "\"\""), "%", "\"^%\"");
    return plain.matches(text) ? text : say("\"{}\"", on_one_line(inner));
  }
  static const Pattern plain(R"([A-Za-z0-9_@%+:,./-][A-Za-z0-9_@%+=:,./-]*)");
  return plain.matches(text) ? text : posix_string(text);
}

std::string Shell::words(const Words& texts) const {
  Words quoted;
  bool is_prefix = is_like_posix();
  for (const auto& text : texts) {
    // NAME=value sets a variable only if the name is outside the quotes.
    is_prefix = is_prefix && assigns_a_value(text);
    const auto [name, value] = cut(text, '=');
    quoted.push_back(is_prefix ? name + '=' + word(value) : text == "&&" ? text : word(text));
  }
  return join(quoted);
}

Words Shell::command(const Words& texts) const {
  if (is_like_posix()) return {words(texts)};
  Words lines;
  auto program = texts.begin();
  for (; program + 1 != texts.end() && (*program == "env" || assigns_a_value(*program)); ++program) {
    if (*program != "env") lines.push_back(set_variable(cut(*program, '=').first, cut(*program, '=').second));
  }
  // To PowerShell, a word in quotes is only a string.
  const bool needs_call = kind == ShellKind::powershell && word(*program) != *program;
  const std::string call = needs_call ? "& " : "";
  if (kind == ShellKind::powershell && std::any_of(program + 1, texts.end(), is_mangled_by_powershell)) {
    // After --%, it hands the program a variable's text as it is.
    lines.push_back(set_variable("BUILDCHECK_ARGUMENTS", windows_arguments({program + 1, texts.end()})));
    lines.push_back(say("{}{} --% %BUILDCHECK_ARGUMENTS%", call, word(*program)));
  } else {
    lines.push_back(call + words({program, texts.end()}));
  }
  return lines;
}

std::string Shell::set_variable(const std::string& name, const std::string& value) const {
  if (kind == ShellKind::powershell)
    return say("$env:{} = {}", name, value.empty() ? "$null" : powershell_string(value));
  if (kind == ShellKind::cmd) return say("set {}", cmd_assignment(say("{}={}", name, value)));
  return value.empty() ? "unset " + name : say("export {}={}", name, word(value));
}

std::string Shell::append_to_variable(const std::string& name, const std::string& more) const {
  if (kind == ShellKind::powershell) return say("$env:{} += {}", name, powershell_string(more));
  if (kind == ShellKind::cmd)
    return say(R"(set "{}=%{}%{}")", name, name, on_one_line(replace_all(more, "\"", "")));
  return say(R"(export {}="${}"{})", name, name, word(more));
}

std::string Shell::prepend_to_path(const std::string& folder) const {
  switch (kind) {
    case ShellKind::powershell: return say("$env:PATH = {} + $env:PATH", powershell_string(folder + ';'));
    case ShellKind::cmd: return say(R"(set "PATH={};%PATH%")", on_one_line(replace_all(folder, "\"", "")));
    case ShellKind::msys2: return say(R"-(export PATH="$(cygpath {}):$PATH")-", word(folder));
    case ShellKind::posix: break;
  }
  return say(R"(export PATH={}:"$PATH")", word(folder));
}

Words Shell::remove(const std::string& file, const std::string& folder) const {
  if (kind == ShellKind::powershell)
    return {say("Remove-Item -Recurse -Force -LiteralPath {}, {}", word(file), word(folder))};
  if (kind == ShellKind::cmd) return {words({"del", file}), words({"rmdir", "/s", "/q", folder})};
  return {words({"rm", "-rf", file, folder})};
}

std::string Shell::save_as_utf_8(const std::string& file, bool is_utf_16) const {
  if (kind == ShellKind::posix) {
    return words(is_utf_16 ? Words{"iconv", "-f", "UTF-16", "-t", "UTF-8", "-o", file, file}
                           : Words{"sed", "-i", R"(1s/^\xEF\xBB\xBF//)", file});
  }
  const std::string name = powershell_string(file);
  const std::string line = say("[IO.File]::WriteAllText({}, [IO.File]::ReadAllText({}))", name, name);
  return kind == ShellKind::powershell ? line : words({"powershell", "-Command", line});
}

std::string Shell::move(const std::string& from, const std::string& to, bool keeps_original) const {
  const char* verb = keeps_original ? "cp -RT" : "mv -T";
  if (kind == ShellKind::powershell)
    verb = keeps_original ? "Copy-Item -Recurse -LiteralPath" : "Move-Item -LiteralPath";
  if (kind == ShellKind::cmd) verb = keeps_original ? "xcopy /e /i /h" : "move";
  return say("{} {} {}", verb, word(from), word(to));
}

}  // namespace buildcheck
