#include "report/secrets.hpp"

#include "buildcheck/resolve/build_tool.hpp"
#include "buildcheck/resolve/toolchain.hpp"
#include "value/named_values.hpp"

namespace buildcheck {
namespace {

/// Those that are read whatever the project.
const Words& read_names() {
  static const Words always_read = [] {
    Words all = split(
        "CC CXX CFLAGS CXXFLAGS LDFLAGS MAX_JOBS CUDACXX CUDA_HOME CUDA_PATH CUDA_ROOT CUDAToolkit_ROOT "
        "ROCM_HOME HIP_DEVICE_LIB_PATH DEVICE_LIB_PATH "
        "USER LOGNAME USERNAME XDG_CACHE_HOME TERM PROMPT PSModulePath ProgramW6432 LIBPATH "
        "MSYSTEM MSYS2_ARG_CONV_EXCL MSYS2_PATH_TYPE VCINSTALLDIR VSCMD_ARG_TGT_ARCH GIT_CONFIG_COUNT "
        "VS120COMNTOOLS VS140COMNTOOLS VS150COMNTOOLS VS160COMNTOOLS "
        "--sysroot --gcc-toolchain --gcc-install-dir --ld-path --specs --rtlib --unwindlib --param "
        "--offload-arch --cuda-gpu-arch --cuda-path");
    const OsRules& windows = Platform{Os::windows}.rules();
    for (const Words* names :
         {&windows.system_variables, &windows.temporary_variables, &windows.compiler_search_variables})
      append(all, *names);
    for (const auto* tool : build_tools()) append(all, tool->read_names());
    return all;
  }();
  return always_read;
}

/// Its value is itself NAME=value.
bool assigns(const std::string& name, const std::string& value) {
  static const Pattern assignment(R"([A-Za-z_][\w.-]*=[\s\S]*)");
  return name.starts_with('-') && !name.starts_with("-D") && !name.ends_with("resources") &&
         assignment.matches(value);
}

/// In a list of flags, a word that is no flag and follows a macro's value is the rest of that value.
std::string without_cut_off_words(const std::string& flags) {
  static const Pattern after_a_value(R"(=\*\*\*\K(?:\s+[^-\s/@'"]\S*)+)");
  // One that looks like a file still does, as a check goes by that.
  static const Pattern part(R"([^\s./]+)");
  return after_a_value.replace_each(
      flags, [](const std::string& words) { return part.replace(words, std::string(masked_secret)); });
}

}  // namespace

Secrets::Secrets(const Words& environment, const Words& typed) {
  hide_environment(environment);
  // A word may be a whole shell line.
  hide_typed(split(join(typed), " \t\r\n'\";"));
}

Secrets::Secrets(const Build& build)
    : project_(build.subject.project),
      tool_(&tool_for(build.request.command)),
      system_(build.build_system),
      probes_(build.probes.for_new_question("whether a word of the command names a file")) {
  hide_environment(build.probes.host().own_environment());
  hide_typed(build.request.command.typed());
  for (const auto* variables : {&build.shell, &build.setup, &build.steps}) {
    for (const auto& assignment : variables->changes()) remember(assignment, word(assignment));
  }
  for (const auto& [name, setting] : build.request.exported) {
    remember(say("{}={}", name, setting.value), say("{}={}", name, value_of(name, setting.value)));
  }
  hide_flags(all_flags(build));
  for (const auto& check : build.needs.checks) {
    for (const auto& flag : check.flags) remember(flag, without_macro_value(flag));
  }
  hide_values_in(wrappers_of_compilers(build));
  // CC may be a whole command, which findings quote.
  for (const Language language : {Language::c, Language::cxx}) {
    const std::string compiler = compiler_choice(build, language).setting.value;
    remember(compiler, value_of("CC", compiler));
  }
}

bool Secrets::is_hidden(const NamedValue& named) const {
  // MSVC's macros and MSBuild's properties.
  if (named.name.starts_with('/')) return !is_switch_value(named.value);
  return word(say("{}={}", named.name, named.plain_value())) == say("{}={}", named.name, masked_secret);
}

/// A value may be a list of options with values of their own, whether or not this build reads it.
std::vector<NamedValue> Secrets::hidden_within(const std::string& text) const {
  std::vector<NamedValue> hidden;
  // A variable may be of any length, and each value is then sought in every text.
  constexpr std::size_t longest_value = 500;
  int names_left = 500;
  const auto may_name_a_value = [&](const std::string& name, bool is_assigned) {
    if (names_left == 0 || !(is_assigned || name.starts_with("--") || is_named_like_a_secret(name)))
      return false;
    --names_left;
    return true;
  };
  with_named_values_replaced(text, may_name_a_value, [&](const NamedValue& named) {
    if (named.value.size() <= longest_value &&
        HiddenValues::is_worth_hiding(named.name, named.plain_value()) && is_hidden(named))
      hidden.push_back(named);
    return named.value;
  });
  return hidden;
}

void Secrets::hide_environment(const Words& environment) {
  for (const auto& assignment : environment) {
    const auto [name, value] = cut(assignment, '=');
    // The shell's working folders.
    if (name == "PWD" || name == "OLDPWD") continue;
    static const Pattern password(R"(://[^/\s:@]*:(.+)@)");
    if (const auto found = password.find(value)) hidden_.add_inherited("password", found->groups[0]);
    if (!lines(value).empty() && HiddenValues::is_worth_hiding(name, lines(value)[0]) &&
        value_of(name, value) == masked_secret)
      hidden_.add_inherited(name, value);
    if (value.find_first_of("= :") == std::string::npos) continue;
    for (const auto& inner : hidden_within(value)) hidden_.add_inherited(inner.name, inner.plain_value());
  }
}

void Secrets::hide_typed(const Words& typed) {
  typed_ = typed;
  const Words masked = words(typed_);
  for (std::size_t index = 0; index < typed_.size(); ++index) {
    remember(typed_[index], masked[index]);
    if (masked[index] == masked_secret) {
      masked_whole_.push_back(typed_[index]);
      hidden_.add_given(index == 0 ? "" : cut(typed_[index - 1], '=').first, typed_[index]);
    }
    if (cut(masked[index], '=').second == masked_secret)
      masked_whole_.push_back(cut(typed_[index], '=').second);
  }
}

void Secrets::hide_values_in(const SettingsFiles& files) {
  Words texts;
  for (const auto& file : files) texts.push_back(file.text);
  for (const auto& value : secrets_in_settings(texts)) hide(value);
}

void Secrets::hide_flags(const Flags& flags) {
  bool follows_a_value = false;
  bool follows_a_telling_option = false;
  for (const auto& flag : flags) {
    const std::string text = flag.text();
    const std::string shown = is_assignment(text) ? word(text) : without_macro_value(text);
    remember(text, shown);
    const bool is_cut_off = follows_a_value && flag.kind == FlagKind::stray;
    if (is_cut_off && !has_path_form(text)) hide(text);
    follows_a_value = is_cut_off || shown != text;
    if (follows_a_telling_option && !flag.words.back().starts_with('-')) hide(flag.words.back());
    follows_a_telling_option = is_a_telling_option(flag.words.back());
  }
}

void Secrets::remember(const std::string& given, const std::string& masked) {
  if (given == masked) return;
  given_[given] = masked;
  for (const auto& inner : hidden_within(given)) hidden_.add_given(inner.name, inner.plain_value());
  // Where only the end of a word is masked, that is the value.
  const std::size_t kept = masked.size() - masked_secret.size();
  if (masked.ends_with(masked_secret) && kept > 0 && given.starts_with(masked.substr(0, kept)))
    hidden_.add_given(masked.substr(0, kept - 1), given.substr(kept));
}

bool Secrets::is_read(const std::string& name) const {
  // Of an address, a check asks only whether there is one.
  if (name.ends_with("_URL")) return false;
  if (steers_tools(name) || has(read_names(), name)) return true;
  static const Pattern compile_flag(
      R"(-(std|stdlib|rtlib|specs|arch|[fgmW][^=]*|[BGILSj].*)|/(std|arch|Zc):.*)");
  if (compile_flag.matches(name)) return true;
  // A misspelled option is read for the one that was meant. A word processor turns "--" into a dash.
  static const Pattern dashes("^(?:\xE2\x80[\x90-\x95]|--?)(?=[a-z])");
  if (dashes.find(name) && is_a_typo_of(dashes.replace(name, "--"), read_names())) return true;
  static const Pattern plain_name(R"([A-Z][A-Z0-9_]*|-D\w+|--[\w@/:-]+)");
  return project_ != nullptr && plain_name.matches(name) && project_->mentions(name);
}

std::string Secrets::read_value(const std::string& name, const std::string& value) const {
  if (assigns(name, value)) {
    const auto [inner_name, inner_value] = cut(value, '=');
    return say("{}={}", inner_name, value_of(inner_name, inner_value));
  }
  // An option of Bazel's carries one flag, blanks and all.
  if (name.starts_with("--") && without_macro_value(value) != value) return without_macro_value(value);
  static const Pattern macro(
      say(R"((?<![\w/.-])[-/]D ?\w+(?:\([^()]*\))?=(?!\*\*\*(?:["'\s]|\z)){})", rest_of_word));
  // To CMake, such a word is no macro but an option.
  const bool has_macros = !name.ends_with("CMAKE_ARGS");
  const std::string list = quoted_options_in(value, has_macros);
  const std::string flags =
      has_macros ? without_cut_off_words(macro.replace_each(list, without_macro_value)) : list;
  return without_credentials(spaced_options_in(assignments_in(options_in(flags))));
}

/// Quotes may stand anywhere in a word of a list, so such a word is masked as the shell would read it.
std::string Secrets::quoted_options_in(const std::string& list, bool has_macros) const {
  static const Pattern any_word(rest_of_word);
  static const Pattern in_quotes(R"-((\\.)|"((?:\\.|[^"\\])*+)"|'([^']*)')-");
  return any_word.replace_each(list, [&](const std::string& typed) {
    const std::string read = in_quotes.replace(typed, "$1$2$3");
    if (read == typed || !read.starts_with('-')) return typed;
    const std::string shown = has_macros && read.starts_with("-D") ? without_macro_value(read) : word(read);
    if (shown == read) return typed;
    return shown.find_first_of(" ()") == std::string::npos ? shown : say("\"{}\"", shown);
  });
}

/// In a list of another tool's options, any word after one may be its value, but for a label.
std::string Secrets::spaced_options_in(const std::string& list) const {
  static const Pattern option(say(R"((?<!\S)--[a-z][\w-]* +(?!-|//|@|\w+=){})", rest_of_word));
  return option.replace_each(list, [&](const std::string& found) {
    const auto [name, value] = cut(found, ' ');
    return say("{} {}", name, value_of(name, std::string(trim(value))));
  });
}

/// As in MAKEFLAGS, or in a launcher such as "env;NAME=value;ccache". Some flags take such a word, and keep
/// it.
std::string Secrets::assignments_in(const std::string& list) const {
  static const Pattern assignment(
      R"((?:--param|-X\w+|-mllvm|-gencode|--generate-code|-z) +\S+|(?<![^\s;])[A-Za-z_]\w*=(?:"[^"]*"|'[^']*'|[^\s;])+)");
  return assignment.replace_each(
      list, [&](const std::string& found) { return found.starts_with('-') ? found : word(found); });
}

std::string Secrets::value_of(const std::string& name, const std::string& value) const {
  if (value.empty() || value == masked_secret || is_switch_value(value)) return value;
  // CMake lets a type follow the name.
  const std::string bare = name.starts_with("-D") ? cut(name, ':').first : name;
  return is_read(bare) || (system_ && system_->reads_value(bare, value)) ? read_value(name, value)
                                                                         : std::string(masked_secret);
}

std::string Secrets::word(const std::string& word) const {
  static const Pattern has_name(R"((-[^=\s]*=.|[A-Z_]+==\D|[^=\s/\\]+=[^=]|[\w.-]+ +[:+?]*=[^=])[\s\S]*)");
  static const Pattern colon_for_sign(R"((-D\w+:)(?!(?:BOOL|(?:FILE)?PATH|STRING|INTERNAL)\z)[^=]+)");
  if (colon_for_sign.matches(word))
    return say("{}:{}", cut(word, ':').first, value_of(cut(word, ':').first, cut(word, ':').second));
  if (word.starts_with("-D") && without_macro_value(word) == word) return word;
  if (!has_name.matches(word))
    return without_credentials(contains(word, "://") ? hidden_.masked_in_sentence(word) : word);
  const auto [name, value] = cut(word, '=');
  return say("{}={}", name, value_of(name, value));
}

}  // namespace buildcheck
