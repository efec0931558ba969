#include "buildcheck/value/secret.hpp"

#include "buildcheck/value/pattern.hpp"

namespace buildcheck {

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

std::string without_credentials(const std::string& text) {
  constexpr std::string_view telling =
      R"((?:token(?!iz)|secret|passw|_pwd|credential|authorization|api[_-]?key)[\w-]*)";
  static const std::vector<Pattern> before_secrets{
      // A URL's user and password, which may hold a slash; its query; and a password with no scheme before
      // it.
      Pattern(R"((://)(?:[^/\s:@]+:\S*|[^/\s]+)(?=@))"), Pattern(R"((://[^\s?]+\?)[^\s"']+)"),
      // The same once it has been taken for a path, or cut at its "@"; and the token of a conda channel.
      Pattern(R"((\w:/)[^/\s:@]+:[^\s@]*(?=@))"),
      Pattern(R"(((?<=')\w+://[\w.-]+:)(?!\d+['/])[^\s'/@]+(?='))"), Pattern(R"((://[^/\s]+/t/)[\w-]{8,})"),
      Pattern(R"((=)[^\s=:@/]+:[^\s@/]+(?=@))"),
      Pattern(R"(((?<!\S)(?:-u|--user|--proxy-user)[ =]["']?[^\s:]+:)\S+)"),
      Pattern(
          R"((?i)((?<!\S)--?[\w-]*(?:token|secret|passw(?:or)?d|api[_-]?key) +)(?!-|in )(?:"[^"]*"|'[^']*'|\S+))"),
      Pattern(say(R"((?i)((?:{}|key|pwd)["']\s*:\s*["'])[^"']+)", telling)),
      Pattern(R"((?i)(authorization: ?|(?:token|secret|password|key): |\bBearer )(?:Bearer |Basic )?\S+)"),
      // Its quotes stay, so that a file can still be parsed.
      Pattern(say(R"((?i)((?:{}|key|pass) = ["'])[^"'\n]+)", telling)),
      Pattern(say(R"((?i)((?:{}|key|pass)=\\*["'])[^"'\\\n]+(?=\\*["']))", telling)),
      // A switch such as -DWITH_KEY:BOOL=ON is no secret. Closing quotes and brackets stay.
      Pattern(say(
          R"((?i)((?:{}|key|pass)(?::[a-z]+)?(?:=| = ))(?!(?:on|off|true|false|[01]|value,?)(?!\S)|\\*["']\*\*\*\\*["']|(?<= )(?:["']\*\*\*|[\[{{])) ?(?:Bearer |Basic )?\S+?(?=["')\],]*(?!\S)))",
          telling))};
  std::string masked = text;
  for (const auto& pattern : before_secrets) masked = pattern.replace(masked, say("$1{}", masked_secret));
  return masked;
}

}  // namespace buildcheck
