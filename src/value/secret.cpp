#include "buildcheck/value/secret.hpp"

#include "buildcheck/value/pattern.hpp"

namespace buildcheck {
namespace {

/// A private mirror may take its token as a folder of the address.
std::string without_tokens_in_addresses(const std::string& text) {
  static const Pattern path_of_address(R"((?<!file)://[^\s/]+\K/[^\s"']*)");
  static const Pattern token(
      R"((?<=/)(?=[\w-]*\d)(?:(?=[\w-]*[A-Z]|[\w-]*[a-z\d]{12})[\w-]{12,}(?=/)|(?=\w*[A-Z])[A-Za-z\d]{16,}\z))");
  if (!contains(text, "://")) return text;
  return path_of_address.replace_each(
      text, [](const std::string& path) { return token.replace(path, std::string(masked_secret)); });
}

}  // namespace

bool is_switch_value(std::string_view value) {
  static const Words switches = split("0 1 on off true false yes no y n");
  return has(switches, lowercase(value));
}

bool is_named_like_a_secret(std::string_view name) {
  static const Pattern telling(
      R"((?i)passw|passphrase|secret|credential|token(?!iz)|apikey|(?<![a-z])(pass|pwd?|pat|pin|key|auth|licen[cs]e)$)");
  return telling.find(name).has_value();
}

bool has_version_form(std::string_view value) {
  static const Pattern version(R"(v?\d{1,4}(\.\d+){0,3}([-+.]?(a|b|rc|alpha|beta|dev|post)?\.?\d{0,4})?)");
  return version.matches(value);
}

std::string without_macro_value(const std::string& flag) {
  if (!flag.starts_with("-D") && !flag.starts_with("/D")) return flag;
  const auto [name, value] = cut(flag, '=');
  // The C and C++ libraries read these.
  static const Pattern level_of_a_library(
      R"(.D ?_(FORTIFY_SOURCE|FILE_OFFSET_BITS|TIME_BITS|GLIBCXX_\w+|\w+_SOURCE)=\d+L?)");
  const bool is_kept = value.empty() || is_switch_value(value) || level_of_a_library.matches(flag);
  return is_kept ? flag : say("{}={}", name, masked_secret);
}

Words with_values_masked(Words arguments) {
  static const Pattern option(R"(--[a-z][\w-]*|-\w|-version)");
  for (auto& word : arguments) {
    const std::string name = cut(word, '=').first;
    if (option.matches(word)) continue;
    word = option.matches(name) ? say("{}={}", name, masked_secret) : std::string(masked_secret);
  }
  return arguments;
}

std::string without_assigned_values(const std::string& text) {
  static const Pattern assignment(
      R"((?<=')[A-Za-z_]\w*=[^'\n]+|(?<=")[A-Za-z_]\w*=[^"\n]+|(?<![^\s(])[A-Za-z_]\w*=(?!=)(?:"[^"\n]*"|'[^'\n]*'|\\ |\S)++)");
  static const Pattern path(R"(\w*(PATH|DIR|ROOT|HOME|PREFIX|_HERE_)=(/|[A-Za-z]:[/\\]).*)");
  return assignment.replace_each(text, [](const std::string& found) {
    const auto [name, value] = cut(found, '=');
    return is_switch_value(value) || path.matches(found) ? found : say("{}={}", name, masked_secret);
  });
}

std::string without_credentials(const std::string& text) {
  constexpr std::string_view telling =
      R"((?:token(?!iz)|secret|passw|_pwd|credential|authorization|api[_-]?key)[\w-]*)";
  static const std::vector<Pattern> before_secrets{
      // A URL's user and password, which may hold a slash; its query; and a password with no scheme before
      // it.
      Pattern(R"((://)(?:[^/\s:@]+:\S*|[^/\s]+)(?=@))"), Pattern(R"((://[^\s?]+\?)[^\s"']+)"),
      Pattern(R"((?i)(:\\/\\/|%3A%2F%2F)[^\s"&]+?(?=@|%40))"),
      // The same once it has been taken for a path, or cut at its "@"; and the token of a conda channel.
      Pattern(R"((\w:/)[^/\s:@]+:[^\s@]*(?=@))"),
      Pattern(R"(((?<=')\w+://[\w.-]+:)(?!\d+['/])[^\s'/@]+(?='))"), Pattern(R"((://[^/\s]+/t/)[\w-]{8,})"),
      Pattern(R"((=)[^\s=:@/]+:[^\s@/]+(?=@))"),
      // A symbol for the assembler or the linker, which is a macro by another name.
      Pattern(R"((--defsym[=, ]+[\w.]+=)[^\s,'"]+)"),
      // A JSON web token.
      Pattern(R"((\beyJ)[\w-]{8,}\.[\w-]{8,}\.[\w-]*)"),
      // Tokens that name their own kind: GitHub's, GitLab's, Hugging Face's, PyPI's, Slack's and AWS's.
      Pattern(
          R"((\b(?:gh[pousr]_|github_pat_|gl(?:pat|cbt|dt)-|hf_(?=[A-Za-z]{30})|pypi-(?=Ag)|xox[abp]-|AKIA))[\w-]{16,})"),
      Pattern(R"(((?<!\S)(?:-u|--user|--proxy-user)[ =]["']?[^\s:]+:)\S+)"),
      Pattern(
          R"((?i)((?<!\S)--?[\w-]*(?:token|secret|passw(?:or)?d|api[_-]?key) +)(?!-|in )(?:"[^"]*"|'[^']*'|\S+))"),
      Pattern(say(R"((?i)((?:{}|key|pwd)["']\s*:\s*["'])[^"']+)", telling)),
      // A header, whose value may start with the name of a scheme.
      Pattern(R"(((?<!\S)(?:-H ?|--header[ =])(?:'[\w-]+: ?(?=[^']*')|"[\w-]+: ?(?=[^"]*")))[^'"\n]+)"),
      Pattern(R"((?i)(authorization: ?)(?:[a-z][\w-]* +(?=\S))?[^\s'"]+)"),
      Pattern(
          R"((?i)((?:token|secret|password|key|cookie|\bx-[\w-]*(?:api|auth)\w*): |\bBearer )(?:Bearer |Basic )?\S+)"),
      // Its quotes stay, so that a file can still be parsed.
      Pattern(say(R"((?i)((?:{}|key|pass) = ["'])[^"'\n]+)", telling)),
      Pattern(say(R"((?i)((?:{}|key|pass)=\\*["'])[^"'\\\n]+(?=\\*["']))", telling)),
      // A switch such as -DWITH_KEY:BOOL=ON is no secret. Closing quotes and brackets stay.
      Pattern(say(
          R"((?i)((?:{}|key|pass)(?::[a-z]+)?(?:=| = ))(?!(?:on|off|true|false|[01]|value,?)(?!\S)|\\*["']\*\*\*\\*["']|(?<= )(?:["']\*\*\*|[\[{{])) ?(?:Bearer |Basic )?(?>\$'[^'\n]*'|\\ |\S)+?(?=["')\],]*(?!\S)))",
          telling))};
  std::string masked = without_tokens_in_addresses(text);
  for (const auto& pattern : before_secrets) masked = pattern.replace(masked, say("$1{}", masked_secret));
  return masked;
}

}  // namespace buildcheck
