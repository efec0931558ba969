#include "checks/site_limits.hpp"

#include "buildcheck/probe/launchers.hpp"

namespace buildcheck {
namespace {

[[noreturn]] void refuse(const std::string& reason) {
  throw Unanswered({Cause::untrusted, reason + "; --trust-source allows it"});
}

/// Has it only directives that name no file, and includes of plain names?
bool is_plain_code(const std::string& code) {
  static const Pattern plain_directive(
      R"(^[ \t]*#[ \t]*(include[ \t]*[<"][\w+-]+([./][\w+-]+)*[>"]|(if|ifn?def|elif|else|endif|error|define|undef)\b))");
  // Each of these can spell a directive in another way, or one of the assembler's.
  static const Pattern other_directive(R"(#|%:|\?\?|\\\s*$|_Pragma|\bimport\b|\b_*asm_*\b)");
  return !other_directive.find(plain_directive.replace(replace_all(code, "\r", "\n"), ""));
}

/// The config file may name any of the user's projects as the checkout, and that does not make it the
/// clone's.
bool is_in_its_own_clone(const Build& build, const Path& file) {
  const auto& folder = build.request.untrusted_folder;
  if (!folder || build.subject.is_source_typed) return build.probes.may_be_in_checkout(file);
  return Probes(build.probes.host(), *folder, folder, false).with_repositories().may_be_in_checkout(file);
}

/// A system header may include whatever file a macro names, as Boost's does for BOOST_USER_CONFIG.
bool defines_a_path(const DeclaredCheck& check) {
  static const Pattern in_code(R"(#[ \t]*define\b.*[/\\])");
  const auto holds_one = [](const std::string& flag) {
    return contains(flag, "=") && !flag.starts_with("--") &&
           cut(flag, '=').second.find_first_of("/\\") != std::string::npos;
  };
  return in_code.find(check.code) || std::ranges::any_of(check.flags, holds_one);
}

/// Another -f may add to the language a way to read files, as -fasm-blocks does.
bool leaves_the_language_alone(const Flag& flag) {
  static const Pattern usual(
      R"(-f(no-)?(PI[CE]|pi[ce]|openmp.*|exceptions|rtti|coroutines|concepts|permissive|char8_t|(un)?signed-char|)"
      R"(stack-.*|visibility.*|fast-math|strict-.*|omit-frame-pointer|(function|data)-sections|common|wrapv|)"
      R"(lto.*|use-ld=.*|sanitize=.*|diagnostics-color.*|cf-protection.*))");
  return !flag.text().starts_with("-f") || usual.matches(flag.text());
}

void require_folder_of_headers(const Build& build, const std::string& folder) {
  const std::vector<Path> steps = build.probes.real(build.probes.path(folder)).and_ancestors();
  if (!has(steps, "include", &Path::name))
    refuse(
        say("It was not tried, since the checkout has it search {}, which is no folder of headers", folder));
}

}  // namespace

bool is_distrusted(const Build& build, const DeclaredCheck& check) {
  return check.supplier == Supplier::checkout && !build.probes.trusts_checkout();
}

void require_harmless_run(const Build& build, const DeclaredCheck& check, const Program& program) {
  if (!is_distrusted(build, check)) return;
  // With other arguments, a shell or an interpreter would run what the checkout says.
  if (!has(Words{"--version", "-version", "-V"}, join(check.arguments)))
    refuse(say("{} was not run, since the checkout gives its arguments", program));
  if (is_bazelisk(build.probes.host().for_new_question(say("whether {} is Bazelisk", program)), program))
    refuse(say("{} was not run, since it is Bazelisk, which downloads", program));
}

void require_harmless_read(const Build& build, const DeclaredCheck& check, const Path& file) {
  if (!is_distrusted(build, check)) return;
  const Probes& probes = build.probes;
  const Path real = probes.real(file);
  const auto home = Variables::inherited_from(probes.host()).home();
  const bool is_in_home = home && real.is_within(probes.real(probes.path(home->value)));
  const auto is_private = [&](const Path& step) {
    return probes.host().for_new_question(say("who may read {}", file)).inspect(step).value_or({}).is_private;
  };
  const bool is_users_own = !is_in_its_own_clone(build, real) &&
                            (is_in_home || std::ranges::any_of(real.and_ancestors(), is_private));
  static const Pattern holds_credentials(R"((?s)/(proc/\d+|run|var/run)/.*|.*[/\\]\.git[/\\].*)");
  if (is_users_own || holds_credentials.matches(real.text()))
    refuse(say("{} was not read, since it is your own file and the checkout asks for it", file));
}

void require_harmless_compile(const Build& build, const DeclaredCheck& check, const Compiler& compiler,
                              const Flags& planned) {
  if (!is_distrusted(build, check)) return;
  // The value of a macro is code too.
  if (!is_plain_code(check.code + '\n' + join(check.flags)) ||
      (contains(check.code, "include") && defines_a_path(check)))
    refuse("It was not tried, since the checkout's code for it could quote any file");

  std::vector<Setting> words;
  words.reserve(check.flags.size());
  for (const auto& word : check.flags) words.push_back({word, {check.supplier}});
  Flags flags = classify_flags(words, build.os().flag_syntax);
  for (const auto& flag : flags) {
    // Here a macro keeps its value, which a wrapper's shell could take for a command or for more flags.
    static const Pattern more_than_a_value(R"([`$;|&]|\s[-@]|\s.*/)");
    if (!is_permitted(build.probes, flag) || more_than_a_value.find(join(flag.words, "")))
      refuse(say("It was not tried, since the checkout gives it {}", flag));
  }

  append(flags, planned);
  for (const auto& flag : flags) {
    if (flag.origin.supplier == Supplier::checkout && !leaves_the_language_alone(flag))
      refuse(say("It was not tried, since the checkout's {} could let its code read any file", flag));
  }

  if (!contains(check.code, "include")) return;
  for (const auto& flag : flags) {
    const auto folder = header_folder_in(flag);
    if (folder && flag.origin.supplier == Supplier::checkout) require_folder_of_headers(build, *folder);
  }
  const std::string separator(1, build.probes.machine().platform.list_separator());
  Words lists{"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"};
  append(lists, build.os().compiler_search_variables);
  for (const auto& name : lists) {
    const auto list = compiler.variables.find(name);
    if (!list || list->origin.supplier != Supplier::checkout) continue;
    for (const auto& folder : split(list->value, separator)) require_folder_of_headers(build, folder);
  }
}

}  // namespace buildcheck
