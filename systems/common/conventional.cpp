#include "systems/common/conventional.hpp"

#include "buildcheck/probe/launchers.hpp"
#include "buildcheck/resolve/fixes.hpp"
#include "buildcheck/resolve/toolchain.hpp"
#include "buildcheck/resolve/windows.hpp"

namespace buildcheck {
namespace {

/// The flags reach the compiler through a shell. The quotes are kept, so that a fix can write a flag back.
Words shell_words(const std::string& text) {
  static const Pattern word(R"((?:\\.|"(?:\\.|[^"\\])*"|'[^']*'|\S)+)");
  Words words;
  for (const auto& match : word.find_all(text)) words.push_back(match.groups[0]);
  return words;
}

/// A macro's value plays no part in a test compile, and any other flag needs its real text.
std::string flag_text(const std::string& word) {
  static const Pattern quote(R"(\\(["' ])|["'])");
  const bool quotes_only_value = word.starts_with("-D") && !quote.find(cut(word, '=').first);
  return quotes_only_value ? word : quote.replace(word, "$1");
}

/// The list less each copy of the flag, however that is quoted.
std::string without_flag(const std::string& list, const Flag& flag) {
  Words words = shell_words(list);
  const auto spells = [](const std::string& word, const std::string& text) {
    return flag_text(word) == text;
  };
  for (auto copy = words.begin(); copy != words.end();) {
    copy = std::search(copy, words.end(), flag.words.begin(), flag.words.end(), spells);
    if (copy != words.end()) copy = words.erase(copy, copy + std::ssize(flag.words));
  }
  return join(words);
}

Flags flags_from(const Build& build, const Words& words, const std::string& name, const Origin& origin) {
  std::vector<Setting> settings;
  settings.reserve(words.size());
  for (const auto& word : words) settings.push_back({flag_text(word), origin});
  Flags flags = classify_flags(settings, build.os().flag_syntax);
  for (auto& flag : flags) flag.option = name;
  return flags;
}

}  // namespace

Words ConventionalFlags::compiler_words(const Build& build, const std::string& value) const {
  Words words = split(value, " \t;");
  if (words.size() < 2 || build.probes.exists(build.probes.path(value))) return {value};
  const auto only_starts_it = [&](const std::string& word) {
    const Path program = build.probes.path(word);
    return is_compiler_launcher(program) || program.name() == "env" || is_assignment(word);
  };
  words.erase(words.begin(), std::find_if_not(words.begin(), words.end() - 1, only_starts_it));
  return words;
}

Flags ConventionalFlags::compile_flags(const Build& build, Product /*product*/, Language language) const {
  Flags flags = flags_after_compiler(build, language);
  append(flags, flags_in(build, language == Language::c ? "CFLAGS" : "CXXFLAGS"));
  return flags;
}

Flags ConventionalFlags::link_flags(const Build& build, Product /*product*/) const {
  return flags_in(build, "LDFLAGS");
}

std::vector<Edit> ConventionalFlags::add(const Build& build, FlagUse use, const Words& words) const {
  static const std::map<FlagUse, Words> variables{{FlagUse::tuning, {"CFLAGS", "CXXFLAGS"}},
                                                  {FlagUse::cxx, {"CXXFLAGS"}},
                                                  {FlagUse::link, {"LDFLAGS"}},
                                                  {FlagUse::everywhere, {"CFLAGS", "CXXFLAGS"}}};
  std::vector<Edit> edits;
  for (const auto& name : variables.at(use))
    edits.push_back(add_to_variable(build, name, build.setup.text(name), words));
  return edits;
}

Fix ConventionalFlags::remove(const Build& build, const Flags& flags) const {
  Fix fix;
  std::map<std::string, std::string> remaining;
  for (const auto& flag : flags) {
    // What is left of a variable was still supplied by whoever set it.
    if (flag.origin.supplier == Supplier::checkout) fix.supplier = Supplier::checkout;
    if (flag.option.empty() || flag.origin.is_scripts_own_text()) continue;
    // A script may fill the tool's variable from one of its own.
    const std::string scripts_list =
        flag.origin.kind == OriginKind::script ? build.setup.text(flag.origin.variable) : "";
    const bool is_from_scripts = without_flag(scripts_list, flag) != join(shell_words(scripts_list));
    const std::string& name = is_from_scripts ? flag.origin.variable : flag.option;
    std::string& list = remaining.try_emplace(name, build.setup.text(name)).first->second;
    list = without_flag(list, flag);
  }
  for (const auto& [name, value] : remaining) fix.edits.push_back(setup_variable(build, name, value));
  return fix;
}

Flags ConventionalFlags::flags_after_compiler(const Build& build, Language language) {
  const CompilerChoice choice = compiler_choice(build, language);
  const Words words = buildcheck::compiler_words(build, language);
  return flags_from(build, {words.begin() + 1, words.end()}, choice.variable, choice.setting.origin);
}

Flags ConventionalFlags::flags_in(const Build& build, const std::string& name) {
  auto setting = build.setup.find(name);
  if (!setting) return {};
  if (is_variable_name(name)) setting->origin.place = name;
  return flags_from(build, shell_words(setting->value), name, setting->origin);
}

Edit ConventionalFlags::add_to_variable(const Build& build, const std::string& name,
                                        const std::string& current, const Words& words) {
  return setup_variable(build, name, std::string(trim(current + ' ' + join(words))));
}

bool ConventionalVisualStudio::needs_prompt(const Build& build) {
  return compiler_route(build).installed_with.empty();
}

Result<VisualCpp> ConventionalVisualStudio::find(const Build& build) const {
  const std::string& title = build.system().reading().title;
  if (!needs_prompt(build)) {
    std::vector<VisualCpp> installed = installed_near_variables(build);
    if (installed.empty())
      return Failure{Cause::absent, say("{} finds no Visual Studio with C++ tools", title)};
    installed.front().origin.place = say("the search that {} makes", title);
    return installed.front();
  }
  const auto folder = folder_in(build.probes, build.shell, "VCINSTALLDIR");
  if (!folder) {
    return Failure{Cause::absent, say("This generator needs a command prompt of Visual Studio's, or else {} "
                                      "takes MinGW or finds no compiler",
                                      title)};
  }
  if (const std::string target = build.shell.text("VSCMD_ARG_TGT_ARCH"); !target.empty() && target != "x64")
    return Failure{Cause::broken,
                   say("This command prompt of Visual Studio's builds for {}, not for x64", target)};
  return read_visual_cpp(build.probes, *folder, build.shell.text("VCToolsVersion"));
}

std::vector<Edit> ConventionalVisualStudio::use(const Build& /*build*/, const VisualCpp& tools) const {
  return {ManualStep{{"cmd", "/k", tools.setup_script().text(), "x64"}}};
}

Jobs jobs_from(const std::string& text, const std::string& reason, const Jobs& otherwise) {
  // `make -j` starts every job that is ready.
  constexpr std::int64_t unlimited = 500;
  const std::int64_t count = to_integer(text).value_or(otherwise.count);
  if (count <= 0) return {unlimited, reason, true};
  return {std::min<std::int64_t>(count, INT32_MAX), reason};
}

std::optional<std::string> jobs_in(const Words& words) {
  static const Pattern option(R"((?:^| )(?:-[a-zA-Z]*j|--jobs|--parallel)[= ]?(\d*)(?= |$))");
  const auto found = option.find_all(join(words));
  if (found.empty()) return std::nullopt;
  return found.back().groups[0].empty() ? "0" : found.back().groups[0];
}

Words with_jobs(Words words, std::int64_t count) {
  static const Pattern option(R"((-[a-zA-Z]*j|--jobs=|--parallel=)\d*|--jobs|--parallel)");
  const auto step = has(words, "&&") ? std::ranges::find(words, "&&") : words.begin();
  const auto given =
      std::find_if(step, words.end(), [](const std::string& word) { return option.matches(word); });
  if (given == words.end()) {
    words.insert(std::find_if(step + 1, words.end(),
                              [](const std::string& word) { return word == "&&" || word == "--"; }),
                 say("-j{}", count));
    return words;
  }
  *given = say("{}{}", given->starts_with("--") ? "-j" : given->substr(0, given->rfind('j') + 1), count);
  if (given + 1 != words.end() && to_integer(*(given + 1))) words.erase(given + 1);
  return words;
}

Path output_folder_under(const Build& build, const Path& parent) {
  // Windows leaves little room for long paths.
  return parent / (build.os().has_drive_letters() ? "tmp" : build.subject.project->name + "-output");
}

}  // namespace buildcheck
