#include "target/table.hpp"

#include "buildcheck/value/result.hpp"

namespace buildcheck {

void TableReader::read_all(const Table& table, const Body& body) {
  TableReader reader(table);
  body(reader);
  if (reader.ignores_rest_) return;
  for (const auto& [key, entry] : table.entries) {
    if (has(reader.asked_, key)) continue;
    reader.refuse(key,
                  say("is not a known key; did you mean '{}'?", nearest(key, reader.asked_).value_or("")));
  }
}

void TableReader::refuse(const std::string& key, const std::string& reason) const {
  const int line = table_.entries.contains(key) ? table_.entries.at(key).line : table_.line;
  throw UsageError(say("{}:{}: '{}' {}", table_.file, line, key, reason));
}

const Table::Entry* TableReader::find(const std::string& key) {
  asked_.push_back(key);
  const auto found = table_.entries.find(key);
  return found == table_.entries.end() ? nullptr : &found->second;
}

std::optional<std::string> TableReader::scalar(const std::string& key) {
  const auto* entry = find(key);
  if (entry == nullptr) return std::nullopt;
  if (entry->values.size() != 1 || !entry->tables.empty()) refuse(key, "takes a single value");
  return entry->values[0];
}

std::optional<int> TableReader::choose(const std::string& key, const Words& choices) {
  const auto text = scalar(key);
  if (!text) return std::nullopt;
  if (!has(choices, *text)) refuse(key, say("must be {}", in_prose(choices, "or")));
  return static_cast<int>(std::ranges::find(choices, *text) - choices.begin());
}

bool TableReader::has_tables(const std::string& key) const {
  return table_.entries.contains(key) && !table_.entries.at(key).tables.empty();
}

void TableReader::each(const std::string& key, const Body& body) {
  const auto* entry = find(key);
  if (entry == nullptr) return;
  if (!entry->values.empty()) refuse(key, "takes a table");
  for (const auto& table : entry->tables) read_all(table, body);
}

std::vector<Table> TableReader::tables(const std::string& key) {
  const auto* entry = find(key);
  if (entry != nullptr && !entry->values.empty()) refuse(key, "takes a table");
  return entry == nullptr ? std::vector<Table>{} : entry->tables;
}

void TableReader::read(const std::string& key, std::string& text) { text = scalar(key).value_or(text); }

void TableReader::read(const std::string& key, Words& words) {
  const auto* entry = find(key);
  if (entry == nullptr) return;
  if (!entry->tables.empty()) refuse(key, "takes a list of strings");
  words = entry->values;
}

void TableReader::read(const std::string& key, bool& truth) { read_choice(key, truth, {"false", "true"}); }

void TableReader::read(const std::string& key, Status& status) {
  read_choice(key, status, {"pass", "note", "warn", "fail"});
}

void TableReader::read(const std::string& key, double& number) {
  const auto text = scalar(key);
  if (!text) return;
  const auto parsed = to_real(*text);
  if (!parsed) refuse(key, "takes a number");
  number = *parsed;
}

void TableReader::read(const std::string& key, VersionRange& range) {
  const auto text = scalar(key);
  if (!text) return;
  if (table_.entries.at(key).is_decimal) refuse(key, "needs quotes around its value");
  const auto parsed = VersionRange::parse(*text);
  if (!parsed) refuse(key, "takes a range of versions, such as \">=4.6,<5\"");
  range = *parsed;
}

void TableReader::read(const std::string& key, std::optional<Pattern>& pattern) {
  const auto text = scalar(key);
  try {
    if (text) pattern.emplace(*text);
  } catch (const std::runtime_error& error) {
    refuse(key, say("is not a regular expression: {}", error.what()));
  }
}

}  // namespace buildcheck
