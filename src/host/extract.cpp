#include "host/extract_json.hpp"

namespace buildcheck {
namespace {

template <class Change>
void change_texts(nlohmann::json& json, const Change& change, bool holds_settings) {
  if (json.is_string()) json = change("", json.get<std::string>());
  if (!json.is_structured()) return;
  for (const auto& member : json.items()) {
    nlohmann::json& value = member.value();
    if (holds_settings && value.is_string()) {
      value = change(member.key(), value.get<std::string>());
    } else {
      change_texts(value, change, member.key() == "settings");
    }
  }
}

}  // namespace

template std::string encode_extract(const bool&);
template std::string encode_extract(const Words&);
template std::string encode_extract(const std::vector<Words>&);
template bool decode_extract(const std::string&);
template Words decode_extract(const std::string&);
template std::vector<Words> decode_extract(const std::string&);

std::string with_texts_changed(
    const std::string& json,
    const std::function<std::string(const std::string& key, const std::string& text)>& change) {
  nlohmann::json whole = nlohmann::json::parse(json);
  change_texts(whole, change, false);
  return encode_extract(whole);
}

bool file_holds(Host& host, const Path& file, const ExtractKey& key, const Pattern& pattern) {
  const auto holds = [&](const std::string& text) { return pattern.find(text).has_value(); };
  return extract_from<bool>(host, file, key, holds).value_or(false);
}

Result<Words> groups_in_file(Host& host, const Path& file, const ExtractKey& key, const Pattern& pattern) {
  const auto groups = [&](const std::string& text) { return pattern.find(text).value_or(Match{}).groups; };
  return extract_from<Words>(host, file, key, groups);
}

Result<Words> all_in_file(Host& host, const Path& file, const ExtractKey& key, const Pattern& pattern) {
  return extract_from<Words>(host, file, key, [&](const std::string& text) {
    Words found;
    for (const auto& match : pattern.find_all(text)) found.push_back(match.groups[0]);
    return found;
  });
}

}  // namespace buildcheck
