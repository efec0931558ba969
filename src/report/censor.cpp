#include "report/censor.hpp"

#include "invocation/bazel_options.hpp"
#include "invocation/rc_syntax.hpp"
#include "report/json.hpp"
#include "report/mask.hpp"

namespace buildcheck {
namespace {

/// Is the value of this Bazel option ever looked at?
bool is_read(const Option& option) {
  static const Pattern names(
      "(host_)?(c|cxx|conly|link)opt|(repo|action)_env|config|define|jobs|local_\\w*resources|compilation_"
      "mode|compiler|"
      "crosstool_top|python_path|output_(base|user_root)");
  return names.matches(option.name) || option.value == "true" || option.value == "false";
}

std::string censored_value(const Build& build, const Option& option) {
  if (!is_read(option)) return option.value.empty() ? "" : std::string(masked_secret);
  static const Pattern macro(R"(^([-/]D\w+=)(?!\d+$).+)");
  const auto [name, value] = cut(option.value, '=');
  if (option.name == "define" && !value.empty() &&
      !contains(build.subject.project->text, say("--define={}=", name)))
    return say("{}={}", name, masked_secret);
  const std::string word =
      say("--{}={}", option.name, macro.replace(option.value, say("$1{}", masked_secret)));
  return cut(Mask(build, false).words({word})[0], '=').second;
}

/// An import can lead to any file, so a line that Bazel would not read is dropped.
RcLine censored_line(const Build& build, RcLine line) {
  const std::string head(without_byte_order_mark(line[0].text));
  if (head == "import" || head == "try-import") return line;
  Words verbs{"common", "always", "startup"};
  append(verbs, bazel_verbs());
  if (!nearest(cut(head, ':').first, verbs, 1) || contains(head, "=")) {
    line.resize(std::min<std::size_t>(line.size(), 2), line[0]);
    for (auto& word : line) word.text = masked_secret;
    return line;
  }
  for (auto word = line.begin() + 1; word != line.end(); ++word) {
    Option option = parse_option(word->text);
    if (takes_next_word(word->text) && word + 1 != line.end()) {
      option.value = (++word)->text;
      word->text = censored_value(build, option);
    } else if (!word->text.starts_with('-')) {
      if (!word->text.starts_with("//")) word->text = masked_secret;
    } else if (contains(word->text, "=")) {
      word->text = say("{}={}", option.spelled_name(), censored_value(build, option));
    }
  }
  return line;
}

std::string censored_rc(const Build& build, const std::string& content) {
  static const Pattern special(R"([\\"'#\s])");
  std::string text;
  int number = 1;
  for (const auto& line : split_rc(content)) {
    for (; number < line[0].line; ++number) text += '\n';
    std::string gap;
    for (const auto& word : censored_line(build, line)) {
      for (text += gap; number < word.line; ++number) text += "\\\n";
      text += special.replace(word.text, R"(\\$&)");
      gap = " ";
    }
  }
  return text + '\n';
}

/// With each line that `is_kept` refuses left empty.
template <class Test>
std::string keep_lines(const std::string& content, Test is_kept) {
  std::string text;
  for (std::size_t start = 0; start < content.size();) {
    const std::size_t end = std::min(content.find('\n', start), content.size());
    const std::string line = content.substr(start, end - start);
    text += (is_kept(line) ? line : "") + '\n';
    start = end + 1;
  }
  return text;
}

std::string keep_matches(const std::string& content, const char* expression) {
  const Pattern pattern(expression);
  return keep_lines(content, [&](const std::string& line) { return pattern.find(line).has_value(); });
}

std::string censored_cache(const Build& build, const std::string& content) {
  static const Pattern of_cmake(
      R"(CMAKE_((C|CXX|\w+_LINKER)_FLAGS|GENERATOR|HOME_DIRECTORY|CACHEFILE_DIR|MAKE_PROGRAM|PREFIX_PATH)|CUDA_NVCC_EXECUTABLE|ROCM_PATH)");
  static const Pattern not_an_entry(R"(^(?![ \t]*(#|//))[^=\r\n]*[^=\s][^=\r\n]*$)");
  return keep_lines(not_an_entry.replace(content, std::string(masked_secret)), [&](const std::string& line) {
    const std::string name = line.substr(0, line.find_first_of(":="));
    return trim(line) == masked_secret || of_cmake.matches(name) ||
           (name != line && !name.empty() && contains(build.subject.project->text, "-D" + name));
  });
}

/// Nothing if no such check reads the file, or if the project's own checks may read it too.
std::optional<std::string> what_site_checks_read(const Build& build, const Path& file,
                                                 const std::string& content) {
  const bool is_projects = build.subject.checkout && file.is_within(*build.subject.checkout) &&
                           contains(build.subject.project->text, file.name());
  std::vector<Pattern> patterns;
  for (const auto& check : build.needs.checks) {
    if (is_projects || check.kind != CheckKind::file || check.subject != file.text()) continue;
    for (const auto& pattern : {check.pattern, check.forbidden}) {
      if (pattern) patterns.push_back(*pattern);
    }
    for (const auto& macro : check.macros) patterns.emplace_back(Pattern::escape(macro));
  }
  if (patterns.empty()) return std::nullopt;
  const std::string kept = keep_lines(content, [&](const std::string& line) {
    return std::ranges::any_of(patterns,
                               [&](const Pattern& pattern) { return pattern.find(line).has_value(); });
  });
  // A pattern may span lines.
  const auto finds_the_same = [&](const Pattern& pattern) {
    return pattern.find(kept).has_value() == pattern.find(content).has_value();
  };
  return std::ranges::all_of(patterns, finds_the_same) ? kept : content;
}

std::string what_is_read(const Build& build, const Path& file, const std::string& content) {
  constexpr std::size_t longest_pin = 200;
  constexpr std::size_t longest_header = 32768;
  const std::string name = file.name();
  if (name == ".bazelversion") return cut(content.substr(0, longest_pin), '\n').first + '\n';
  // That it is no text is all that is learned from it.
  if (has(content, '\0')) return {'\0'};
  if (has(build.bazel.rc_files, file)) return censored_rc(build, content);
  if (const auto kept = what_site_checks_read(build, file, content)) return *kept;
  if (name == "CMakeCache.txt") return censored_cache(build, content);
  if (name == ".bazeliskrc") return keep_matches(content, R"(^\s*(USE_BAZEL_\w+|BAZELISK_SKIP_WRAPPER)\s*=)");
  if (name == ".gitmodules") return keep_matches(content, R"(^\s*path\s*=)");
  if (name == "mountinfo") return keep_matches(content, "- cgroup");
  if (name.ends_with(".ps1")) return keep_matches(content, "^# SIG # Begin");
  if (name.ends_with(":Zone.Identifier")) return keep_matches(content, "^ZoneId=");
  if ((build.probes.is_program(file) && !name.ends_with(".py")) || name.ends_with(".sh")) {
    static const Pattern sign(
        R"((?i)\A#!.*\r?|bazelisk|tools/bazel|--output_user_root \$\{PREFIX_DIR\}/\S+)");
    static const Pattern comment(R"(^[ \t]*#(?!!).*$)");
    Words signs;
    for (const auto& match : sign.find_all(comment.replace(content, ""))) signs.push_back(match.groups[0]);
    return join(signs, "\n") + '\n';
  }
  if (name.ends_with(".h") && content.size() > longest_header && !build.probes.may_be_in_checkout(file))
    return keep_matches(content, R"((?i)^\s*#\s*define\s+\w*(version|major|minor|patch))");
  return content;
}

}  // namespace

Censor censor_for(const Build& build) {
  const auto text = [](const std::string& seen) { return without_credentials(valid_utf8(seen)); };
  return {text, [&build, text](const Path& file, const std::string& content) {
            return text(what_is_read(build, file, content));
          }};
}

}  // namespace buildcheck
