// set(), option(), list() and their kin.
#include "listfile/reader.hpp"

namespace buildcheck::listfile {
namespace {

Words words_from(const Words& words, std::size_t first, std::size_t dropped = 0) {
  if (first + dropped >= words.size()) return {};
  return {words.begin() + static_cast<std::ptrdiff_t>(first),
          words.end() - static_cast<std::ptrdiff_t>(dropped)};
}

std::optional<std::string> environment_name(const std::string& name) {
  return name.starts_with("ENV{") && name.ends_with('}') ? std::optional(name.substr(4, name.size() - 5))
                                                         : std::nullopt;
}

void set_cached(Reader& reader, const std::string& name, const std::string& value, bool is_forced) {
  Variables& variables = reader.variables;
  reader.demands.unread.erase(name);
  const auto cached = variables.find_in(Variables::cache, name).value_or(std::nullopt);
  if (cached && !is_forced) return;
  variables.set_in(Variables::cache, name,
                   is_forced ? value : reader.outside.passed_on(name).value_or(value));
  if (!reader.has_policies_of("3.21") && variables.find_in_scopes(name)) variables.set(name, std::nullopt);
}

void set(Reader& reader, const Words& words) {
  const std::string& name = words.at(0);
  if (const auto outer = environment_name(name)) {
    const bool is_empty = words.size() == 1 || words[1].empty();
    return reader.variables.set_in(Variables::environment, *outer,
                                   is_empty ? std::nullopt : Variables::Value(words[1]));
  }
  const bool is_forced = words.size() > 4 && words.back() == "FORCE";
  const std::size_t tail = is_forced ? 4 : 3;
  if (words.size() > tail && words[words.size() - tail] == "CACHE") {
    const bool is_internal = words[words.size() - tail + 1] == "INTERNAL";
    if (!is_internal && !is_forced) reader.demands.options.insert(name);
    return set_cached(reader, name, list_of(words_from(words, 1, tail)), is_forced || is_internal);
  }
  const bool is_for_parent = words.size() > 1 && words.back() == "PARENT_SCOPE";
  const Words items = words_from(words, 1, is_for_parent ? 1 : 0);
  const Variables::Value value = items.empty() ? std::nullopt : Variables::Value(list_of(items));
  if (is_for_parent) return reader.variables.set_in_parent(name, value);
  reader.variables.set(name, value);
}

void unset(Reader& reader, const Words& words) {
  if (words.size() > 1 && words[1] == "CACHE")
    return reader.variables.set_in(Variables::cache, words[0], std::nullopt);
  set(reader, words);
}

void option(Reader& reader, const Words& words) {
  Variables& variables = reader.variables;
  const std::string& name = words.at(0);
  reader.demands.options.insert(name);
  variables.note_option(name);
  const std::string given = words.size() > 2 ? words[2] : "OFF";
  const std::string value = !is_known(given) ? unknown : is_on(given) ? "ON" : "OFF";
  const auto plain = variables.find_in_scopes(name);
  if (!plain) return set_cached(reader, name, value, false);
  // Whether the plain variable wins is policy CMP0077, which a project may set in several ways.
  if (!reader.has_policies_of("3.13") &&
      truth_of(*plain) != truth_of(variables.find_in(Variables::cache, name).value_or(value).value_or(value)))
    variables.set(name, unknown);
}

void dependent_option(Reader& reader, const Words& words) {
  Truth is_offered = true;
  for (const auto& condition : items_of(words.at(3))) {
    std::vector<Item> items;
    for (const auto& word : split(replace_all(replace_all(condition, "(", " ( "), ")", " ) ")))
      items.push_back({replace_all(word, "\"", ""), word.starts_with('"')});
    const Truth truth = evaluate_condition(reader, items);
    if (truth != true && is_offered != false) is_offered = truth;
  }
  const std::string& otherwise = words.at(4);
  if (is_offered != false) option(reader, words);
  if (is_offered == true) return;
  const bool is_same = truth_of(reader.variables.text(words[0])) == truth_of(otherwise);
  reader.variables.set(words[0], is_offered == false || is_same ? otherwise : unknown);
}

void parse_arguments(Reader& reader, const Words& given) {
  Variables& variables = reader.variables;
  const bool takes_own = given.at(0) == "PARSE_ARGV";
  const Words words = words_from(given, takes_own ? 2 : 0);
  const Words switches = items_of(words.at(1));
  const Words singles = items_of(words.at(2));
  Words keywords = items_of(words.at(3));
  append(keywords, singles);
  append(keywords, switches);
  Words arguments = items_of(takes_own ? variables.text("ARGV") : list_of(words_from(words, 4)));
  std::erase(arguments, "");
  if (takes_own) arguments = words_from(arguments, to_integer(given[1]).value_or(0));
  // Where a word is not known at all, it could be any keyword. One that follows a keyword is taken for its
  // value.
  const bool may_hide_any = (!arguments.empty() && arguments[0] == unknown) || !are_known(keywords);
  std::map<std::string, Words> values;
  std::string current = "UNPARSED_ARGUMENTS";
  for (const auto& word : arguments) {
    const bool is_keyword = has(keywords, word);
    if (is_keyword) current = word;
    if (is_keyword && has(singles, word)) values.erase(word);
    if (!is_keyword || has(switches, word)) values[current].push_back(word);
    if (is_keyword ? has(switches, word) : has(singles, current)) current = "UNPARSED_ARGUMENTS";
  }
  append(keywords, {"UNPARSED_ARGUMENTS", "KEYWORDS_MISSING_VALUES"});
  reader.spend(keywords.size() * arguments.size() / 64);
  for (const auto& keyword : keywords) {
    Variables::Value value =
        values.contains(keyword) ? Variables::Value(list_of(values.at(keyword))) : std::nullopt;
    const bool may_be_hidden = may_hide_any || (!value && has(arguments, unknown));
    if (has(switches, keyword)) value = value ? "TRUE" : "FALSE";
    variables.set(say("{}_{}", words[0], keyword), may_be_hidden ? unknown : value);
  }
}

/// Throws std::out_of_range unless it is an index of the list. A negative one counts from the end.
std::ptrdiff_t index_in(const Words& items, const std::string& text, bool may_be_end = false) {
  const std::int64_t number = to_integer(text).value_or(INT32_MAX);
  const std::int64_t index = number < 0 ? number + std::ssize(items) : number;
  if (index < 0 || index >= std::ssize(items) + (may_be_end ? 1 : 0))
    throw std::out_of_range("no such index");
  return index;
}

/// For the forms that set a variable other than the list.
std::string read_list(const Words& items, const Words& words) {
  const std::string& how = words[0];
  if (how == "JOIN") return join(items, words.at(2));
  if (!are_known(items) || !are_known(words)) return unknown;
  if (how == "LENGTH") return std::to_string(items.size());
  if (how == "FIND")
    return std::to_string(has(items, words.at(2)) ? std::ranges::find(items, words[2]) - items.begin() : -1);
  if (how != "GET" || items.empty()) return unknown;
  Words chosen;
  for (const auto& index : words_from(words, 2, 1)) chosen.push_back(items[index_in(items, index)]);
  return list_of(chosen);
}

Words changed_list(Reader& reader, Words items, const Words& words) {
  const std::string& how = words[0];
  const Words rest = words_from(words, 2);
  if (how == "PREPEND" || how == "INSERT") {
    const bool has_index = how == "INSERT";
    items.insert(items.begin() + (has_index ? index_in(items, rest.at(0), true) : 0),
                 rest.begin() + (has_index ? 1 : 0), rest.end());
  } else if (how == "REMOVE_DUPLICATES") {
    std::set<std::string> seen;
    std::erase_if(items, [&](const std::string& item) { return !seen.insert(item).second; });
  } else if (how == "REVERSE") {
    std::ranges::reverse(items);
  } else if (how == "REMOVE_ITEM" && are_known(rest)) {
    std::erase_if(items, [&](const std::string& item) { return has(rest, item); });
  } else if (how == "REMOVE_AT" && rest.size() == 1 && are_known(items)) {
    items.erase(items.begin() + index_in(items, rest[0]));
  } else if (how == "SORT" && rest.empty() && are_known(items)) {
    std::ranges::sort(items);
  } else if (how == "FILTER" && are_known(items) && are_known(rest)) {
    std::erase_if(items, [&](const std::string& item) {
      return reader.patterns.find(rest.at(2), item).has_value() == (rest[0] == "EXCLUDE");
    });
  } else if (how.starts_with("POP_") && rest.size() <= 1 && are_known(items) && !items.empty()) {
    const auto item = how == "POP_BACK" ? items.end() - 1 : items.begin();
    if (!rest.empty()) reader.variables.set(rest[0], *item);
    items.erase(item);
  } else {
    throw std::out_of_range("not followed");
  }
  return items;
}

void list(Reader& reader, const Words& words) {
  const std::string& how = words.at(0);
  const std::string& name = words.at(1);
  const std::string whole = reader.variables.text(name);
  reader.spend(whole.size() / 256);
  if (how == "APPEND") {
    if (words.size() > 2)
      reader.variables.set(name,
                           say("{}{}{}", whole, whole.empty() ? "" : ";", list_of(words_from(words, 2))));
  } else if (has(Words{"LENGTH", "GET", "FIND", "JOIN", "SUBLIST"}, how)) {
    if (how == "FIND" && has(items_of(whole), words.at(2))) reader.outside.note_choice(words[2]);
    reader.variables.set(words.back(), read_list(items_of(whole), words));
  } else if (!whole.empty() || how == "PREPEND" || how == "INSERT" || words.size() > 2) {
    reader.variables.set(name, list_of(changed_list(reader, items_of(whole), words)));
  }
}

/// Each of these sets the variable that its first word names.
void set_first_unknown(Reader& reader, const Words& words) { reader.variables.set(words.at(0), unknown); }

void set_property(Reader& reader, const Words& words) {
  reader.writes_unknown_paths = reader.writes_unknown_paths || has(words, "GENERATED");
  if (words.at(0) == "CACHE" && has(words, "VALUE"))
    reader.variables.set_in(Variables::cache, words.at(1), unknown);
}

}  // namespace

void follow_unknown_command(Reader& reader, const Words& arguments) {
  for (const auto& word : arguments) {
    if (!is_variable_name(word) || is_on(word) || is_off(word) || word.starts_with("CMAKE_")) continue;
    reader.variables.set(word, unknown);
    reader.variables.doubt_unset(word);
    // As check_type_size() does.
    reader.variables.set("HAVE_" + word, unknown);
  }
}

Commands variable_commands() {
  Commands commands{{"set", set},
                    {"unset", unset},
                    {"option", option},
                    {"cmake_dependent_option", dependent_option},
                    {"cmake_parse_arguments", parse_arguments},
                    {"list", list},
                    {"set_property", set_property}};
  for (const char* name :
       {"get_property", "get_target_property", "get_directory_property", "get_cmake_property",
        "get_source_file_property", "separate_arguments", "processorcount", "site_name"})
    commands[name] = set_first_unknown;
  return commands;
}

}  // namespace buildcheck::listfile
