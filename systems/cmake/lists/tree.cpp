#include "systems/cmake/lists/tree.hpp"

#include "buildcheck/value/secret.hpp"

namespace buildcheck {
namespace {

Words names_in(std::string_view text) {
  Words names;
  for (const auto* start = std::ranges::find_if(text, listfile::is_of_a_name); start != text.end();) {
    const auto* end = std::find_if_not(start, text.end(), listfile::is_of_a_name);
    names.emplace_back(start, end);
    start = std::find_if(end, text.end(), listfile::is_of_a_name);
  }
  return names;
}

/// As the path of a web hook does. The hashes in the folders of Nix, Spack and Bazel have no capitals.
bool holds_a_token(const std::string& path) {
  static const Pattern long_part(R"((?=.*[A-Z])[A-Za-z\d]{20,})");
  return std::ranges::any_of(split(path, "/;:"), [](const std::string& part) {
    return long_part.matches(part) && without_random_words(part) != part;
  });
}

}  // namespace

bool is_of_a_known_kind(const std::string& name, const std::string& value) {
  static const Pattern path_name(
      R"((?i).*(dirs?|root|path|prefix|home|sdk|executable|librar(y|ies)(_release|_debug)?|compiler|program|file))");
  static const Pattern paths(R"((?:(?:/|[A-Za-z]:[/\\])[^;:=@]*[;:]?)+)");
  static const Pattern number_name(R"(.*_(STANDARD|VERSION|VERSION_MINIMUM|ARCHITECTURES|TARGETS))");
  static const Pattern numbers(
      R"((?:(?:(?:gfx)?\d{1,4}[a-f]?(?:\.\d{1,3})*(?:-real|-virtual)?|native|all|all-major);?)+)");
  static const Pattern choice_name(
      R"(CMAKE_(BUILD_TYPE|GENERATOR|TOOLCHAIN_FILE|SYSTEM_(NAME|PROCESSOR)|FIND_ROOT_PATH_MODE_\w+)|\w*(BLAS?|LAPACK)_VENDOR|CC|CXX|FC|CUDACXX)");
  static const Pattern choice(R"([\w/.+ -]+)");
  return (choice_name.matches(name) && choice.matches(value)) ||
         (path_name.matches(name) && paths.matches(value) && !holds_a_token(value)) ||
         (number_name.matches(name) && numbers.matches(value));
}

std::map<std::string, std::string> host_variables(const Probes& probes) {
  if (probes.os().os == Os::windows)
    return {{"CMAKE_HOST_SYSTEM_NAME", "Windows"},
            {"CMAKE_HOST_SYSTEM_PROCESSOR", "AMD64"},
            {"CMAKE_HOST_WIN32", "1"}};
  return {{"CMAKE_HOST_SYSTEM_NAME", "Linux"},
          {"CMAKE_HOST_SYSTEM_PROCESSOR", probes.machine().platform.arch},
          {"CMAKE_HOST_UNIX", "1"}};
}

ListTree::ListTree(const Probes& probes, const Variables& shell)
    : probes_(probes.for_new_question("some of the project's CMake files, and what they look for")),
      shell_(shell.asked_of(probes_.host())) {
  if (probes.checkout()) admit(*probes.checkout());
}

std::string ListTree::seen(const std::string& name, const std::string& value) {
  if (value == masked_secret || !listfile::is_known(value)) return listfile::masked;
  if (value.empty() || is_switch_value(value) || is_of_a_known_kind(name, value)) return value;
  // The lists can choose only by what they spell out themselves.
  const Words names = names_in(lowercase(value));
  const auto is_spelled_out = [&](const std::string& word) { return plain_words_.contains(word); };
  static const Pattern short_list(R"([\w+.-]+(?:[; ][\w+.-]+)*)");
  if (names.empty() || !short_list.matches(value) || !std::ranges::all_of(names, is_spelled_out))
    return listfile::masked;
  if (!is_named_like_a_secret(name)) spelled_out_.insert(value);
  return value;
}

void ListTree::note_choice(std::string_view text) {
  for (auto& word : names_in(lowercase(text))) chosen_words_.insert(std::move(word));
}

bool ListTree::is_chosen(const std::string& value) const {
  const auto is_chosen_word = [&](const std::string& word) { return chosen_words_.contains(word); };
  return std::ranges::any_of(split(lowercase(value), ";"), [&](const std::string& item) {
    return std::ranges::all_of(names_in(item), is_chosen_word);
  });
}

std::set<std::string> ListTree::chosen_values() const {
  std::set<std::string> values = spelled_out_;
  std::erase_if(values, [&](const std::string& value) { return !is_chosen(value); });
  return values;
}

bool ListTree::may_quote(const std::string& name, const std::string& value, bool is_an_option) const {
  if (listfile::is_off(value) || listfile::is_on(value) || is_of_a_known_kind(name, value)) return true;
  const auto is_private = [&](const std::string& word) {
    return users_words_.contains(word) && !projects_words_.contains(word);
  };
  if (is_named_like_a_secret(name) || std::ranges::any_of(names_in(value), is_private)) return false;
  return is_chosen(value) || (!is_an_option && !spelled_out_.contains(value));
}

void ListTree::add_words(const listfile::Block& block, std::unordered_set<std::string>& words) {
  for (const auto& statement : block) {
    for (const auto& argument : statement.arguments) {
      for (auto& name : names_in(argument.text)) {
        if (!contains(argument.text, "=")) plain_words_.insert(lowercase(name));
        words.insert(std::move(name));
      }
    }
    add_words(statement.body, words);
  }
}

bool ListTree::is_projects(const std::string& path) {
  const Path whole = probes_.path(path);
  const auto is_admitted = [&](const Path& file) {
    return std::ranges::any_of(admitted_, [&](const Path& folder) { return file.is_within(folder); });
  };
  return is_admitted(whole) || probes_.may_be_in_checkout(whole);
}

Result<std::shared_ptr<const listfile::Block>> ListTree::read(const std::string& file) {
  // A link or a ".." could lead to any of the user's files.
  const Path real_file = probes_.real(probes_.path(file));
  const bool is_in_git = has(real_file.and_ancestors(), ".git", &Path::name);
  if (!is_projects(real_file.text()) || is_in_git || real_file.is_within(probes_.path("/proc")))
    return Failure{Cause::untrusted};
  const auto text = probes_.host().read(probes_.path(file));
  if (!text) return text.failure();
  const auto block = listfile::parse(text.value());
  if (!block) return block.failure();
  add_words(block.value(), probes_.may_be_in_checkout(real_file) ? projects_words_ : users_words_);
  return std::make_shared<const listfile::Block>(block.value());
}

Result<std::shared_ptr<const listfile::Block>> ListTree::parsed(const std::string& file) {
  if (const auto known = files_.find(file); known != files_.end()) return known->second;
  note_choice(file);
  const auto block = read(file);
  lacks_files_ = lacks_files_ || (!block && block.failure().is_guess);
  return files_.emplace(file, block).first->second;
}

listfile::Truth ListTree::exists(const std::string& path) {
  if (touched_.insert(path).second) note_choice(path);
  const auto info = probes_.host().inspect(probes_.path(path));
  if (info || !info.failure().is_guess) return static_cast<bool>(info);
  lacks_files_ = true;
  return std::nullopt;
}

std::optional<Words> ListTree::entries(const std::string& folder) {
  if (touched_.insert(folder).second) note_choice(folder);
  const auto names = probes_.host().list(probes_.path(folder));
  if (names) return names.value();
  return names.failure().is_guess ? std::optional(Words{listfile::unknown}) : std::nullopt;
}

std::string ListTree::real(const std::string& path) {
  return in_cmakes_form(probes_.real(probes_.path(path)));
}

listfile::Variables::Value ListTree::environment(const std::string& name) {
  const auto setting = shell_.find(name);
  return setting ? std::optional(seen(name, setting->value)) : std::nullopt;
}

}  // namespace buildcheck
