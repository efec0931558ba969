#include <toml++/toml.h>

#include <sstream>

#include "buildcheck/value/result.hpp"
#include "target/table.hpp"

namespace buildcheck {
namespace {

Table convert(const toml::table& source, const std::string& file);

void add_to(Table::Entry& entry, const toml::node& node, const std::string& file) {
  if (const auto* table = node.as_table()) {
    entry.tables.push_back(convert(*table, file));
  } else if (const auto* array = node.as_array()) {
    for (const auto& item : *array) add_to(entry, item, file);
  } else if (node.is_boolean()) {
    entry.values.emplace_back(node.value_or(false) ? "true" : "false");
  } else if (node.is_number()) {
    entry.is_decimal = !node.is_integer();
    entry.values.push_back(node.is_integer() ? std::to_string(node.value_or(std::int64_t{0}))
                                             : (std::ostringstream() << node.value_or(0.0)).str());
  } else {
    entry.values.push_back(node.value_or(std::string()));
  }
}

Table convert(const toml::table& source, const std::string& file) {
  Table table{.file = file, .line = static_cast<int>(source.source().begin.line)};
  for (const auto& [key, node] : source) {
    Table::Entry& entry = table.entries[std::string(key.str())];
    entry.line = static_cast<int>(key.source().begin.line);
    add_to(entry, node, file);
  }
  return table;
}

toml::table convert_back(const Table& table) {
  toml::table converted;
  for (const auto& [key, entry] : table.entries) {
    toml::array items;
    for (const auto& value : entry.values) items.push_back(value);
    for (const auto& inner : entry.tables) items.push_back(convert_back(inner));
    converted.insert(key, items);
  }
  return converted;
}

}  // namespace

std::string to_toml(const Table& table) { return (std::ostringstream() << convert_back(table)).str(); }

Table parse_toml(std::string_view text, const std::string& file) {
  try {
    return convert(toml::parse(text), file);
  } catch (const toml::parse_error& error) {
    throw UsageError(say("{}:{}: {}", file, error.source().begin.line, error.description()));
  }
}

}  // namespace buildcheck
