// find_package() loads files and runs programs. So nothing that leads into the clone may steer it.
#include "systems/cmake/lists/questions.hpp"
#include "systems/cmake/lists/tree.hpp"
#include "systems/cmake/system.hpp"

namespace buildcheck {
namespace {

using listfile::Question;

bool is_plain_word(const std::string& word) {
  static const Pattern plain(R"((?:\w[\w+:<>=-]*(?:\.(?:\.\.<?)?[\w+:<>=-]+)*)?)");
  return plain.matches(word);
}

/// Can it stand between the brackets that quote it, and in one line?
bool can_be_quoted(const std::string& word) {
  return listfile::is_known(word) && word.find_first_of("[]\r\n\\$") == std::string::npos;
}

class QuestionFilter {
 public:
  QuestionFilter(const Build& build, ListTree& tree, const Question& question)
      : build_(build),
        tree_(tree),
        probes_(build.probes),
        safe_{question},
        runs_code_(question.kind == listfile::Sought::package || question.kind == listfile::Sought::module) {}

  std::optional<SafeQuestion> filtered() {
    Question& question = safe_.question;
    if (!question.arguments.empty() && question.arguments[0] == "TEST")
      return is_fit_test() ? std::optional(safe_) : std::nullopt;
    if (!std::ranges::all_of(question.names, [&](const std::string& name) { return is_fit_name(name); }))
      return std::nullopt;
    if (runs_code_) add_environment();
    safe_.is_narrowed = is_in_users_registry() || is_path_narrowed();
    for (const char* name :
         {"CMAKE_PREFIX_PATH", "CMAKE_INCLUDE_PATH", "CMAKE_LIBRARY_PATH", "CMAKE_PROGRAM_PATH"})
      add_variable(name);
    for (auto& [name, value] : question.variables)
      value = name == "<policies>" ? (is_plain_word(value) ? value : "") : kept_items(name, value);
    std::erase_if(question.variables, [](const auto& variable) {
      return variable.second.empty() || !can_be_quoted(variable.first);
    });
    return filter_arguments() ? std::optional(safe_) : std::nullopt;
  }

 private:
  /// It compiles and runs nothing. Its names must still stay inside the compiler's own folders.
  bool is_fit_test() const {
    static const Pattern name(R"(\w[\w+-]*(/\w[\w+-]*)*(\.\w+)*)");
    const auto is_fit = [](const std::string& word) { return name.matches(word); };
    return std::ranges::all_of(safe_.question.names, is_fit) &&
           std::ranges::all_of(safe_.question.arguments, is_fit);
  }

  bool is_fit_name(const std::string& name) const {
    if (!runs_code_) return can_be_quoted(name);
    const bool is_package = safe_.question.kind == listfile::Sought::package;
    return is_plain_word(is_package ? name : join(split(name), "")) && !name.empty() &&
           !(is_package && may_name_clone(name));
  }

  /// CMake looks for the package Foo in every folder called foo* under its prefixes, such as /foo-1.0 or
  /// /opt/foo.
  bool may_name_clone(const std::string& name) const {
    if (probes_.trusts_checkout() || !probes_.checkout()) return false;
    std::vector<Path> prefixes;
    for (const auto& folder : split("/ /usr /usr/local /opt /usr/X11R6 /usr/pkg"))
      prefixes.push_back(probes_.path(folder));
    for (const auto& folder : probes_.path_folders(build_.shell))
      append(prefixes, {probes_.real(folder), probes_.real(folder.parent())});
    return std::ranges::any_of(probes_.checkout()->and_ancestors(), [&](const Path& folder) {
      static const Pattern part_of_prefix(R"(cmake|lib\w*|share|.*-linux-.*)");
      Path prefix = folder.parent();
      while (!has(prefixes, prefix) && part_of_prefix.matches(prefix.name())) prefix = prefix.parent();
      return lowercase(folder.name()).starts_with(lowercase(name)) && has(prefixes, prefix);
    });
  }

  /// The host's CMake is asked with that registry off, since it may name a build folder of the clone's.
  bool is_in_users_registry() const {
    const auto home = safe_.question.kind == listfile::Sought::package ? build_.shell.home() : std::nullopt;
    if (!home) return false;
    Host& host = probes_.host().for_new_question("CMake's registry of packages");
    return !host.list(probes_.path(home->value) / ".cmake/packages" / safe_.question.names.at(0))
                .value_or({})
                .empty();
  }

  /// CMake looks for everything along PATH too.
  bool is_path_narrowed() const { return has(probes_.withheld_variables(build_.shell), "PATH"); }

  void add_variable(const std::string& name) {
    const std::string key = "ENV{" + name + '}';
    if (const auto setting = build_.shell.find(name))
      safe_.question.variables.emplace(key, tree_.seen(name, setting->value));
  }

  /// The variables of the environment that CMake's find modules read.
  void add_environment() {
    for (const auto& name : split("PKG_CONFIG_PATH PKG_CONFIG_LIBDIR PKG_CONFIG_SYSROOT_DIR MKLROOT "
                                  "CUDA_PATH CUDA_HOME CUDA_BIN_PATH QTDIR JAVA_HOME"))
      add_variable(name);
    if (safe_.question.kind != listfile::Sought::package) return;
    const std::string package = safe_.question.names.at(0);
    if (!is_variable_name(package)) return;
    for (const auto& ending : split("_ROOT _DIR")) add_variable(package + ending);
    for (const auto& ending : split("_ROOT _DIR _ROOT_DIR _HOME _SDK _INCLUDEDIR _LIBRARYDIR ROOT DIR"))
      add_variable(listfile::uppercase(package) + ending);
  }

  /// Also by a link where CMake looks under it: one of its usual folders, or an entry named like what is
  /// sought.
  bool leads_into_clone(const Path& prefix) const {
    if (probes_.may_reach_checkout(prefix)) return true;
    const std::string sought = lowercase(safe_.question.names.at(0));
    for (const auto& below : split(". bin lib lib64 share cmake lib/cmake lib64/cmake share/cmake")) {
      const Path folder = (prefix / below).with_dots_folded();
      const Words entries = probes_.host().list(folder).value_or({});
      const auto is_a_way_in = [&](const std::string& name) {
        return lowercase(name).starts_with(sought) && probes_.may_be_in_checkout(folder / name);
      };
      if (!entries.empty() &&
          (probes_.may_be_in_checkout(folder) || std::ranges::any_of(entries, is_a_way_in)))
        return true;
    }
    return false;
  }

  bool keeps_path(const std::string& text) {
    const bool is_whole = can_be_quoted(text) && listfile::is_absolute_path(text) &&
                          text.find_first_of("*?") == std::string::npos;
    const Path path = probes_.path(text);
    if (is_whole && (!runs_code_ || probes_.trusts_checkout() || !leads_into_clone(path))) return true;
    // A relative path starts in the project's folder, and one in brackets is of Windows' registry.
    const bool is_harmless = text.empty() || text.starts_with("[HKEY") || text.ends_with("NOTFOUND") ||
                             text.starts_with("~/Library") ||
                             (is_whole && path == path.with_dots_folded() && !probes_.exists(path));
    safe_.is_narrowed = safe_.is_narrowed || !is_harmless;
    return false;
  }

  bool is_users_own(const std::string& name, const std::string& value) const {
    const auto given = build_.setup.find("-D" + name);
    return probes_.trusts_checkout() ||
           (given && given->value == value && given->origin.supplier == Supplier::user);
  }

  std::string kept_items(const std::string& name, const std::string& value) {
    static const Pattern path_name(
        R"((?i).*(dirs?|root|path|prefix|home|sdk|executable|librar(y|ies)(_release)?)\}?)");
    const bool is_of_environment = name.starts_with("ENV{");
    if (!is_of_environment && (!path_name.matches(name) || contains(name, "_MODE_"))) {
      const auto is_word = [](const std::string& item) { return is_plain_word(replace_all(item, ".", "_")); };
      if (std::ranges::all_of(listfile::items_of(value), is_word)) return value;
      safe_.is_narrowed = true;
      return "";
    }
    if (lowercase(name).ends_with("executable") && !value.empty() && !value.ends_with("NOTFOUND") &&
        !is_users_own(name, value)) {
      safe_.is_narrowed = true;
      return "";
    }
    Words paths = split(value, is_of_environment ? ":;" : ";");
    std::erase_if(paths, [&](const std::string& path) { return !keeps_path(path); });
    return join(paths, is_of_environment ? ":" : ";");
  }

  bool filter_arguments() {
    static const Pattern keyword(
        R"(NO_\w+|\w*CMAKE_FIND_ROOT_PATH\w*|NAMES(_PER_DIR)?|HINTS|PATHS|PATH_SUFFIXES|CONFIGS?|MODULE|(OPTIONAL_)?COMPONENTS|EXACT|GLOBAL)");
    static const Pattern usual_suffix(R"((?i)(lib\w*|share|cmake)(/\w[\w+.-]*)*/?)");
    Words kept;
    std::string section;
    for (const auto& word : safe_.question.arguments) {
      if (keyword.matches(word)) {
        section = word;
      } else if (section == "HINTS" || section == "PATHS") {
        if (!keeps_path(word)) continue;
      } else if (!can_be_quoted(word) ||
                 (runs_code_ && section == "PATH_SUFFIXES" && !usual_suffix.matches(word))) {
        if (section != "PATH_SUFFIXES") return false;
        safe_.is_narrowed = true;
        continue;
      } else if (runs_code_ && section != "PATH_SUFFIXES" &&
                 (!is_plain_word(word) || (section == "NAMES" && may_name_clone(word)))) {
        return false;
      }
      kept.push_back(word);
    }
    // With its places left out, a heading says nothing. So the question is the same once they turn out to be
    // empty.
    const auto is_heading = [](const std::string& word) {
      return word == "HINTS" || word == "PATHS" || word == "COMPONENTS";
    };
    for (std::size_t index = kept.size(); index-- > 0;) {
      if (is_heading(kept[index]) && (index + 1 == kept.size() || keyword.matches(kept[index + 1])))
        kept.erase(kept.begin() + static_cast<std::ptrdiff_t>(index));
    }
    safe_.question.arguments = kept;
    return true;
  }

  const Build& build_;
  ListTree& tree_;
  const Probes& probes_;
  SafeQuestion safe_;
  bool runs_code_;
};

}  // namespace

std::optional<SafeQuestion> made_safe(const Build& build, ListTree& tree, const Question& question) {
  return QuestionFilter(build, tree, question).filtered();
}

}  // namespace buildcheck
