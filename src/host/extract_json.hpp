#pragma once

#include <nlohmann/json.hpp>

#include "buildcheck/host/extract.hpp"
#include "buildcheck/value/finding.hpp"

/// Lets a struct be an extract. A field that an older snapshot lacks keeps its default.
#define EXTRACT_FIELDS NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT

template <class Value>
struct nlohmann::adl_serializer<std::optional<Value>> {
  static void to_json(json& stored, const std::optional<Value>& value) {
    stored = value ? json(*value) : json();
  }
  static std::optional<Value> from_json(const json& stored) {
    return stored.is_null() ? std::nullopt : std::optional(stored.get<Value>());
  }
};

namespace buildcheck {

inline void to_json(nlohmann::json& stored, const Path& path) { stored = {path.text(), path.dialect()}; }
inline void from_json(const nlohmann::json& stored, Path& path) {
  path = {stored.at(0).get<std::string>(), stored.at(1).get<Dialect>()};
}

NLOHMANN_JSON_SERIALIZE_ENUM(Supplier, {{Supplier::checkout, "checkout"},
                                        {Supplier::user, "user"},
                                        {Supplier::builtin, "builtin"}})
EXTRACT_FIELDS(Origin, supplier, place, kind, variable, file, line)
EXTRACT_FIELDS(Setting, value, origin)
EXTRACT_FIELDS(NotJudged, what, why)

template <class Value>
std::string encode_extract(const Value& value) {
  return nlohmann::json(value).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

template <class Value>
Value decode_extract(const std::string& json) {
  try {
    return nlohmann::json::parse(json).get<Value>();
  } catch (const nlohmann::json::exception& error) {
    throw UsageError(say("the snapshot is damaged: {}", error.what()));
  }
}

/// Changes each text in an extract. `key` is the name that it stands under, if it is a value of an object
/// called "settings", and is otherwise empty.
std::string with_texts_changed(
    const std::string& json,
    const std::function<std::string(const std::string& key, const std::string& text)>& change);

}  // namespace buildcheck
