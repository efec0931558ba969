// The secrets in Makefiles, CMake files and scripts, which may hand a value from one variable to the next.
#include "buildcheck/value/pattern.hpp"
#include "buildcheck/value/secret.hpp"

namespace buildcheck {
namespace {

using Definitions = std::multimap<std::string, std::string>;

void add_definitions(const std::string& text, Definitions& definitions) {
  // In each, the groups are the name and the value.
  static const std::vector<Pattern> forms{
      // At the start of a line, a value runs to its end. Further on, it is one word.
      Pattern(R"(^[ \t]*(?:\w+ +){0,2}(\w+)[ \t]*[:?+!]*=[ \t]*("(?:\\.|[^"\\])*+".*|'[^']*'.*|.*))"),
      Pattern(R"((?:-D|\b)(\w++)=((?:"(?:\\.|[^"\\\n])*+"|'[^'\n]*'|\S)++))"),
      // make's define, CMake's set, a shell's default, and Python's.
      Pattern(R"(^[ \t]*(?:\w+ +)?define +(\w+).*\n((?:(?![ \t]*endef).*\n){1,100}+)[ \t]*endef)"),
      Pattern(R"-((?i)\bset *\(\s*(?:ENV\{)?(\w+)\}?\s+((?:"(?:\\.|[^"\\])*+"|(?!\sCACHE\s)[^)"])*+))-"),
      Pattern(R"(\$\{(\w+):?[-=]([^\n}]*))"), Pattern(R"(["'](\w+)["'][\])]* *(?:[,:=]|or) *(["'].*))")};
  static const Pattern continuation(R"(\\\r?\n[ \t]*)");
  const std::string joined = continuation.replace(text, "");
  for (const auto& form : forms) {
    for (const auto& found : form.find_all(joined)) definitions.emplace(found.groups[0], found.groups[1]);
  }
}

/// What `name` is set to, also by way of other variables.
Words texts_behind(const std::string& name, const Definitions& definitions) {
  static const Pattern reference(R"(\$[({]?(?:ENV\{)?(\w+))");
  constexpr std::size_t most_names = 20;
  Words names{name};
  Words texts;
  for (std::size_t index = 0; index < std::min(names.size(), most_names); ++index) {
    const auto [first, last] = definitions.equal_range(names[index]);
    for (auto definition = first; definition != last; ++definition) {
      for (const auto& found : reference.find_all(definition->second)) add_once(names, found.groups[0]);
      // make drops the $s of big$secret, and a shell the whole word.
      if (definition->second.find_first_of(" ({") == std::string::npos &&
          !definition->second.starts_with('$'))
        texts.push_back(definition->second);
      texts.emplace_back(trim(reference.replace(definition->second, " ")));
    }
  }
  return texts;
}

}  // namespace

Words secrets_in_settings(const Words& files) {
  if (std::ranges::none_of(files, may_name_a_secret)) return {};
  Words secrets;
  Definitions definitions;
  for (const auto& text : files) {
    std::ranges::copy_if(values_of_telling_names(text), std::back_inserter(secrets),
                         [](const std::string& value) { return !is_path_or_version("", value); });
    add_definitions(text, definitions);
  }
  for (auto entry = definitions.begin(); entry != definitions.end();
       entry = definitions.upper_bound(entry->first)) {
    // Here PWD is the working folder.
    if (!is_named_like_a_secret(entry->first) || entry->first == "PWD") continue;
    for (const auto& text : texts_behind(entry->first, definitions)) {
      append(secrets, recognisable_parts(entry->first, text));
      if (split(text).size() == 1 && !is_path_or_version(entry->first, text)) secrets.push_back(text);
    }
  }
  std::erase_if(secrets, [](const std::string& value) {
    return contains(value, "$(") || value.starts_with('$') || is_known_word(value);
  });
  return secrets;
}

}  // namespace buildcheck
