#include "report/mask.hpp"

namespace buildcheck {
namespace {

constexpr std::string_view secret_option = R"(--?\w*(?:header|password|token|secret|credentials|api_key)\w*)";
/// Any other option's NAME=value may be a variable, a header or metadata.
constexpr std::string_view plain_option = R"(--?(?:\w*opt|define|local_resources|host_jvm_args|D.*))";

/// A name such as "build" is also a word, so it is masked only where it is joined to a path or an address.
Pattern name_in_a_path(const std::string& name) {
  const std::string escaped = Pattern::escape(name);
  return Pattern(say(R"((?<=[/\\_=@~]){}(?![A-Za-z0-9])|(?<![A-Za-z0-9]){}(?=[/@]))", escaped, escaped));
}

}  // namespace

std::string without_credentials(const std::string& text) {
  static const std::vector<Pattern> before_secrets{
      Pattern(R"((://)[^/\s]+(?=@))"), Pattern(R"((://[^\s?]+\?)[^\s"']+)"),
      Pattern(say(R"((?i)({}=)(?:\S*(?:Bearer|Basic) )?\S+)", secret_option)),
      // A password with a slash in it, and one with no scheme before it.
      Pattern(R"((://)[^/\s:@]+:(?!\d+/)[^\s@]+(?=@))"), Pattern(R"((=)[^\s=:@/]+:[^\s@/]+(?=@))"),
      Pattern(R"((?i)(authorization: ?|(?:token|secret|password|key): )(?:Bearer |Basic )?\S+)"),
      // A switch such as -DWITH_KEY:BOOL=ON is no secret.
      Pattern(
          R"((?i)((?:(?:token(?!iz)|secret|passw|authorization)\w*|key|pass)(?::[a-z]+)?(?:=| = ))(?!(?:on|off|true|false|[01]|value,?)(?!\S)) ?(?:Bearer |Basic )?\S+)")};
  std::string masked = text;
  for (const auto& pattern : before_secrets) masked = pattern.replace(masked, say("$1{}", masked_secret));
  return masked;
}

Mask::Mask(const Build& build, bool redact) : project_(build.subject.project) {
  if (redact) hide_names(build.probes, build.shell);
}

Mask::Mask(Host& host, bool redact) {
  if (redact)
    hide_names({host, host.machine().working_folder, std::nullopt, false}, Variables::inherited_from(host));
}

void Mask::hide_names(const Probes& probes, const Variables& shell) {
  const Variables own = Variables::inherited_from(probes.host());
  Words users{own.text("USER"), own.text("LOGNAME"), own.text("USERNAME")};
  for (const auto& home : {own.text("HOME"), own.text("USERPROFILE"), shell.text("HOME")}) {
    if (home.size() < 2) continue;
    for (const auto& folder : {probes.path(home), probes.real(probes.path(home))}) {
      homes_.emplace_back(say(R"({}(?![\w.-]*\w))", Pattern::escape(folder.text())));
    }
    if (has(Words{"home", "users"}, lowercase(probes.path(home).parent().name())))
      users.push_back(probes.path(home).name());
  }
  for (const auto& user : users) {
    if (!user.empty() && user != "root") names_.emplace_back(name_in_a_path(user), "<user>");
  }
  for (const auto& name : {probes.machine().name, cut(probes.machine().name, '.').first}) {
    if (!name.empty()) names_.emplace_back(name_in_a_path(name), masked_host);
  }
}

std::string Mask::text(const std::string& text) const {
  std::string masked = without_credentials(text);
  for (const auto& home : homes_) masked = home.replace(masked, "~");
  return without_names(masked);
}

std::string Mask::without_names(const std::string& text) const {
  std::string masked = text;
  for (const auto& [pattern, replacement] : names_) masked = pattern.replace(masked, replacement);
  return masked;
}

std::string Mask::assignment(const std::string& word) const {
  const auto [name, value] = cut(word, '=');
  static const Pattern variable_name("[A-Z][A-Z0-9_]*");
  const bool is_asked_for =
      steers_tools(name) ||
      (project_ != nullptr && variable_name.matches(name) && project_->mentions(name)) ||
      has(split("USE_BAZEL_VERSION CFLAGS CXXFLAGS LDFLAGS MAKEFLAGS "
                "CMAKE_BUILD_PARALLEL_LEVEL CMAKE_GENERATOR CMAKE_PREFIX_PATH CUDA_HOME BAZEL_SH BAZEL_VC "
                "BAZEL_VS BAZEL_VC_FULL_VERSION BAZEL_WINSDK_FULL_VERSION BAZEL_LLVM"),
          name);
  return is_asked_for || value.empty() ? word : say("{}={}", name, masked_secret);
}

Words Mask::words(const Words& command) const {
  static const Pattern secret(say("(?i){}", secret_option));
  static const Pattern plain(plain_option);
  static const Pattern assigns(R"((?s)[A-Za-z_][\w-]*=.*)");
  Words masked;
  std::string option_before;
  for (const auto& word : command) {
    const auto [name, value] = cut(word, '=');
    if (secret.matches(option_before)) {
      masked.emplace_back(masked_secret);
    } else if (secret.matches(name) && !value.empty()) {
      masked.push_back(say("{}={}", name, masked_secret));
    } else if (name.starts_with("--") && value.starts_with("--")) {
      // A script's option may carry those of its tool.
      masked.push_back(say("{}={}", name, join(words(split(value)))));
    } else if (name.starts_with('-') && !plain.matches(name) && assigns.matches(value)) {
      masked.push_back(text(say("{}={}", name, assignment(value))));
    } else if (option_before.ends_with("proxy")) {
      // Its address may have a password and no scheme.
      masked.push_back(text('=' + word).substr(1));
    } else {
      masked.push_back(
          text(assigns.matches(word) && !plain.matches(option_before) ? assignment(word) : word));
    }
    option_before = word;
  }
  return masked;
}

}  // namespace buildcheck
