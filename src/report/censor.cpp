#include "report/censor.hpp"

#include "report/json.hpp"
#include "report/mask.hpp"

namespace buildcheck {
namespace {

/// A site's check may take a variable for a version.
bool is_taken_as_version(const Build& build, const std::string& name, const std::string& value) {
  return has_version_form(value) && std::ranges::any_of(build.needs.checks, [&](const DeclaredCheck& check) {
           return check.kind == CheckKind::variable && check.subject == name && !check.version.empty();
         });
}

/// A link in a clone can lead to any of the user's files.
bool is_link_out_of_clone(const Probes& probes, const Path& file) {
  return !probes.trusts_checkout() && probes.may_be_in_checkout(file) && !probes.is_program(file) &&
         file.name() != ".git" && !probes.is_clones_own(file);
}

/// The kernel's and the distribution's own words for the machine.
bool describes_the_machine(const Path& file) {
  static const Pattern known(
      R"(/(etc|usr/lib)/os-release|/proc/(meminfo|self/cgroup|sys/kernel/osrelease|driver/nvidia/version)|/sys/.*)");
  return known.matches(file.with_dots_folded().text());
}

/// Nothing for all but a few files. Their readers keep extracts instead.
std::optional<std::string> what_is_kept(const Build& build, const Secrets& secrets, const Path& file,
                                        const std::string& content) {
  const auto mask = [&](const Words& words) { return secrets.words(words); };
  if (auto kept = build.system().censored(build, file, content, mask)) return kept;
  // That it is no text is all that is learned from it.
  if (has(content, '\0')) return std::string(1, '\0');
  if (file.text() == "/proc/self/mountinfo") return keep_matches(content, "- cgroup");
  return describes_the_machine(file) ? std::optional(content) : std::nullopt;
}

/// A compiler repeats the macros that a wrapper gave it, in its list of macros and under -v. Its own have
/// reserved names.
std::string without_wrappers_macros(const std::string& output) {
  static const std::vector<Pattern> before_values{
      Pattern(R"((^#define [A-Za-z]\w*(?:\([^()\n]*\))? )(?!\d{1,4}$).+)"),
      // In the quotes of GCC's driver, in those of Clang's, and in none.
      Pattern(R"(('-D(?:' ')?[A-Za-z]\w*=)(?!\d{1,4}').*?(?='(?: |$)))"),
      Pattern(R"(((?:"-D|-D"? ")[A-Za-z]\w*=)(?!\d{1,4}")(?:\\.|[^"\\\n])++)"),
      Pattern(R"(((?<!\S)-D ?[A-Za-z]\w*=)(?!\d{1,4}(?!\S))(?:"[^"\n]*"|\S)++)")};
  std::string masked = output;
  for (const auto& pattern : before_values) masked = pattern.replace(masked, say("$1{}", masked_secret));
  return masked;
}

/// What a failing program says is quoted in findings, so it is kept, and masked as they are.
std::string masked_complaints(const Secrets& secrets, const std::string& printed) {
  const auto is_complaint = [](const std::string& line) { return !is_traced_command(line); };
  return secrets.text(without_secrets_by_form(
      without_wrappers_macros(keep_lines(secrets.without_hidden_values(printed), is_complaint))));
}

/// Checks read the rest of such a line, so only a telling name makes its words secret.
std::string without_named_secrets(const std::string& line) {
  return without_assigned_values(may_name_a_secret(line) ? without_unknown_words_after_secrets(line) : line);
}

RunOutput censored_output(const Secrets& secrets, RunOutput output, const OutputUse& use,
                          bool keeps_sources) {
  if (!output.succeeded()) {
    for (auto* printed : {&output.out, &output.err}) *printed = masked_complaints(secrets, *printed);
    return output;
  }
  const auto is_read = [&](const std::string& line) {
    return keeps_sources || (!use.read_in_errors.empty() && contains(line, use.read_in_errors));
  };
  output.err = trim(masked_complaints(secrets, keep_lines(output.err, is_read)));
  const Pattern own_line(say("^(?:{})", use.own_lines));
  if (!use.own_lines.empty())
    output.out =
        keep_lines(output.out, [&](const std::string& line) { return own_line.find(line).has_value(); });
  // Any other program than a plugin may stand behind a wrapper that prints its own variables.
  static const Pattern not_cmakes_answer(R"(^(?!@set ).+$)");
  output.out = secrets.without_hidden_values(output.out);
  if (!use.is_of_a_plugin)
    output.out = not_cmakes_answer.replace_each(
        output.out, use.own_lines.empty() ? without_named_secrets : without_assigned_values);
  output.out = without_credentials(without_wrappers_macros(output.out));
  return output;
}

}  // namespace

Censor censor_for(const Build& build, bool keeps_sources) {
  const auto secrets = std::make_shared<const Secrets>(build);
  const SettingsFiles of_wrappers = wrappers_of_compilers(build);
  const auto text = [secrets](const std::string& seen) {
    // The flags of a site's check reach the compiler as they are.
    const bool is_a_macro = seen.starts_with("-D") && !contains(seen, "\n");
    return without_credentials(valid_utf8(is_a_macro ? secrets->words({seen})[0] : seen));
  };
  return {.text = text,
          .message = [secrets](const std::string& message) { return valid_utf8(secrets->text(message)); },
          .output =
              [secrets, keeps_sources](RunOutput output, const OutputUse& use) {
                for (auto* printed : {&output.out, &output.err}) *printed = valid_utf8(*printed);
                return censored_output(*secrets, std::move(output), use, keeps_sources);
              },
          .variable =
              [&build, secrets](const std::string& name, const std::string& value) {
                return is_taken_as_version(build, name, value) ? value
                                                               : valid_utf8(secrets->value_of(name, value));
              },
          .file = [&build, secrets, text, keeps_sources, of_wrappers](
                      const Path& file, const std::string& content) -> std::optional<std::string> {
            if (const auto kept = what_is_kept(build, *secrets, file, content)) return text(*kept);
            // It was read only to learn its secrets.
            const auto searched = std::ranges::find(of_wrappers, file, &SettingsFile::path);
            if (!keeps_sources || (searched != of_wrappers.end() && searched->is_included))
              return std::nullopt;
            return is_link_out_of_clone(build.probes, file) ? "" : valid_utf8(content);
          },
          .keeps_sources = keeps_sources};
}

}  // namespace buildcheck
