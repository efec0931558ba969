#pragma once

#include "buildcheck/host/host.hpp"
#include "buildcheck/value/pattern.hpp"

// Any file may hold a secret, so a snapshot keeps what a reader took from it, and not its text.
namespace buildcheck {

/// For bool, Words and std::vector<Words>. src/host/extract_json.hpp has them for any other type.
template <class Value>
std::string encode_extract(const Value& value);
template <class Value>
Value decode_extract(const std::string& json);

/// Gives what `how` makes of the host that it is handed. A snapshot keeps that, and none of the answers that
/// led to it. So the key must hold whatever else the result depends on, and a fix could change.
template <class Value, class How>
Result<Value> extract(Host& host, const ExtractKey& key, const How& how) {
  if (!host.has_extracts()) return how(host);
  const auto json = host.extract(key, [&](Host& source) -> Result<std::string> {
    const Result<Value> value = how(source);
    if (!value) return value.failure();
    return encode_extract(value.value());
  });
  if (!json) return json.failure();
  return decode_extract<Value>(json.value());
}

/// What `take` makes of one file's text.
template <class Value, class Take>
Result<Value> extract_from(Host& host, const Path& file, ExtractKey key, const Take& take) {
  key.inputs.insert(key.inputs.begin(), file.text());
  return extract<Value>(host, key, [&](Host& source) -> Result<Value> {
    const auto text = source.read(file);
    if (!text) return text.failure();
    return take(text.value());
  });
}

/// False too if the file cannot be read.
bool file_holds(Host& host, const Path& file, const ExtractKey& key, const Pattern& pattern);

/// The groups of the first match. Empty if there is none.
Result<Words> groups_in_file(Host& host, const Path& file, const ExtractKey& key, const Pattern& pattern);

/// The first group of every match.
Result<Words> all_in_file(Host& host, const Path& file, const ExtractKey& key, const Pattern& pattern);

}  // namespace buildcheck
