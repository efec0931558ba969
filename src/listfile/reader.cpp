// Files, folders and the filling in of variables. control.cpp has the statements.
#include "listfile/reader.hpp"
#include "buildcheck/value/path.hpp"

namespace buildcheck::listfile {
namespace {

constexpr std::size_t bytes_per_step = 256;

/// How long "${", "$ENV{" or "$CACHE{" is, if the text starts with one.
std::size_t opening_of_reference(std::string_view text) {
  for (const std::string_view opening : {"${", "$ENV{", "$CACHE{"}) {
    if (text.starts_with(opening)) return opening.size();
  }
  return 0;
}

}  // namespace

bool is_absolute_path(std::string_view path) {
  return path.starts_with('/') || (path.size() > 1 && path[1] == ':');
}

std::string folded_path(const std::string& path) {
  Words parts;
  for (const auto& part : split(path, "/")) {
    if (part == ".." && !parts.empty() && parts.back() != ".." && is_known(parts.back())) {
      parts.pop_back();
    } else if (part != "." && (part != ".." || !path.starts_with('/') || !parts.empty())) {
      parts.push_back(part);
    }
  }
  return (path.starts_with('/') ? "/" : "") + join(parts, "/");
}

std::string parent_of(const std::string& path) {
  const std::size_t slash = path.rfind('/');
  if (!is_known(path.substr(slash + 1))) return unknown;
  return slash == std::string::npos ? "" : path.substr(0, std::max<std::size_t>(slash, 1));
}

Words words_after(const Words& arguments, std::string_view keyword, const Words& keywords) {
  Words words;
  bool is_after = false;
  for (const auto& word : arguments) {
    if (word == keyword || has(keywords, word)) {
      is_after = word == keyword;
    } else if (is_after) {
      words.push_back(word);
    }
  }
  return words;
}

void Reader::spend(std::size_t steps) {
  // OpenCV takes under a quarter of this.
  constexpr std::size_t most_steps = 2'000'000;
  steps_ += steps;
  if (steps_ > most_steps) throw TooMuch();
}

Site Reader::site() const {
  Site site{file_, line_, is_sure(), {}, first_doubt_.first, first_doubt_.second};
  for (const auto& name : consulted_) {
    const std::string value = demands.options.contains(name) ? variables.text(name) : "";
    if (is_on(value) || (is_off(value) && !value.empty() && !value.ends_with("NOTFOUND")))
      add_once(site.switches, {name, is_on(value)});
  }
  return site;
}

Variables::Value Reader::consult(const std::string& name) {
  if (!demands.unread.empty()) demands.unread.erase(name);
  if (demands.options.contains(name) || misses.contains(name) || tests.contains(name))
    consulted_.push_back(name);
  return variables.find(name);
}

bool Reader::has_policies_of(std::string_view version) const {
  return std::is_gteq(compare_versions(variables.find_in_scopes("<policies>").value_or(""), version));
}

Variables::Value Reader::environment(const std::string& name) {
  if (!is_known(name)) return unknown;
  const auto changed = variables.find_in(Variables::environment, name);
  return changed ? *changed : outside.environment(name);
}

std::string Reader::in_source_folder(const std::string& path) const {
  if (path.starts_with(unknown)) return unknown;
  return folded_path(is_absolute_path(path) ? path
                                            : say("{}/{}", variables.text("CMAKE_CURRENT_SOURCE_DIR"), path));
}

bool Reader::require_path(const std::string& path, const std::string& command) {
  if (contains(path, masked))
    add_once(demands.not_judged, {say("the path for {} at {}:{}", command, file_, line_),
                                  "it is made from a value that is masked"});
  if (!is_known(path) || contains(path, "$<")) return false;
  if (const Truth is_there = outside.exists(path); is_there != false) return is_there.has_value();
  const auto lies_in = [&](const std::string& folder) { return is_under(path, folder); };
  const std::string sources = variables.text("CMAKE_SOURCE_DIR");
  const std::string output = variables.text("CMAKE_BINARY_DIR");
  if (!lies_in(sources) || (lies_in(output) && output != sources) ||
      std::ranges::any_of(written_paths, lies_in))
    return false;
  demands.absent_paths.push_back({path, command, site()});
  demands.absent_paths.back().site.is_sure = is_sure() && !may_have_changed_sources;
  return false;
}

void Reader::pass_over() {
  variables.doubt_all_unset();
  may_have_any_target = true;
  demands.is_partial = true;
}

void Reader::pass_over_package() {
  variables.doubt_foreign();
  may_have_imported_targets = true;
  writes_unknown_paths = true;
}

void Reader::miss(Missing missing) {
  missing.site = site();
  // The call of a find module says more than a line inside it.
  if (!packages_sought.empty())
    std::tie(missing.site.file, missing.site.line) =
        std::tie(packages_sought[0].site.file, packages_sought[0].site.line);
  demands.missing.push_back(missing);
  if (!is_sure()) return;
  for (auto flag = misses.begin(); flag != misses.end();) {
    const bool is_same = flag->second.names == missing.names && flag->second.detail == missing.detail;
    if (is_same) variables.set(flag->first, unknown);
    flag = is_same ? misses.erase(flag) : std::next(flag);
  }
}

void Reader::refuse(const std::string& message, bool is_fatal) {
  for (const auto& name : consulted_) {
    if (tests.contains(name)) demands.decisive_tests.insert(name);
  }
  const auto flag = std::find_if(consulted_.rbegin(), consulted_.rend(), [&](const std::string& name) {
    return misses.contains(name) && is_off(variables.text(name));
  });
  const bool is_of_a_module = !packages_sought.empty() && packages_sought.back().part;
  if (flag == consulted_.rend() && !is_of_a_module) {
    demands.refusals.push_back({message, site()});
  } else {
    Missing cause = flag == consulted_.rend() ? packages_sought.back() : misses.at(*flag);
    cause.message = message;
    miss(cause);
  }
  // A fault that is sure is taken as mended, in a way that is not known.
  if (is_sure()) pass_over_package();
  has_failed_ = is_fatal && !is_sure();
}

void Reader::guarded(const std::function<void()>& work) {
  try {
    work();
  } catch (const TooMuch&) {
    demands.is_partial = true;
    demands.not_judged.push_back(
        {say("what comes after {}:{}", file_, line_), "the CMake files take too many steps to follow"});
  }
}

void Reader::read_script(const std::string& file) {
  guarded([&] { include(file); });
}

void Reader::read_project(const std::string& source_folder, const std::string& build_folder) {
  variables.set("CMAKE_SOURCE_DIR", source_folder);
  variables.set("CMAKE_HOME_DIRECTORY", source_folder);
  variables.set("CMAKE_BINARY_DIR", build_folder);
  guarded([&] {
    enter_folder(source_folder, build_folder);
    settle_what_waited();
  });
}

/// A target may be defined, and a file generated, by a command that comes after its use.
void Reader::settle_what_waited() {
  for (auto [target, missing] : linked_in_vain) {
    missing.site.is_sure = missing.site.is_sure && !may_have_any_target;
    if (!targets.contains(target)) demands.missing.push_back(missing);
  }
  if (writes_unknown_paths || may_have_any_target) return;
  const auto name_of = [](const std::string& path) { return path.substr(path.rfind('/') + 1); };
  for (const auto& [file, place] : absent_sources) {
    std::tie(file_, line_) = std::pair(place.file, place.line);
    if (!has(written_paths, name_of(file), name_of)) require_path(file, "a target");
  }
}

void Reader::enter_folder(const std::string& source, const std::string& binary) {
  variables.set("CMAKE_CURRENT_SOURCE_DIR", source);
  variables.set("CMAKE_CURRENT_BINARY_DIR", binary);
  include(source + "/CMakeLists.txt");
}

void Reader::add_folder(const std::string& source, const std::string& binary) {
  variables.push_scope();
  enter_folder(source, binary);
  variables.pop_scope();
}

void Reader::include(const std::string& file) {
  const auto block = outside.parsed(file);
  if (!block) {
    if (block.is(Cause::unparsable))
      demands.refusals.push_back(
          {"The file cannot be parsed: " + block.failure().message, {file, 0, is_sure()}});
    if (block.is(Cause::unreadable)) demands.not_judged.push_back({file, block.failure().message});
    if (block.is(Cause::untrusted)) demands.not_judged.push_back({file, "it lies outside the checkout"});
    return pass_over();
  }
  add_once(files_, block.value());
  const std::vector<std::pair<std::string, std::string>> own{{"CMAKE_CURRENT_LIST_FILE", file},
                                                             {"CMAKE_CURRENT_LIST_DIR", parent_of(file)}};
  std::vector<Variables::Value> before;
  for (const auto& [name, value] : own) {
    before.push_back(variables.find_in_scopes(name));
    variables.set(name, value);
  }
  const std::string outer_file = std::exchange(file_, file);
  const int outer_line = line_;
  auto outer_arguments = std::exchange(macro_arguments_, {});
  has_failed_ = follow(*block.value()).exit == Exit::failing;
  macro_arguments_ = std::move(outer_arguments);
  file_ = outer_file;
  line_ = outer_line;
  for (std::size_t index = 0; index < own.size(); ++index) variables.set(own[index].first, before[index]);
}

/// The value of the reference that starts at `at`, which is moved past it.
std::string Reader::reference(std::string_view text, std::size_t& at, int depth) {
  constexpr int deepest_reference = 20;
  const std::string_view opening = text.substr(at, opening_of_reference(text.substr(at)));
  std::string name;
  for (at += opening.size(); at < text.size() && text[at] != '}';) {
    if (opening_of_reference(text.substr(at)) > 0 && depth < deepest_reference) {
      const bool was_quoting = std::exchange(is_quoting_, false);
      const std::string part = reference(text, at, depth + 1);
      is_quoting_ = was_quoting;
      outside.note_choice(part);
      name += part;
    } else {
      name += text[at++];
    }
  }
  ++at;
  std::string value = opening == "$ENV{" ? environment(name).value_or("")
                      : opening == "${"  ? consult(name).value_or("")
                                        : variables.find_in(Variables::cache, name).value_or("").value_or("");
  spend(value.size() / bytes_per_step);
  return is_quoting_ && is_known(value) && !outside.may_quote(name, value, demands.options.contains(name))
             ? masked
             : value;
}

std::string Reader::expanded(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; at < text.size();) {
    if (text[at] == '$' && opening_of_reference(text.substr(at)) > 0) {
      result += reference(text, at, 0);
    } else if (text[at] == '\\' && at + 1 < text.size() && text[at + 1] != ';') {
      const std::size_t control = std::string_view("nrt").find(text[at + 1]);
      if (text[at + 1] != '\n')
        result += control == std::string_view::npos ? text[at + 1] : "\n\r\t"[control];
      at += 2;
    } else {
      result += text[at++];
    }
  }
  // No condition turns on the whole of so long a text.
  constexpr std::size_t longest_value = 65536;
  return result.size() > longest_value ? unknown : result;
}

std::vector<Item> Reader::items_in(const Statement& statement) {
  std::vector<Item> items;
  for (auto [text, quoting] : statement.arguments) {
    if (quoting != Quoting::brackets && contains(text, "${")) {
      for (const auto& [name, value] : macro_arguments_) {
        if (!contains(text, name)) continue;
        spend((1 + (value.size() / bytes_per_step)) * std::ranges::count(text, '$'));
        text = replace_all(text, name, value);
      }
    }
    if (quoting != Quoting::brackets) text = expanded(text);
    if (quoting != Quoting::none) {
      items.push_back({text, true});
      continue;
    }
    for (auto& item : items_of(text)) {
      if (!item.empty()) items.push_back({std::move(item)});
    }
  }
  spend(items.size() / 4);
  return items;
}

Words Reader::words_in(const Statement& statement) {
  const std::size_t consulted = consulted_.size();
  Words words;
  is_quoting_ = statement.name == "message" && !statement.arguments.empty() &&
                statement.arguments[0].text.ends_with("_ERROR");
  for (auto& item : items_in(statement)) words.push_back(std::move(item.text));
  is_quoting_ = false;
  consulted_.resize(consulted);
  return words;
}

}  // namespace buildcheck::listfile
